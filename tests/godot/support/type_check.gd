extends SceneTree
## With the argument "tighten", turns warnings into errors. Without, compiles the add-on under them.

const WARNINGS = "debug/gdscript/warnings/"
const TYPE_WARNINGS = [
	"untyped_declaration", "unsafe_property_access", "unsafe_method_access", "unsafe_call_argument"
]
const WARN = 1
const FAIL = 2


func _initialize():
	if "tighten" in OS.get_cmdline_user_args():
		_tighten()
	else:
		printerr("EXPECT has no static type")
		var untyped = GDScript.new()
		untyped.resource_path = "res://addons/palswap/untyped.gd"
		untyped.source_code = "var proof_that_this_check_can_fail"
		untyped.reload()
		_compile("res://addons/palswap")
		printerr("SUITE DONE")
	quit()


func _tighten():
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with(WARNINGS) and setting.type == TYPE_INT:
			var is_wanted = setting.name.get_file() in TYPE_WARNINGS
			if is_wanted or ProjectSettings.get_setting(setting.name) == WARN:
				ProjectSettings.set_setting(setting.name, FAIL)
	# Add-ons are exempt by default, and here the tests are instead.
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {"res://tests": 0})
	ProjectSettings.save()


func _compile(folder):
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			load(folder.path_join(file))
	for subfolder in DirAccess.get_directories_at(folder):
		_compile(folder.path_join(subfolder))
