@tool
extends RefCounted
## A palette texture and its names as plain values. An edit changes a copy, never the original.
##
## Colors are packed as they lie in an RGBA8 image: red in the lowest byte, alpha in the highest.

const Cells := preload("../../internal/cells.gd")
const Columns := preload("../../internal/columns.gd")
const Draft := preload("draft.gd")

const RGB: int = 0xffffff
const OPAQUE: int = -0x1000000

var sources: PackedInt32Array = []
var palettes: Array[PackedInt32Array] = []
var palette_names: PackedStringArray = []
var ramps: Array[PaletteRamp] = []
var cycles: Array[PaletteCycle] = []

## For each palette, its index in the original, or -1 if it is new.
var palette_origins: PackedInt32Array = []
## For each ramp, its name in the original.
var ramp_origins: Dictionary[PaletteRamp, String] = {}


## [param palette_set] is null for a texture that a material uses directly.
static func of(image: Image, palette_set: PaletteSet = null) -> Draft:
	var draft: Draft = Draft.new()
	var cells: Image = Cells.shrunk(image)
	draft.sources = Cells.column(cells, 0).get_data().to_int32_array()
	for x: int in range(1, cells.get_width()):
		draft.palettes.append(Cells.column(cells, x).get_data().to_int32_array())
	if palette_set != null:
		draft.palette_names = palette_set.palette_names
		draft.ramps.assign(palette_set.ramps.filter(is_instance_valid))
		draft.cycles.assign(palette_set.cycles.filter(is_instance_valid))
	return draft


static func transposed(image: Image) -> Image:
	var turned: Image = image.duplicate()
	turned.rotate_90(CLOCKWISE)
	turned.flip_x()
	return turned


func copy() -> Draft:
	var next: Draft = Draft.new()
	next.sources = sources.duplicate()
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
	var pixels: PackedInt32Array = sources.duplicate()
	for palette: PackedInt32Array in palettes:
		pixels.append_array(palette)
	return transposed(Columns.image(pixels, Vector2i(sources.size(), palettes.size() + 1)))


## All that belongs in the PaletteSet and not in the image, by property.
func set_properties() -> Dictionary:
	return {"palette_names": palette_names, "ramps": ramps, "cycles": cycles}


## The same as values, to compare.
func set_values() -> Array:
	var values: Array = [palette_names]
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
