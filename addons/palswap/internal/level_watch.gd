@tool
extends RefCounted
## Tells which nodes a PaletteDaylight reaches, as they come and go: its parent and all beneath it,
## but for the UI, other viewports, what stays lit, and what has a daylight of its own.

signal found(node: Node)
signal lost(node: Node)

const LevelWatch := preload("level_watch.gd")

## Those of each level. The first is in charge.
static var _by_level: Dictionary[Node, Array] = {}

var _level: Node
var _lit_group: StringName
## For each, whether it was told of.
var _reached: Dictionary[Node, bool] = {}
## They are looked at once their scripts have had the chance to set them up.
var _newcomers: Array[Node] = []
var _is_in_doubt: bool = false


## In the editor, one of our nodes does not run once it is extended by a script that is no tool.
static func is_inert(node: Node) -> bool:
	var is_ours: bool = node is PaletteSwapper or node is PaletteCrowd or node is PaletteZone
	var script: Script = node.get_script()
	return is_ours and Engine.is_editor_hint() and not script.is_tool()


static func _doubt_all() -> void:
	for watches: Array in _by_level.values():
		for watch: LevelWatch in watches:
			watch.doubt()


func start(level: Node, lit_group: StringName) -> void:
	_level = level
	_lit_group = lit_group
	level.get_tree().node_added.connect(_on_added)
	level.get_tree().node_removed.connect(_lose)
	var watches: Array = _by_level.get_or_add(level, [])
	watches.append(self)
	_doubt_all()


func stop() -> void:
	_level.get_tree().node_added.disconnect(_on_added)
	_level.get_tree().node_removed.disconnect(_lose)
	_by_level[_level].erase(self)
	if _by_level[_level].is_empty():
		_by_level.erase(_level)
	_level = null
	for node: Node in _reached.keys():
		_lose(node)
	_doubt_all()


func is_in_charge() -> bool:
	return _level != null and _by_level[_level][0] == self


## Has the whole level looked at again, at the end of the frame.
func doubt() -> void:
	_is_in_doubt = true
	_look.call_deferred()


func _on_added(node: Node) -> void:
	if not _is_in_doubt and _level.is_ancestor_of(node):
		if _newcomers.is_empty():
			_look.call_deferred()
		_newcomers.append(node)


func _look() -> void:
	var nodes: Array[Node] = _newcomers
	_newcomers = []
	if _level == null:
		return
	if _is_in_doubt:
		_is_in_doubt = false
		nodes = [_level]
		nodes.append_array(_level.find_children("*", "", true, false))
	var gained: Array[Node] = []
	# Parents come before their children. A newcomer may have been freed already.
	for each: Variant in nodes:
		if is_instance_valid(each):
			var node: Node = each
			if not _reaches(node):
				_lose(node)
			elif not _reached.has(node):
				_reached[node] = not is_inert(node)
				if _reached[node]:
					gained.append(node)
	# Zones first, so that what starts inside one needs no fade.
	for node: Node in gained:
		if node is PaletteZone:
			found.emit(node)
	for node: Node in gained:
		if node is not PaletteZone:
			found.emit(node)


func _reaches(node: Node) -> bool:
	if node == _level:
		return is_in_charge()
	if (
		node is Control
		or node is Viewport
		or (node is CanvasLayer and node is not ParallaxBackground)
	):
		return false
	var is_apart: bool = node.is_in_group(_lit_group) or _by_level.has(node)
	return not is_apart and node.is_inside_tree() and _reached.has(node.get_parent())


func _lose(node: Node) -> void:
	var was_found: bool = _reached.get(node, false)
	_reached.erase(node)
	if was_found:
		lost.emit(node)
