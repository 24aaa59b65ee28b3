@tool
extends "res://tests/support/panel_suite.gd"
## Follows docs/godot.md in the editor, and saves a picture of the panel.

const Manual = preload("res://tests/support/manual.gd")

const SEED = 3


func test_getting_started():
	panel._tools._palettes._seed = SEED
	panel.custom_minimum_size.y = 370 * EditorInterface.get_editor_scale()
	EditorInterface.distraction_free_mode = true
	await get_started()
	await click_pixel(8, 16)
	panel._cursor.go(panel._cursor.row, 2)
	await settle()
	var window = await screenshot()
	window.convert(Image.FORMAT_RGB8)
	window.get_region(panel.get_global_rect().grow(4)).save_png(Manual.path_of("editor.png"))
