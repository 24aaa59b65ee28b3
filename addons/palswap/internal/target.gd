@tool
extends RefCounted
## A swapper's hold on its parent: a driver while the parent can be swapped, and the reason if not.

const Driver := preload("driver.gd")
const Driver2D := preload("driver_2d.gd")
const Driver3D := preload("driver_3d.gd")
const Obstacles := preload("obstacles.gd")

## Null while there is nothing to show, or no way to show it.
var driver: Driver

var _warn: Callable
var _obstacle: String = ""
var _lack_of_reach: String = ""
var _is_reach_known: bool = false


## [param warn] is given each warning as it comes, and an empty string as it goes.
func _init(warn: Callable) -> void:
	_warn = warn
	if Engine.is_editor_hint():
		# By name, as a game has none of the editor's classes.
		var history: Object = Engine.get_singleton(&"EditorInterface").call(&"get_editor_undo_redo")
		history.connect(&"history_changed", _doubt_reach)
		history.connect(&"version_changed", _doubt_reach)


## Takes hold of a node, or takes hold again if its material has been replaced.
func follow(node: Node, has_colors: bool, sharp_bilinear: bool, stepped_light: bool) -> void:
	if driver != null and has_colors and driver.is_in_charge():
		return
	release()
	var obstacle: String = Obstacles.of(node)
	if obstacle.is_empty() and has_colors:
		if node is CanvasItem:
			driver = Driver2D.begin(node as CanvasItem, sharp_bilinear, stepped_light)
		else:
			driver = Driver3D.new(node as SpriteBase3D, sharp_bilinear, stepped_light)
		obstacle = " ".join(driver.lacks)
	if obstacle != _obstacle:
		_obstacle = obstacle
		_warn.call(obstacle)


## This may search all that is under the node, so it is done once for each driver, and in the editor
## once more after each edit or undo.
func check_reach(node: Node) -> void:
	if _is_reach_known:
		return
	_is_reach_known = true
	var lack: String = Obstacles.lack_of_reach(node) if driver != null else ""
	if lack != _lack_of_reach:
		_lack_of_reach = lack
		_warn.call(lack)


func release() -> void:
	_doubt_reach()
	if driver != null:
		driver.release()
		driver = null


func warnings() -> PackedStringArray:
	var found: PackedStringArray = []
	for warning: String in [_obstacle, _lack_of_reach]:
		if not warning.is_empty():
			found.append(warning)
	return found + driver.warnings() if driver != null else found


func _doubt_reach() -> void:
	_is_reach_known = false
