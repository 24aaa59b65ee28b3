@tool
extends RefCounted
## A timed blend from the colors that were shown when it began.

const Columns := preload("../color/columns.gd")

## Frame times that add up to a hair under a duration still end it.
const TIME_MARGIN: float = 0.000001

var _from: PackedColorArray
var _seconds: float
var _elapsed: float = 0.0


func _init(from: PackedColorArray, seconds: float) -> void:
	_from = from
	_seconds = maxf(seconds, TIME_MARGIN)


func advance(seconds: float) -> void:
	_elapsed += seconds


func is_over() -> bool:
	return _elapsed + TIME_MARGIN >= _seconds


func toward(colors: PackedColorArray) -> PackedColorArray:
	# The set's texture may have gained or lost rows since.
	if _from.size() != colors.size():
		return colors
	return Columns.mixed(_from, colors, minf(_elapsed / _seconds, 1.0))
