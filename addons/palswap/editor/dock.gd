@tool
extends RefCounted
## The panel's place in the editor. From Godot 4.6 on that is an EditorDock, which can also float.
## It is reached by name, so that this compiles on older versions.

const TITLE: String = "Palettes"
const CLASS: StringName = &"EditorDock"

var _plugin: EditorPlugin
var _panel: Control
var _dock: Control


func _init(plugin: EditorPlugin, panel: Control) -> void:
	_plugin = plugin
	_panel = panel
	if not ClassDB.class_exists(CLASS):
		plugin.add_control_to_bottom_panel(panel, TITLE)
		return
	_dock = ClassDB.instantiate(CLASS)
	_dock.name = TITLE
	_dock.set(&"title", TITLE)
	_dock.set(&"icon_name", &"ColorPick")
	_dock.set(&"default_slot", _constant(&"DOCK_SLOT_BOTTOM"))
	var layouts: int = _constant(&"DOCK_LAYOUT_HORIZONTAL") | _constant(&"DOCK_LAYOUT_FLOATING")
	_dock.set(&"available_layouts", layouts)
	_dock.add_child(panel)
	plugin.call(&"add_dock", _dock)


func show() -> void:
	if _dock == null:
		_plugin.make_bottom_panel_item_visible(_panel)
	else:
		_dock.call(&"make_visible")


## Frees the panel too.
func remove() -> void:
	if _dock == null:
		_plugin.remove_control_from_bottom_panel(_panel)
		_panel.free()
	else:
		_plugin.call(&"remove_dock", _dock)
		_dock.free()


static func _constant(name: StringName) -> int:
	return ClassDB.class_get_integer_constant(CLASS, name)
