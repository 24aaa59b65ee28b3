@tool
extends RefCounted
## The colors of an appearance at one moment, with the effects that many can share: the time of day,
## cycles, and the palette of a flash. Columns with equal keys show the same colors.

const Appearance := preload("appearance.gd")
const Columns := preload("../color/columns.gd")
const Edges := preload("../set/edges.gd")
const LookSettings := preload("look_settings.gd")
const Light := preload("light.gd")

var settings: LookSettings
var light: Light

var _colors: PackedColorArray
var _status_shares: PackedFloat32Array
var _flash_palette: int
## The colors in the light's two palettes, which last until it moves on to others.
var _ends: Array[PackedColorArray]
var _light_revision: int = -1


## [param colors] are the appearance's, and [param time] is a swapper's own time of day.
static func key_of(appearance: Appearance, colors: PackedColorArray, time: float) -> Array:
	var its_settings: LookSettings = appearance.settings
	return [
		its_settings.table,
		its_settings.revision,
		its_settings.day,
		0.0 if its_settings.day.is_empty() else time,
		colors,
		appearance.status_shares,
		appearance.light,
		appearance.flash_palette(),
	]


func _init(appearance: Appearance, colors: PackedColorArray, time: float) -> void:
	settings = appearance.settings
	light = appearance.light
	_status_shares = appearance.status_shares
	_colors = _with_statuses(settings.at_time_of_day(colors, time), colors)
	_flash_palette = appearance.flash_palette()


## One color for each row, as the light is now.
func shown(cycle_offsets: PackedFloat64Array) -> PackedColorArray:
	return _finished(_colors if light == null else _with_statuses(_lit(), _colors), cycle_offsets)


## The same with no light.
func by_day(cycle_offsets: PackedFloat64Array) -> PackedColorArray:
	return _finished(_colors, cycle_offsets)


## How much its statuses have changed most of the rows.
func status_share() -> float:
	var shares: PackedFloat32Array = _status_shares.duplicate()
	shares.sort()
	return shares[shares.size() >> 1] if shares else 0.0


func _finished(colors: PackedColorArray, cycle_offsets: PackedFloat64Array) -> PackedColorArray:
	colors = settings.painted_over(settings.cycled(colors, cycle_offsets), _flash_palette)
	return Edges.moved(settings.palette_set, colors)


## A status keeps its color in any light, so that a player can still read it.
func _with_statuses(lit: PackedColorArray, day: PackedColorArray) -> PackedColorArray:
	var result: PackedColorArray = lit if _status_shares.is_empty() else lit.duplicate()
	for row: int in _status_shares.size():
		result[row] = lit[row].lerp(day[row], _status_shares[row])
	return result


func _lit() -> PackedColorArray:
	if _light_revision != light.revision:
		_light_revision = light.revision
		_ends = light.ends(settings.palette_set, settings.table.sources, _colors)
		var loose: PackedColorArray = Edges.loose_ends(settings.palette_set)
		if not loose.is_empty():
			var more: Array[PackedColorArray] = light.ends(null, loose, loose)
			_ends = [_ends[0] + more[0], _ends[1] + more[1]]
	return Columns.mixed(_ends[0], _ends[1], light.part)
