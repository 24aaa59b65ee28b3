@tool
extends "../support/panel_suite.gd"
## Saving a scene saves the sets that were edited, and no others.

const SETS = ["res://first_release/hero_palettes.tres", "res://first_release/embedded.tres"]


## A comment is lost when Godot saves the file.
func mark(path):
	var text = FileAccess.get_file_as_string(path)
	FileAccess.open(path, FileAccess.WRITE).store_string(text + "; untouched\n")


func is_marked(path):
	return "; untouched" in FileAccess.get_file_as_string(path)


## First, while nothing else has opened the village.
func test_the_villages_script_loads_no_set():
	var script = load(addon + "example/village/village.gd")
	check(script != null, "there is no script")
	check(not ResourceLoader.has_cached(addon + "example/village/villager.tres"), "it is loaded")


func test_a_set_that_is_only_open_is_left_alone():
	var paths = SETS + [addon + "example/village/village.tres"]
	paths.map(mark)
	var sets = paths.map(func(path): return load(path))
	await open(Node2D.new())
	await save()
	check_equal(paths.map(is_marked), [true, true, true])

	sets[0].ramps[1].set("row_count", 2)
	sets[1].set("texture", Art.texture(Art.columns([SKIN, SHIRT])))
	sets[2].set("built_from", "")
	await save()
	check_equal(paths.map(is_marked), [false, false, false], "the marks after edits")
	var saved = paths.map(ResourceLoader.load.bind("", ResourceLoader.CACHE_MODE_IGNORE))
	check_equal(
		[saved[0].ramps[1].row_count, saved[1].get_color(0, 0), saved[2].built_from],
		[2, Color(SHIRT[0]), ""]
	)


func test_a_set_that_is_rebuilt_while_open_is_left_alone():
	var path = addon + "example/village/slime.tres"
	var palette_set = load(path)
	await open(Node2D.new())
	await save()
	var text = FileAccess.get_file_as_string(path).replace("palswap.toml", "other.toml")
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	mark(path)
	EditorInterface.get_resource_filesystem().resources_reload.emit([path])
	check_equal(palette_set.built_from, "other.toml")
	await save()
	check(is_marked(path), "it was saved")
