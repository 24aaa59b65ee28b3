@tool
extends RefCounted
## A swapper's settings with every name looked up, so that a frame needs only arithmetic. It never
## changes, and all who have the same settings share it.

const Columns := preload("../color/columns.gd")
const LookSettings := preload("look_settings.gd")
const Looks := preload("../set/looks.gd")
const Table := preload("../set/table.gd")

## By their settings. An entry leaves when its last user does.
static var _shared: Dictionary[Array, WeakRef] = {}

var palette_set: PaletteSet
var revision: int
var table: Table
var look: PackedColorArray
var blend_look: PackedColorArray
## The indices of the palettes around the day.
var day: PackedInt32Array
var has_cycles: bool = false
var problems: PackedStringArray = []

var _key: Array
## The rows of each cycle.
var _cycles: Dictionary[PaletteCycle, Vector2i] = {}


## Null while there is no set whose colors can be read.
static func of(
	its_set: PaletteSet,
	near: Dictionary,
	far: Dictionary = {},
	day_palettes: PackedStringArray = [],
	use_alpha: bool = false
) -> LookSettings:
	if its_set == null:
		return null
	var known: WeakRef = _shared.get(
		[its_set, its_set._revision, near, far, day_palettes, use_alpha]
	)
	if known != null or its_set._table == null:
		return known.get_ref() if known != null else null
	return LookSettings.new(
		its_set, near.duplicate(), far.duplicate(), day_palettes.duplicate(), use_alpha
	)


func _init(
	its_set: PaletteSet,
	near: Dictionary,
	far: Dictionary,
	day_palettes: PackedStringArray,
	use_alpha: bool
) -> void:
	palette_set = its_set
	revision = its_set._revision
	table = its_set._table
	look = Looks.colors(its_set, near, use_alpha, problems)
	blend_look = (
		table.sources if far.is_empty() else Looks.colors(its_set, far, use_alpha, problems)
	)
	day = indices_of(Array(day_palettes), problems)
	for cycle: PaletteCycle in its_set.cycles:
		var ramp: PaletteRamp = Looks.find_ramp(its_set, cycle.ramp, problems) if cycle else null
		if ramp != null and cycle.rate != 0.0:
			_cycles[cycle] = Looks.rows_of(ramp, table)
			has_cycles = true
	# A copy in depth, as a key that changed could not be erased.
	_key = [its_set, revision, near, far, day_palettes, use_alpha].duplicate(true)
	_shared[_key] = weakref(self)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_key)


## The indices of whole palettes.
func indices_of(choices: Array, found_problems: PackedStringArray) -> PackedInt32Array:
	var indices: PackedInt32Array = []
	for choice: Variant in choices:
		indices.append(Looks.index_of(palette_set, palette_set._whole, choice, found_problems))
	return indices


func at_time_of_day(colors: PackedColorArray, time: float) -> PackedColorArray:
	if day.is_empty():
		return colors
	var place: float = fposmod(time, 1.0) * day.size()
	var before: PackedColorArray = Looks.lit(palette_set, colors, day[int(place) % day.size()])
	var after: PackedColorArray = Looks.lit(palette_set, colors, day[(int(place) + 1) % day.size()])
	return Columns.mixed(before, after, place - int(place))


## How many rows down each cycle has moved after some time.
func cycle_offsets(seconds: float) -> PackedFloat64Array:
	var offsets: PackedFloat64Array = []
	for cycle: PaletteCycle in _cycles:
		var count: int = maxi(_cycles[cycle].y - _cycles[cycle].x, 1)
		offsets.append(fposmod(cycle.get_offset(seconds, count), count))
	return offsets


func cycled(colors: PackedColorArray, offsets: PackedFloat64Array) -> PackedColorArray:
	var result: PackedColorArray = colors
	for place: int in mini(offsets.size(), _cycles.size()):
		var rows: Vector2i = _cycles.values()[place]
		result = Columns.rotated(result, rows, offsets[place])
	return result


func painted_over(colors: PackedColorArray, index: int) -> PackedColorArray:
	if index == Looks.AS_DRAWN:
		return colors
	var result: PackedColorArray = colors.duplicate()
	Looks.paint(palette_set, result, index, Vector2i(0, table.sources.size()), false)
	for row: int in result.size():
		result[row].a = colors[row].a
	return result
