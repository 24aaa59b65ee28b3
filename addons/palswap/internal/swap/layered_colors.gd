@tool
extends "node_colors.gd"
## Shows one look on a swapper's parent and on its layers, each through its own material.

const CanvasColors := preload("canvas_colors.gd")
const Features := preload("shader_features.gd")
const NodeColors := preload("node_colors.gd")

## Null if the parent draws nothing in 2D.
var _parent: NodeColors
var _layers: Array[CanvasColors] = []


func _init(parent: NodeColors, layers: Array[CanvasItem]) -> void:
	_parent = parent
	for layer: CanvasItem in layers:
		_layers.append(CanvasColors.of(layer))


func show_look(colors: ShownColors, options: int) -> void:
	if _parent != null:
		_parent.show_look(colors, options)
	for layer: CanvasColors in _layers:
		layer.show_look(colors, options | Features.STAYS_LIT)


func warnings() -> PackedStringArray:
	var found: PackedStringArray = _parent.warnings() if _parent != null else PackedStringArray()
	for layer: CanvasColors in _layers:
		found.append_array(layer.warnings())
	return found
