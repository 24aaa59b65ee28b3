## The code that the manual prints.

static func path_of(file) -> String:
	return OS.get_environment("REPOSITORY").path_join("docs").path_join(file)


## The blocks of one language in a page, or in its part from a heading on.
static func blocks(page, language, heading = "") -> Array:
	var text = FileAccess.get_file_as_string(path_of(page)).replace("\r", "")
	text = text.get_slice("## %s\n" % heading, 1) if heading else text
	var starts = Array(text.split("```%s\n" % language)).slice(1)
	return starts.map(func(block): return block.get_slice("```", 0))


static func script_of(code) -> GDScript:
	var script = GDScript.new()
	script.source_code = code
	script.reload()
	return script


## Step 4 of docs/godot.md, with the villager that the panel has made in the steps before.
static func crowd_of_getting_started() -> Node2D:
	const FOLDER = "res://test_getting_started/"
	var level = load(FOLDER + "level.tscn").instantiate()
	var villager = level.get_child(0)
	villager.get_child(0).owner = villager
	var packed = PackedScene.new()
	packed.pack(villager)
	level.free()
	ResourceSaver.save(packed, FOLDER + "villager.tscn")
	return script_of(blocks("godot.md", "gdscript")[0].replace("res://", FOLDER)).new()
