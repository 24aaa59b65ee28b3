@tool
extends RefCounted
## The lights of one level: which falls on each point, as time passes and things move among zones.

const Light := preload("../effects/light.gd")

## Finer parts of the way between two palettes than this would change no color.
const FINEST_PART: float = 1.0 / 256.0

var time: float = 0.0
## The light outside all zones.
var open: Light = Light.new({})

## In the order that they apply. For each, how much of a step its fades are owed.
var _zones: Dictionary[PaletteZone, float] = {}
## The steps that each zone's fades take in this frame.
var _steps: Dictionary[PaletteZone, int] = {}
var _others: Dictionary[Dictionary, WeakRef] = {}
var _day: Light.Day = Light.Day.new()
var _part: float = 0.0


## [param day] has all its settings but the palettes.
func set_day(day_palettes: PackedStringArray, time_of_day: float, day: Light.Day) -> void:
	time = time_of_day
	var all: PackedStringArray = day_palettes if day_palettes else PackedStringArray([""])
	var place: float = fposmod(time, 1.0) * all.size()
	_day = day
	day.palettes = [all[int(place) % all.size()], all[(int(place) + 1) % all.size()]]
	_part = 0.0 if day.palettes[0] == day.palettes[1] else snappedf(place - int(place), FINEST_PART)

	open.change(_day, _part)
	for depths: Dictionary in _others.keys():
		var light: Light = _others[depths].get_ref()
		if light == null:
			_others.erase(depths)
		else:
			light.change(_day, _part)


func add_zone(zone: PaletteZone) -> void:
	var zones: Array[PaletteZone] = _zones.keys()
	zones.append(zone)
	zones.sort_custom(func(a: Node, b: Node) -> bool: return b.is_greater_than(a))
	_zones.clear()
	for each: PaletteZone in zones:
		_zones[each] = 0.0
	zone._survey()


func remove_zone(zone: PaletteZone) -> void:
	_zones.erase(zone)
	_steps.erase(zone)


func has_zones() -> bool:
	return not _zones.is_empty()


## Returns whether any fade is due a step, which [method at] then takes.
func advance(seconds: float) -> bool:
	_steps.clear()
	for zone: PaletteZone in _zones:
		var steps: float = seconds / zone.fade_seconds if zone.fade_seconds > 0.0 else 1.0
		_zones[zone] += clampf(steps, 0.0, 1.0) * Light.DEEPEST
		# The margin keeps frame times that add up to a hair under a step from being a frame late.
		var due: int = int(_zones[zone] + 0.000001)
		_zones[zone] -= due
		if due > 0:
			_steps[zone] = due
			zone._survey()
	return not _steps.is_empty()


## Makes [method at] take no step.
func hold_still() -> void:
	_steps.clear()


## The light on a node that is at a global point. A newcomer, who had no light, needs no fade.
func at(node: Node, point: Vector2, before: Light) -> Light:
	var depths: Dictionary[int, int] = {}
	for zone: PaletteZone in _zones:
		var id: int = zone.get_instance_id()
		var step: int = _steps.get(zone, 0) if before != null else Light.DEEPEST
		var depth: int = before.depths.get(id, 0) if before != null else 0
		if step > 0:
			depth += step if zone._holds(node, point) else -step
		if depth > 0:
			depths[id] = mini(depth, Light.DEEPEST)
	if depths.is_empty():
		return open
	var light: Light = _others[depths].get_ref() if _others.has(depths) else null
	if light == null:
		light = Light.new(depths)
		light.change(_day, _part)
		_others[depths] = weakref(light)
	return light
