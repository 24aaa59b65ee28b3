@tool
extends EditorPlugin
## Runs a suite inside the editor, once that has finished starting.


func _ready():
	if OS.get_cmdline_user_args().is_empty():
		return
	# Drawing the editor is most of a software driver's work, so only a test that looks at it does.
	var window = get_window().get_viewport_rid()
	RenderingServer.viewport_set_update_mode(window, RenderingServer.VIEWPORT_UPDATE_DISABLED)
	# The editor answers the end of its first scan by opening its docks and scenes. It draws frames
	# as it does so, in which nothing else may start.
	await EditorInterface.get_resource_filesystem().sources_changed
	await get_tree().process_frame
	add_child(load("res://tests/support/runner.tscn").instantiate())


func _process(_delta):
	# The editor otherwise draws only on a change, and a test that awaits a frame waits forever.
	# Its update_continuously setting does not always take effect when a script sets it.
	OS.low_processor_usage_mode = false
