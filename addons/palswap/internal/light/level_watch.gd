@tool
extends RefCounted
## Tells which nodes a PaletteDaylight reaches, as they come and go: what is beneath its parent and
## on its canvas, and the swappers of 3D sprites there. One daylight may also have the rest of the
## canvas. It leaves out what stays lit, and what is beneath another daylight.

signal found(node: Node)
signal lost(node: Node)

const Lamps := preload("lamps.gd")
const LevelWatch := preload("level_watch.gd")

## Those of each level. The first is in charge.
static var _by_level: Dictionary[Node, Array] = {}

var wants_whole_canvas: bool:
	set(value):
		wants_whole_canvas = value
		# Until it starts, its scene may be on a loading thread.
		if _level != null:
			_on_claim_changed()

## Those of the whole canvas, be they reached or not.
var lamps: Lamps = Lamps.new()

var _level: Node
## All that may be on the canvas is beneath this. In the editor, that is only the scene.
var _root: Node
var _canvas: RID
var _has_whole_canvas: bool
var _lit_group: StringName
## For each, whether it was told of.
var _reached: Dictionary[Node, bool] = {}
## They are looked at once their scripts have had the chance to set them up.
var _newcomers: Array[Node] = []
var _is_in_doubt: bool = false
## No signal tells when a node joins a group or a viewport takes another world, so these are
## compared.
var _lit_nodes: Array[Node] = []
var _worlds: Dictionary[Viewport, World2D] = {}


## In the editor, one of our nodes does not run once it is extended by a script that is no tool.
static func is_inert(node: Node) -> bool:
	var is_ours: bool = node is PaletteSwapper or node is PaletteCrowd or node is PaletteZone
	var script: Script = node.get_script()
	return is_ours and Engine.is_editor_hint() and not script.is_tool()


static func root_of(node: Node) -> Node:
	var tree: SceneTree = node.get_tree()
	return (
		tree.edited_scene_root if Engine.is_editor_hint() and tree.edited_scene_root else tree.root
	)


## A node and all beneath it, parents first. That has the parts which Controls hide.
static func branch_of(node: Node) -> Array[Node]:
	var nodes: Array[Node] = [node]
	var done: int = 0
	while done < nodes.size():
		nodes.append_array(nodes[done].get_children(true))
		done += 1
	return nodes


## None for a 3D level, whose 2D nodes are its UI.
static func _canvas_at(level: Node) -> RID:
	if level is Node3D:
		return RID()
	while level is not CanvasLayer and level is not Viewport:
		level = level.get_parent()
	return (
		(level as CanvasLayer).get_canvas()
		if level is CanvasLayer
		else (level as Viewport).find_world_2d().canvas
	)


func start(level: Node, lit_group: StringName) -> void:
	_level = level
	_root = root_of(level)
	_lit_group = lit_group
	level.get_tree().process_frame.connect(_compare)
	level.get_tree().node_added.connect(_on_added)
	level.get_tree().node_removed.connect(_on_removed)
	if level is CanvasItem:
		(level as CanvasItem).visibility_changed.connect(_on_claim_changed)
	var watches: Array = _by_level.get_or_add(level, [])
	watches.append(self)
	_on_claim_changed()


func stop() -> void:
	_level.get_tree().process_frame.disconnect(_compare)
	_level.get_tree().node_added.disconnect(_on_added)
	_level.get_tree().node_removed.disconnect(_on_removed)
	if _level is CanvasItem:
		(_level as CanvasItem).visibility_changed.disconnect(_on_claim_changed)
	_by_level[_level].erase(self)
	if _by_level[_level].is_empty():
		_by_level.erase(_level)
	_level = null
	_worlds.clear()
	lamps.clear()
	for node: Node in _reached.keys():
		_lose(node)
	_on_claim_changed()


func is_in_charge() -> bool:
	return _level != null and _by_level[_level][0] == self


## Whether a node stays lit though it uses its parent's material. It is told of, so that it can be
## kept from its parent's light.
func is_lit_layer(node: Node) -> bool:
	var is_art: bool = node is CanvasItem and node is not PaletteCrowd and node is not PaletteZone
	return is_art and node.is_in_group(_lit_group) and (node as CanvasItem).use_parent_material


## Has the whole level looked at again, at the end of the frame.
func doubt() -> void:
	_is_in_doubt = true
	_look.call_deferred()


func _on_claim_changed() -> void:
	for watches: Array in _by_level.values():
		for watch: LevelWatch in watches:
			watch.doubt()


func _on_added(node: Node) -> void:
	if node is Viewport and _root.is_ancestor_of(node):
		doubt()
	elif not _is_in_doubt and _root.is_ancestor_of(node):
		if _newcomers.is_empty():
			_look.call_deferred()
		_newcomers.append(node)


func _on_removed(node: Node) -> void:
	if node is Viewport and _worlds.erase(node):
		doubt()
	lamps.forget(node)
	_lose(node)


func _compare() -> void:
	var lit_nodes: Array[Node] = _level.get_tree().get_nodes_in_group(_lit_group)
	if lit_nodes != _lit_nodes:
		for node: Variant in lit_nodes + _lit_nodes:
			if is_instance_valid(node) and (node in lit_nodes) != (node in _lit_nodes):
				var changed: Node = node
				_lose(changed)
				for part: Node in branch_of(changed):
					_on_added(part)
		_lit_nodes = lit_nodes
	for viewport: Viewport in _worlds:
		if viewport.find_world_2d() != _worlds[viewport]:
			_worlds[viewport] = viewport.find_world_2d()
			doubt()
	lamps.compare(_canvas)


## Of the daylights that claim a canvas, the one nearest to the root has it.
func _find_canvases() -> void:
	_canvas = _canvas_at(_level)
	var is_canvas: Callable = func(world: World2D) -> bool: return world.canvas == _canvas
	var is_split: bool = _worlds.values().filter(is_canvas).size() > 1
	_has_whole_canvas = is_in_charge() and _claims_canvas(is_split)
	var depth: int = _level.get_path().get_name_count()
	for level: Node in _by_level:
		var other: LevelWatch = _by_level[level][0]
		other._canvas = _canvas_at(level)
		var place: Array = [level.get_path().get_name_count(), level.is_greater_than(_level)]
		if level != _level and other._canvas == _canvas and place < [depth, true]:
			_has_whole_canvas = _has_whole_canvas and not other._claims_canvas(is_split)


## A hidden level darkens nothing else, as with a CanvasModulate.
func _claims_canvas(is_split: bool) -> bool:
	var is_hidden: bool = _level is CanvasItem and not (_level as CanvasItem).is_visible_in_tree()
	return (wants_whole_canvas or is_split) and not is_hidden


func _look() -> void:
	var nodes: Array[Node] = _newcomers
	_newcomers = []
	if _level == null:
		return
	if _is_in_doubt:
		_is_in_doubt = false
		_root = root_of(_level)
		nodes = branch_of(_root)
		for node: Node in nodes:
			if node is Viewport:
				_worlds[node as Viewport] = (node as Viewport).find_world_2d()
		_find_canvases()
	var gained: Array[Node] = []
	# A newcomer may have been freed already.
	for each: Variant in nodes:
		if is_instance_valid(each):
			var node: Node = each
			if node.is_inside_tree():
				lamps.note(node)
			if node is Light2D or not _reaches(node):
				_lose(node)
			elif not _reached.has(node):
				_reached[node] = not is_inert(node)
				if _reached[node]:
					gained.append(node)
	lamps.compare(_canvas)
	# Zones first, so that what starts inside one needs no fade.
	for node: Node in gained:
		if node is PaletteZone:
			found.emit(node)
	for node: Node in gained:
		if node is not PaletteZone:
			found.emit(node)


func _reaches(node: Node) -> bool:
	var item: CanvasItem = (node.get_parent() if node is PaletteSwapper else node) as CanvasItem
	if not node.is_inside_tree() or (item == null and node is not PaletteSwapper):
		return false
	if is_lit_layer(node):
		return _reaches(node.get_parent())
	var canvas: RID = item.get_canvas() if item != null else RID()
	while node != null:
		if _by_level.has(node):
			var nearest: LevelWatch = _by_level[node][0]
			if item == null or nearest._canvas == canvas:
				return nearest == self
		if node.is_in_group(_lit_group):
			return false
		# Scenery is a part of the level, though it has a canvas of its own.
		if node is ParallaxBackground and (node as CanvasLayer).get_canvas() == canvas:
			canvas = _canvas_at(node.get_parent())
		node = node.get_parent()
	return item != null and canvas == _canvas and _has_whole_canvas


func _lose(node: Node) -> void:
	var was_found: bool = _reached.get(node, false)
	_reached.erase(node)
	if was_found:
		lost.emit(node)
