@tool
extends "suite.gd"
## Works the editor by mouse and keyboard, as a user would.

const CTRL = KEY_MASK_CTRL

@onready var _progress = get_tree().root.find_children("*", "ProgressDialog", true, false)[0]


func _ready():
	get_window().size = Vector2i(1280, 900)


## The plugin that runs the suite has turned that off.
func draw_window(is_drawn = true):
	var mode = (
		RenderingServer.VIEWPORT_UPDATE_ALWAYS
		if is_drawn
		else RenderingServer.VIEWPORT_UPDATE_DISABLED
	)
	RenderingServer.viewport_set_update_mode(get_window().get_viewport_rid(), mode)


func screenshot() -> Image:
	draw_window()
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	var picture = get_window().get_texture().get_image()
	draw_window(false)
	return picture


func frames(count = 2):
	for _frame in count:
		await get_tree().process_frame
		# Importing and saving draw frames of their own, inside which nothing else may start.
		while _progress.visible:
			await get_tree().process_frame


## Waits until the editor has taken in what was done.
func settle():
	await frames(3)


func click(control: Control, at = control.size / 2, is_double = false, with_shift = false):
	for is_down in [true, false]:
		var event = InputEventMouseButton.new()
		event.position = control.get_global_transform() * at
		if control.get_window() != get_window():
			event.position += Vector2(control.get_window().position)
		event.global_position = event.position
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
		event.double_click = is_double and is_down
		event.shift_pressed = with_shift
		var motion = InputEventMouseMotion.new()
		motion.position = event.position
		get_window().push_input(motion)
		get_window().push_input(event)
	await settle()


## The first button in sight whose text or tooltip starts so.
func button(words) -> Button:
	for each in get_tree().root.find_children("*", "Button", true, false):
		if each.is_visible_in_tree() and (each.text + each.tooltip_text).begins_with(words):
			return each
	return null


func push(words):
	await frames()
	check(button(words) != null, 'there is no button "%s"' % words)
	await click(button(words))
	await settle()


func press(key, letter = 0):
	for is_down in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key & KEY_CODE_MASK
		event.ctrl_pressed = key & KEY_MASK_CTRL != 0
		event.shift_pressed = key & KEY_MASK_SHIFT != 0
		event.alt_pressed = key & KEY_MASK_ALT != 0
		event.unicode = letter
		event.pressed = is_down
		get_window().push_input(event)
	await frames(0 if letter else 2)


## Replaces the text of the field that has the focus.
func type(text: String):
	await press(CTRL | KEY_A)
	for letter in text:
		await press(KEY_NONE, letter.unicode_at(0))
	await press(KEY_ENTER)
	await settle()
