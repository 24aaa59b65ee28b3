@tool
## Warns of a swap's material on a CanvasGroup, in a debug build of a game.
##
## A material is not told which nodes hold it, so this looks at each group that enters the tree.

const Obstacles := preload("obstacles.gd")

static var _is_started: bool = false


static func start() -> void:
	if not _is_started and OS.is_debug_build() and not Engine.is_editor_hint():
		_is_started = true
		# A material may be loaded on another thread, or before there is a tree.
		_watch_tree.call_deferred()


static func _watch_tree() -> void:
	var tree: SceneTree = Engine.get_main_loop() as SceneTree
	if tree != null:
		tree.node_added.connect(_watch)
		for group: Node in tree.root.find_children("*", "CanvasGroup", true, false):
			_watch(group)


static func _watch(node: Node) -> void:
	if node is CanvasGroup and not node.property_list_changed.is_connected(_check):
		# This is emitted when the node is given a material.
		node.property_list_changed.connect(_check.bind(node))
		_check(node)


static func _check(group: Node) -> void:
	if Obstacles.is_white_box(group):
		var about: String = str(group.get_path()) if group.is_inside_tree() else str(group.name)
		push_warning("palswap: %s: %s" % [about, Obstacles.WHITE_BOX])
