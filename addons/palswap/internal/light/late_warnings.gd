@tool
extends RefCounted
## Tells a running game what the editor would show beside a node, as scripts make mistakes too. It
## waits for the next frame, by when they have set up the rest of the level.

var _node: Node
var _find: Callable
var _told: PackedStringArray = []


## [param find] returns the warnings.
func _init(node: Node, find: Callable) -> void:
	_node = node
	_find = find


func look_soon() -> void:
	if _node.is_inside_tree() and not Engine.is_editor_hint():
		var next_frame: Signal = _node.get_tree().process_frame
		if not next_frame.is_connected(_look_later):
			next_frame.connect(_look_later, CONNECT_ONE_SHOT)


## What was added just before this frame began is taken in at its end.
func _look_later() -> void:
	_look.call_deferred()


func _look() -> void:
	if not _node.is_inside_tree():
		return
	var warnings: PackedStringArray = _find.call()
	for warning: String in warnings:
		if warning not in _told:
			_told.append(warning)
			push_warning("palswap: %s: %s" % [_node.get_path(), warning])
