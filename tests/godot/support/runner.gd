@tool
extends Node
## Runs the test_ methods of one suite. Arguments: the suite, and the renderer that must be in use.


func _ready():
	# An import or an export opens the main scene too.
	if not OS.get_cmdline_user_args().is_empty():
		_run.call_deferred()


func _run():
	var arguments = OS.get_cmdline_user_args()
	var script = load("res://tests/suites/%s.gd" % arguments[0])
	if script == null:
		get_tree().quit(1)
		return
	# Godot falls back to another renderer without a word.
	var renderer = RenderingServer.get_current_rendering_method()
	if RenderingServer.get_current_rendering_driver_name() == "opengl3_es":
		renderer = "phone"
	if renderer != arguments[1]:
		printerr("FAILED: the renderer is ", renderer)

	var names = {}
	for method in script.get_script_method_list():
		if method.name.begins_with("test_"):
			names[method.name] = true
	for test in names:
		printerr("TEST ", test)
		var suite = script.new()
		suite.name = test
		add_child(suite)
		await suite.call(test)
		suite.check(suite.checks > 0, "the test checked nothing")
		suite.queue_free()
		await get_tree().process_frame
	if not names.is_empty():
		printerr("SUITE DONE")
	get_tree().quit()
