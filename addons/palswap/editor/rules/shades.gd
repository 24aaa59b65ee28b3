@tool
extends RefCounted
## Some RGB values, of which those that look alike are one shade.

const Alike := preload("../../internal/color/alike.gd")
const Columns := preload("../../internal/color/columns.gd")
const Shading := preload("../../internal/color/shading_v2.gd")

## For each value, the one that stands for it.
var leaders: Dictionary[int, int] = {}


## Earlier values lead. Each of [param apart] stands for itself.
func _init(colors: PackedInt32Array, apart: PackedColorArray = []) -> void:
	var joined: PackedColorArray = Alike.joined(Columns.opaque(colors), apart)
	for place: int in colors.size():
		leaders[colors[place]] = joined[place].to_abgr32() & Columns.RGB


func all() -> PackedInt32Array:
	return leaders.keys().filter(func(color: int) -> bool: return leaders[color] == color)


## Some leaders and all that they stand for, from dark to light.
func with_followers(ramp: PackedInt32Array) -> PackedInt32Array:
	var members: Array = leaders.keys().filter(func(own: int) -> bool: return leaders[own] in ramp)
	return Shading._dark_to_light(Columns.opaque(members)).map(
		func(shade: int) -> int: return Color.hex(shade).to_abgr32() & Columns.RGB
	)
