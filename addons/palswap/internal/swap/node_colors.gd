@tool
extends RefCounted
## Shows a look on a node without changing it. There is one kind for 2D and one for 3D.

const ShownColors := preload("shown_colors.gd")


## [param options] are shader features. With no colors, the swapper of that instance ID lets go.
func show_look(_swapper: int, _colors: ShownColors, _options: int) -> void:
	pass


## What keeps the look from showing in full, each with its remedy.
func warnings() -> PackedStringArray:
	return []
