@tool
extends LineEdit
## Shows a value, and hands over what was typed on Enter or on leaving it.

signal entered(typed: String)

var _value: String = ""


func _init(placeholder: String) -> void:
	placeholder_text = placeholder
	select_all_on_focus = true
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	text_submitted.connect(_hand_over.unbind(1))
	focus_exited.connect(_hand_over)


## What is being typed stays, unless the value has changed under it.
func show_value(value: String, can_edit: bool) -> void:
	editable = can_edit
	if value != _value:
		_value = value
		text = value


func _hand_over() -> void:
	if text != _value and editable:
		var typed: String = text
		# It goes back to the old value if the new one is refused.
		text = _value
		entered.emit(typed)
