@tool
## Smooth art: an edge color is a mix of two flat ones, and moves by the same mix of their changes.
## A set stores five numbers for each: its RGB, those of its two ends, and their weights in 256ths.

const Columns := preload("../color/columns.gd")

const STRIDE: int = 5
const OPAQUE: int = 0xff000000


## Gives each edge's row what follows from the other rows, once those are rounded as they are shown.
## If the ends that have no row change too, they follow the rows, as [method loose_ends] lists them.
static func moved(palette_set: PaletteSet, colors: PackedColorArray) -> PackedColorArray:
	var edges: PackedInt32Array = palette_set.edges
	if edges.is_empty():
		return colors
	var rows: Dictionary[int, int] = palette_set._table.source_hash.rows
	var pixels: PackedInt32Array = Columns.packed(colors)
	var result: PackedColorArray = colors.slice(0, palette_set._table.sources.size())
	if colors.size() > result.size():
		rows = rows.duplicate()
		var ends: PackedColorArray = loose_ends(palette_set)
		for place: int in ends.size():
			rows[ends[place].to_abgr32() & ~OPAQUE] = result.size() + place
	for at: int in range(0, edges.size() - STRIDE + 1, STRIDE):
		if rows.has(edges[at]):
			result[rows[edges[at]]] = moved_one(edges, at, rows, pixels)
	return result


## The ends that have no row, such as a kept outline.
static func loose_ends(palette_set: PaletteSet) -> PackedColorArray:
	var ends: Dictionary[Color, bool] = {}
	for at: int in range(0, palette_set.edges.size() - STRIDE + 1, STRIDE):
		for end: int in palette_set.edges.slice(at + 1, at + 3):
			if not palette_set._table.source_hash.rows.has(end):
				ends[Columns.unpacked(end | OPAQUE)] = true
	return ends.keys()


## The RGB of each edge color.
static func colors_of(palette_set: PaletteSet) -> PackedInt32Array:
	var colors: PackedInt32Array = []
	for at: int in range(0, palette_set.edges.size(), STRIDE):
		colors.append(palette_set.edges[at])
	return colors


## The new color of the edge whose numbers start at [param at], given the pixel of each row.
static func moved_one(
	edges: PackedInt32Array, at: int, rows: Dictionary[int, int], pixels: PackedInt32Array
) -> Color:
	var change: Vector4i = Vector4i.ZERO
	for side: int in 2:
		var end: int = edges[at + 1 + side]
		if rows.has(end):
			change += (_levels(pixels[rows[end]]) - _levels(end | OPAQUE)) * edges[at + 3 + side]
	var levels: Vector4i = _levels(edges[at] | OPAQUE)
	for channel: int in 4:
		levels[channel] = clampi(levels[channel] + floori(change[channel] / 256.0 + 0.5), 0, 255)
	return Color.from_rgba8(levels.x, levels.y, levels.z, levels.w)


## For each edge color, the end that it is mostly made of.
static func main_ends(edges: PackedInt32Array) -> Dictionary[int, int]:
	var ends: Dictionary[int, int] = {}
	for at: int in range(0, edges.size() - STRIDE + 1, STRIDE):
		ends[edges[at]] = edges[at + (2 if edges[at + 4] > edges[at + 3] else 1)]
	return ends


static func _levels(pixel: int) -> Vector4i:
	return Vector4i(pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255, pixel >> 24 & 255)
