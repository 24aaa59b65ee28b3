@tool
extends RefCounted
## One status effect: what it does to a look, and how strongly as time passes.

const Fade := preload("fade.gd")
const LookSettings := preload("look_settings.gd")
const Looks := preload("../set/looks.gd")
const NamedChanges := preload("../set/named_changes.gd")
const Presets := preload("../color/presets.gd")
const Status := preload("status.gd")

## A pulse takes away this much, so that the status is never out of sight.
const PULSE_DEPTH: float = 0.75

var name: String
## False while it fades out.
var is_on: bool = true

## The name of its palette or preset, or else its look.
var _change: String = ""
var _look: Dictionary = {}
var _strength: float = 1.0
var _seconds_left: float
var _fade_seconds: float
var _pulses_a_second: float
## From 0 to 1, as it fades in and out.
var _level: float = 0.0
var _pulses: float = 0.0
## Held so that the look is worked out once.
var _settings: LookSettings


## See [method PaletteSwapper.add_status].
func _init(
	its_name: String, seconds: float, effect: Variant, fade_seconds: float, pulses_a_second: float
) -> void:
	name = its_name
	if effect is Dictionary:
		var look: Dictionary = effect
		_look = look.duplicate()
	elif effect is Color or str(effect).begins_with("#") and str(effect).is_valid_html_color():
		var color: Color = effect
		_look = {PaletteSet.ALL: Color(color, 1.0)}
		_strength = clampf(color.a, 0.0, 1.0)
	else:
		_change = name if effect == null else str(effect)
	_seconds_left = seconds
	_fade_seconds = fade_seconds if fade_seconds > 0.0 else 0.0
	_pulses_a_second = pulses_a_second if is_finite(pulses_a_second) else 0.0
	_fade(0.0)


## Carries on from as far as another has faded and pulsed.
func take_over(old: Status) -> void:
	_level = old._level
	_pulses = old._pulses
	_fade(0.0)


func end() -> void:
	is_on = false
	_fade(0.0)


func problems(palette_set: PaletteSet) -> PackedStringArray:
	if _change.is_empty():
		_settings = LookSettings.of(palette_set, _look)
		return _settings.problems
	if NamedChanges.exists(palette_set, _change):
		return []
	var known: PackedStringArray = Presets.NAMES.duplicate()
	for own: String in palette_set.palette_names:
		if own and own not in known:
			known.append(own)
	var facts: Array = [_change, ", ".join(known), Looks.hint(palette_set, _change)]
	return ['There is no palette or preset "%s". Those are: %s.%s' % facts]


## Returns whether its time has just run out.
func advance(seconds: float) -> bool:
	_pulses += seconds * _pulses_a_second
	_seconds_left -= seconds
	if not (is_on and _seconds_left <= Fade.TIME_MARGIN):
		_fade(seconds)
		return false
	var beyond: float = clampf(-_seconds_left, 0.0, seconds)
	_fade(seconds - beyond)
	is_on = false
	_fade(beyond)
	return true


func is_over() -> bool:
	return not is_on and _level == 0.0


## Whether its colors are changing just now.
func is_moving() -> bool:
	return _level < 1.0 or not is_on or _pulses_a_second != 0.0


func is_timed() -> bool:
	return is_finite(_seconds_left)


func weight() -> float:
	return _level * _strength * (1.0 - PULSE_DEPTH * (0.5 - 0.5 * cos(TAU * _pulses)))


## What it makes of each row at full strength. A row that it leaves alone is transparent.
func targets(palette_set: PaletteSet, colors: PackedColorArray) -> PackedColorArray:
	if not _change.is_empty():
		return NamedChanges.apply(palette_set, _change, colors)
	_settings = LookSettings.of(palette_set, _look)
	var result: PackedColorArray = colors.duplicate()
	result.fill(Color.TRANSPARENT)
	for ramp: PaletteRamp in palette_set._all_ramps():
		if _look.has(ramp.name):
			var rows: Vector2i = Looks.rows_of(ramp, _settings.table)
			for row: int in range(rows.x, rows.y):
				result[row] = _settings.look[row]
	return result


func _fade(seconds: float) -> void:
	var goal: float = 1.0 if is_on else 0.0
	var is_there: bool = (
		absf(goal - _level) * _fade_seconds <= maxf(seconds, 0.0) + Fade.TIME_MARGIN
	)
	_level = goal if is_there else move_toward(_level, goal, maxf(seconds, 0.0) / _fade_seconds)
