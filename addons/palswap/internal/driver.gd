@tool
extends RefCounted
## Shows an appearance on a node. There is one kind for 2D and one for 3D.

const Appearance := preload("appearance.gd")
const Coat := preload("coat.gd")
const Swatch := preload("swatch.gd")

## What keeps the swapper's options from working on the node.
var lacks: PackedStringArray = []

## The node's own material.
var _coat: Coat
var _swatch: Swatch
var _flash: Color = Color.TRANSPARENT


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _swatch != null:
		_swatch.leave()


## False once someone has given the node another material.
func is_in_charge() -> bool:
	return true


## What else the editor should show, which may be slow to find.
func warnings() -> PackedStringArray:
	return []


## Gives the node back as it was found.
func release() -> void:
	pass


func show(
	node: Node, appearance: Appearance, time: float, cycle_offsets: PackedFloat64Array
) -> void:
	_swatch = Swatch.trade(_swatch, appearance, time, cycle_offsets)
	_coat.wear(_swatch, node)
	var flash: Color = appearance.flash_color()
	if flash != _flash:
		_flash = flash
		RenderingServer.material_set_param(_coat.material.get_rid(), &"_palette_flash", flash)
