@tool
extends RefCounted
## A palette texture and its names as plain values. An edit changes a copy, never the original.
##
## Colors are packed as they lie in an RGBA8 image: red in the lowest byte, alpha in the highest.
## The rows for the edges of smooth art follow from the others, so only the image has them.

const Alike := preload("../../internal/color/alike.gd")
const Cells := preload("../../internal/set/cells.gd")
const Columns := preload("../../internal/color/columns.gd")
const Draft := preload("draft.gd")
const Edges := preload("../../internal/set/edges.gd")
const Layout := preload("../../internal/set/layout.gd")

const RGB: int = Columns.RGB
const OPAQUE: int = -0x1000000

var sources: PackedInt32Array = []
var palettes: Array[PackedInt32Array] = []
var palette_names: PackedStringArray = []
var ramps: Array[PaletteRamp] = []
var cycles: Array[PaletteCycle] = []
## As [member PaletteSet.edges].
var edges: PackedInt32Array = []
## The RGB values that made palettes leave as they are.
var kept: PackedInt32Array = []
## As [member PaletteSet.color_rules].
var color_rules: int = PaletteSet._NEWEST_RULES
## As [member PaletteSet.join_alike].
var join_alike: bool = true

## For each palette, its index in the original, or -1 if it is new.
var palette_origins: PackedInt32Array = []
## For each ramp, its name in the original.
var ramp_origins: Dictionary[PaletteRamp, String] = {}


## [param palette_set] is null for a texture that a material uses directly.
static func of(image: Image, palette_set: PaletteSet = null) -> Draft:
	var draft: Draft = Draft.new()
	if palette_set != null:
		draft.edges = palette_set.edges
		draft.color_rules = palette_set.color_rules
		draft.join_alike = palette_set.join_alike
		for text: String in palette_set.kept_colors:
			draft.kept.append(Color.from_string(text, Color.BLACK).to_abgr32() & RGB)
		draft.palette_names = palette_set.palette_names
		draft.ramps.assign(palette_set.ramps.filter(is_instance_valid))
		draft.cycles.assign(palette_set.cycles.filter(is_instance_valid))
	var cells: Image = Cells.shrunk(image)
	var all: PackedInt32Array = Cells.column(cells, 0).get_data().to_int32_array()
	var edge_colors: Dictionary[int, int] = Edges.main_ends(draft.edges)
	var count: int = all.size()
	while count > 1 and edge_colors.has(all[count - 1] & RGB):
		count -= 1
	draft.sources = all.slice(0, count)
	for x: int in range(1, cells.get_width()):
		draft.palettes.append(Cells.column(cells, x).get_data().to_int32_array().slice(0, count))
	return draft


func copy() -> Draft:
	var next: Draft = Draft.new()
	next.sources = sources.duplicate()
	next.edges = edges.duplicate()
	next.kept = kept
	next.color_rules = color_rules
	next.join_alike = join_alike
	for palette: PackedInt32Array in palettes:
		next.palettes.append(palette.duplicate())
	next.palette_origins = range(palettes.size())
	next.palette_names = palette_names.duplicate()
	for ramp: PaletteRamp in ramps:
		next.ramps.append(_twin(ramp))
		next.ramps[-1].palette_names = ramp.palette_names.duplicate()
		next.ramp_origins[next.ramps[-1]] = ramp.name
	for cycle: PaletteCycle in cycles:
		next.cycles.append(_twin(cycle))
	return next


func to_image() -> Image:
	var pixels: PackedInt32Array = with_edges(sources)
	var height: int = pixels.size()
	for palette: PackedInt32Array in palettes:
		pixels.append_array(with_edges(palette))
	var rows: Image = Columns.image(pixels, Vector2i(height, palettes.size() + 1))
	return Layout.in_columns(rows, Layout.Kind.ROWS)


## A column as the image has it, with a row for each edge color that there is room for.
func with_edges(cells: PackedInt32Array) -> PackedInt32Array:
	var column: PackedInt32Array = cells.duplicate()
	if edges.is_empty():
		return column
	var rows: Dictionary[int, int] = rows_by_color()
	var shown: PackedInt32Array = []
	for row: int in cells.size():
		shown.append(cells[row] if cells[row] & OPAQUE != 0 else sources[row])
	for at: int in range(0, edges.size() - Edges.STRIDE + 1, Edges.STRIDE):
		if not rows.has(edges[at]) and column.size() < Cells.MAX_SOURCE_COLORS:
			column.append(Edges.moved_one(edges, at, rows, shown).to_abgr32())
	return column


## The row to paint for an RGB value of the art, or -1. For an edge, it is that of the nearer end.
func row_for(color: int) -> int:
	var rows: Dictionary[int, int] = rows_by_color()
	return rows.get(color, rows.get(Edges.main_ends(edges).get(color, -1), -1))


## Some colors as the rules see them.
func shades_of(colors: PackedColorArray) -> PackedColorArray:
	return Alike.joined(colors) if join_alike else colors


## A row, and those of its ramp that are one shade with it.
func rows_like(row: int) -> PackedInt32Array:
	var ramp: PaletteRamp = ramp_at(row)
	var is_kept: bool = sources[row] & RGB in kept
	var rows: Array = range(sources.size()).filter(
		func(other: int) -> bool:
			return ramp_at(other) == ramp and (sources[other] & RGB in kept) == is_kept
	)
	var shades: PackedColorArray = shades_of(colors_of(rows))
	var own: Color = shades[rows.find(row)]
	return rows.filter(func(other: int) -> bool: return shades[rows.bsearch(other)] == own)


func colors_of(rows: Array) -> PackedColorArray:
	return rows.map(func(row: int) -> Color: return Columns.unpacked(sources[row]))


## All that belongs in the PaletteSet and not in the image, by property.
func set_properties() -> Dictionary:
	return {"palette_names": palette_names, "ramps": ramps, "cycles": cycles, "edges": edges}


## The same as values, to compare.
func set_values() -> Array:
	var values: Array = [palette_names, edges]
	for ramp: PaletteRamp in ramps:
		values.append([ramp.name, ramp.first_row, ramp.row_count, ramp.palette_names])
	for cycle: PaletteCycle in cycles:
		values.append([cycle.ramp, cycle.rate, cycle.direction, cycle.smooth])
	return values


## The row that each RGB value matches.
func rows_by_color() -> Dictionary[int, int]:
	var rows: Dictionary[int, int] = {}
	for row: int in sources.size():
		if sources[row] & OPAQUE != 0:
			rows.get_or_add(sources[row] & RGB, row)
	return rows


## What a palette turns a row's color into. Palette -1 leaves it as it is.
func shown_color(row: int, palette: int) -> Color:
	var cell: int = palettes[palette][row] if palette >= 0 else 0
	return Columns.unpacked(cell if cell & OPAQUE != 0 else sources[row] | OPAQUE)


## The ramp that holds a row, or null. Where ramps overlap, the last is the one that shows.
func ramp_at(row: int) -> PaletteRamp:
	var found: PaletteRamp = null
	for ramp: PaletteRamp in ramps:
		if row >= ramp.first_row and row < ramp.first_row + ramp.row_count:
			found = ramp
	return found


func rows_of(ramp: PaletteRamp) -> PackedInt32Array:
	return range(ramp.first_row, mini(ramp.first_row + ramp.row_count, sources.size()))


func cycle_of(ramp: PaletteRamp) -> PaletteCycle:
	for cycle: PaletteCycle in cycles:
		if cycle.ramp == ramp.name:
			return cycle
	return null


## The name that a ramp, or with null the set, has for a palette. It may be empty.
func name_of(palette: int, ramp: PaletteRamp = null) -> String:
	var names: PackedStringArray = palette_names if ramp == null else ramp.palette_names
	return names[palette] if palette >= 0 and palette < names.size() else ""


## It keeps its ID, so that an edit changes no more of a saved file than it must.
static func _twin(part: Resource) -> Resource:
	var twin: Resource = part.duplicate()
	twin.resource_scene_unique_id = part.resource_scene_unique_id
	return twin
