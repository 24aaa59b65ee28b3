@tool
extends "grid_view.gd"
## The palette texture as a table, worked by mouse and keyboard.

## The cell at the cursor is to be painted.
signal activated

const STEPS: Dictionary[Key, Vector2i] = {
	KEY_LEFT: Vector2i.LEFT,
	KEY_RIGHT: Vector2i.RIGHT,
	KEY_UP: Vector2i.UP,
	KEY_DOWN: Vector2i.DOWN,
}
const WHEEL_STEPS: Dictionary[MouseButton, Vector2] = {
	MOUSE_BUTTON_WHEEL_UP: Vector2(0, -3),
	MOUSE_BUTTON_WHEEL_DOWN: Vector2(0, 3),
	MOUSE_BUTTON_WHEEL_LEFT: Vector2.LEFT,
	MOUSE_BUTTON_WHEEL_RIGHT: Vector2.RIGHT,
}

## The buttons that keys press, by key with modifiers. Handling them here keeps them from the scene
## dock, where Delete and Ctrl+D act on the node.
var shortcuts: Dictionary[int, Button] = {}

var _is_dragging: bool = false


func _init(cursor: Cursor) -> void:
	super(cursor)
	focus_mode = FOCUS_ALL
	focus_entered.connect(queue_redraw)
	focus_exited.connect(queue_redraw)


func _gui_input(event: InputEvent) -> void:
	if draft == null:
		return
	if event is InputEventKey and event.is_pressed():
		if _press(event as InputEventKey):
			accept_event()
	elif event is InputEventMouseButton:
		_is_dragging = false
		if event.is_pressed():
			_click(event as InputEventMouseButton)
	elif event is InputEventMouseMotion and _is_dragging:
		var row: int = place_at((event as InputEventMouse).position).y
		if row != _cursor.row and row != MARGIN:
			_cursor.go(row, _cursor.palette, Cursor.Mode.EXTEND)
	elif event is InputEventPanGesture:
		_scroll((event as InputEventPanGesture).delta)


## Returns whether the key is ours.
func _press(key: InputEventKey) -> bool:
	var place: Vector2i = Vector2i(_cursor.palette, _cursor.row)
	var mode: Cursor.Mode = Cursor.Mode.EXTEND if key.shift_pressed else Cursor.Mode.REPLACE
	var button: Button = shortcuts.get(key.get_keycode_with_modifiers())
	if button != null:
		if not button.disabled:
			button.pressed.emit()
		return true
	match key.keycode:
		KEY_ENTER, KEY_KP_ENTER:
			activated.emit()
			return true
		KEY_SPACE:
			mode = Cursor.Mode.TOGGLE
		KEY_PAGEUP, KEY_PAGEDOWN:
			place.y += _page().y * (1 if key.keycode == KEY_PAGEDOWN else -1)
		KEY_HOME, KEY_END:
			place.x = 0 if key.keycode == KEY_HOME else _counts().x
		_:
			if not STEPS.has(key.keycode):
				return false
			place += STEPS[key.keycode]
	if key.keycode != KEY_SPACE and (place.y == _cursor.row or key.is_command_or_control_pressed()):
		mode = Cursor.Mode.KEEP
	_cursor.go(place.y, place.x, mode)
	return true


func _click(click: InputEventMouseButton) -> void:
	var place: Vector2i = place_at(click.position)
	if WHEEL_STEPS.has(click.button_index):
		var step: Vector2 = WHEEL_STEPS[click.button_index]
		_scroll(Vector2(step.y, step.x) if click.shift_pressed else step)
	elif (
		click.button_index != MOUSE_BUTTON_LEFT or place.x >= _counts().x or place.y >= _counts().y
	):
		return
	elif place.y == MARGIN:
		_cursor.go(_cursor.row, place.x, Cursor.Mode.KEEP)
	elif place.x == MARGIN:
		var ramp: PaletteRamp = draft.ramp_at(place.y)
		_cursor.select(draft.rows_of(ramp) if ramp != null else PackedInt32Array([place.y]))
	else:
		_click_cell(click, place)


func _click_cell(click: InputEventMouseButton, place: Vector2i) -> void:
	# A source color stands for its row, so the palette stays the one that is being worked on.
	var palette: int = _cursor.palette if place.x == Cursor.SOURCES else place.x
	if click.shift_pressed:
		_cursor.go(place.y, palette, Cursor.Mode.EXTEND)
	elif click.is_command_or_control_pressed():
		_cursor.go(place.y, palette, Cursor.Mode.TOGGLE)
	elif click.double_click or (place.x == _cursor.palette and place.y in _cursor.rows):
		_cursor.go(place.y, palette, Cursor.Mode.KEEP)
		activated.emit()
	else:
		_cursor.go(place.y, palette)
		_is_dragging = true


func _scroll(cells: Vector2) -> void:
	_across.value += cells.x
	_down.value += cells.y
	accept_event()
