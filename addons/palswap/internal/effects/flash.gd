@tool
extends RefCounted
## Steps of equal length, each a Color for the whole silhouette or the index of a whole palette.

const Fade := preload("fade.gd")
const Looks := preload("../set/looks.gd")

var _steps: Array
var _seconds_each: float
var _elapsed: float = 0.0


func _init(steps: Array, seconds_each: float) -> void:
	_steps = [Looks.AS_DRAWN] if steps.is_empty() else steps
	_seconds_each = maxf(seconds_each, Fade.TIME_MARGIN)


func advance(seconds: float) -> void:
	_elapsed += seconds


func is_over() -> bool:
	return _elapsed + Fade.TIME_MARGIN >= _steps.size() * _seconds_each


## Transparent during a step that is a palette.
func color() -> Color:
	return _step() if _step() is Color else Color.TRANSPARENT


## The art as drawn during a step that is a color.
func palette() -> int:
	return Looks.AS_DRAWN if _step() is Color else _step()


func _step() -> Variant:
	return _steps[clampi(int((_elapsed + Fade.TIME_MARGIN) / _seconds_each), 0, _steps.size() - 1)]
