@tool
extends "node_colors.gd"
## Shows one look on a swapper's parent and on its layers, each through its own material.

const CanvasColors := preload("canvas_colors.gd")
const Features := preload("shader_features.gd")
const NodeColors := preload("node_colors.gd")

## Null if the parent draws nothing in 2D.
var _parent: NodeColors
var _layers: Array[CanvasColors] = []


## The nodes that a swapper's paths lead to, if they can show a look.
static func find(swapper: Node, paths: Array) -> Array:
	var found: Array = []
	for path: Variant in paths:
		var layer: Node = swapper.get_node_or_null(str(path))
		if layer is CanvasItem and layer is not CanvasGroup and layer is not PaletteCrowd:
			found.append(layer)
	return found


func _init(parent: NodeColors, layers: Array) -> void:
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
