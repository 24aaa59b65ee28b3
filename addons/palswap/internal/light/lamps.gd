@tool
extends RefCounted
## Follows what decides how much a lamp must add to bring the day's colors back. None of it signals
## a change.

signal changed

## What is left of a pixel's color when a lamp's light is put on it.
var base: Color = Color.WHITE

var _nodes: Dictionary[Node2D, bool] = {}


func note(node: Node) -> void:
	if node is Light2D or node is CanvasModulate:
		_nodes[node as Node2D] = true


func forget(node: Node) -> void:
	if node is Node2D:
		_nodes.erase(node)


func clear() -> void:
	_nodes.clear()


func compare(canvas: RID) -> void:
	var now: Color = _base_on(canvas)
	if now != base:
		base = now
		changed.emit()


func _base_on(canvas: RID) -> Color:
	var color: Color = Color.WHITE
	for node: Node2D in _nodes:
		var lamp: Light2D = node as Light2D
		var counts: bool = (
			lamp == null or (lamp.blend_mode == Light2D.BLEND_MODE_MIX and lamp.enabled)
		)
		if counts and node.is_visible_in_tree() and node.get_canvas() == canvas:
			if lamp != null:
				return Color.BLACK
			color = Color((node as CanvasModulate).color.clamp(), 1.0)
	return color
