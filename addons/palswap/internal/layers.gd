@tool
extends RefCounted
## A swapper's settings with every name looked up, so that a frame needs only arithmetic.

const Columns := preload("columns.gd")
const Looks := preload("looks.gd")
const Table := preload("table.gd")

var table: Table
var look: PackedColorArray
var blend_look: PackedColorArray
var problems: PackedStringArray = []

var _palette_set: PaletteSet
var _settings: Array
var _day: PackedInt32Array
## The rows of each cycle.
var _cycles: Dictionary[PaletteCycle, Vector2i] = {}


func _init(
	palette_set: PaletteSet,
	near: Dictionary,
	far: Dictionary,
	day: PackedStringArray,
	use_alpha: bool
) -> void:
	_palette_set = palette_set
	_settings = [near.duplicate(), far.duplicate(), day.duplicate()]
	table = palette_set._table
	look = Looks.colors(palette_set, near, use_alpha, problems)
	blend_look = Looks.colors(palette_set, far, use_alpha, problems)
	_day = indices_of(Array(day), problems)
	for cycle: PaletteCycle in palette_set.cycles:
		var ramp: PaletteRamp = (
			Looks.find_ramp(palette_set, cycle.ramp, problems) if cycle else null
		)
		if ramp != null and cycle.rate != 0.0:
			_cycles[cycle] = Looks.rows_of(ramp, table)


func is_for(near: Dictionary, far: Dictionary, day: PackedStringArray) -> bool:
	return _settings == [near, far, day]


func has_cycles() -> bool:
	return not _cycles.is_empty()


## The indices of whole palettes.
func indices_of(choices: Array, found_problems: PackedStringArray) -> PackedInt32Array:
	var indices: PackedInt32Array = []
	for choice: Variant in choices:
		indices.append(Looks.index_of(_palette_set, _palette_set._whole, choice, found_problems))
	return indices


func at_time_of_day(colors: PackedColorArray, time: float) -> PackedColorArray:
	if _day.is_empty():
		return colors
	var place: float = fposmod(time, 1.0) * _day.size()
	var before: PackedColorArray = table.lit(colors, _day[int(place) % _day.size()])
	var after: PackedColorArray = table.lit(colors, _day[(int(place) + 1) % _day.size()])
	return Columns.mixed(before, after, place - int(place))


func cycled(colors: PackedColorArray, seconds: float) -> PackedColorArray:
	var result: PackedColorArray = colors
	for cycle: PaletteCycle in _cycles:
		var rows: Vector2i = _cycles[cycle]
		result = Columns.rotated(result, rows, cycle.get_offset(seconds, rows.y - rows.x))
	return result


func painted_over(colors: PackedColorArray, index: int) -> PackedColorArray:
	if index == Looks.AS_DRAWN:
		return colors
	var result: PackedColorArray = colors.duplicate()
	table.paint(result, index, Vector2i(0, result.size()), false)
	for row: int in result.size():
		result[row].a = colors[row].a
	return result
