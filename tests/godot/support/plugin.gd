@tool
extends EditorPlugin
## Runs a suite inside the editor, once that has finished starting.


func _ready():
	if OS.get_cmdline_user_args().is_empty():
		return
	await EditorInterface.get_resource_filesystem().filesystem_changed
	await get_tree().create_timer(1.0).timeout
	# The editor otherwise draws only when something on the screen changes.
	EditorInterface.get_editor_settings().set("interface/editor/update_continuously", true)
	add_child(load("res://tests/support/runner.tscn").instantiate())
