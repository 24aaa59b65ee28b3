@tool
extends Button
## A flat button whose icon follows the editor's theme.

var _icon_name: StringName


func _init(icon_name: StringName, tip: String, action: Callable, label: String = "") -> void:
	_icon_name = icon_name
	tooltip_text = tip
	text = label
	theme_type_variation = &"FlatButton"
	pressed.connect(action)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		icon = get_theme_icon(_icon_name, &"EditorIcons")
