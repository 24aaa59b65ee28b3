@tool
extends "node_colors.gd"
## Shows one look on a swapper's parent and on its layers, each through its own material.

const CanvasColors := preload("canvas_colors.gd")
const Features := preload("shader_features.gd")
const NodeColors := preload("node_colors.gd")

## Null if the parent draws nothing.
var _parent: NodeColors
var _layers: Array[CanvasColors] = []


## The node of each of a swapper's paths that has one. A node that was found [param before] stays
## through a move or a new name, for as long as it is a part of the character.
static func find(swapper: Node, paths: Array, before: Dictionary) -> Dictionary:
	var found: Dictionary = {}
	for path: Variant in paths:
		var layer: Node = swapper.get_node_or_null(str(path))
		if layer == null and is_instance_valid(before.get(path)) and swapper.is_inside_tree():
			var moved: Node = before[path]
			layer = moved if swapper.get_parent().is_ancestor_of(moved) else null
		if layer is CanvasItem and layer is not CanvasGroup and layer is not PaletteCrowd:
			found[path] = layer
	return found


## A game may give a character another hat at any time.
static func watch(swapper: Node, paths: Array, on_change: Callable) -> void:
	for path: Variant in paths:
		var holder: Node = swapper.get_node_or_null(str(path).get_base_dir())
		holder = holder if holder != null else swapper.get_parent()
		if not holder.child_order_changed.is_connected(on_change):
			holder.child_order_changed.connect(on_change)


func _init(parent: NodeColors, layers: Array) -> void:
	_parent = parent
	for layer: CanvasItem in layers:
		_layers.append(CanvasColors.of(layer))


func show_look(swapper: int, colors: ShownColors, options: int) -> void:
	if _parent != null:
		_parent.show_look(swapper, colors, options)
	for layer: CanvasColors in _layers:
		layer.show_look(swapper, colors, options | Features.LAYER)


func warnings() -> PackedStringArray:
	var found: PackedStringArray = _parent.warnings() if _parent != null else PackedStringArray()
	for layer: CanvasColors in _layers:
		found.append_array(layer.warnings())
	return found
