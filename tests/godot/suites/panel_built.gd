@tool
extends "../support/panel_suite.gd"
## What `palswap build` made of support/built.toml, in the editor.

const PATH = "res://built/out/a _hero_ _ 龍.tres"


func test_the_panel_shows_it_read_only_and_names_the_file():
	var hero = sprite(load("res://built/hero.png"))
	var swapper = PaletteSwapper.new()
	swapper.palette_set = load(PATH)
	hero.add_child(swapper)
	swapper.owner = hero
	await open(hero)
	await show_panel()
	check("res://built/palswap.toml" in notice(), "the notice is " + notice())
	check_equal(findings(), "")
	var before = bench.draft.to_image()
	grid.grab_focus()
	await press(KEY_DELETE)
	check(not bench.edit("Try", func(_draft): return ""), "an edit went through")
	check_pixels(bench.draft.to_image(), before)


func test_each_version_is_saved_as_godot_saves_it():
	var sets = [load(PATH), load("res://built/v2/palettes/hero.tres")]
	check_equal(
		sets.map(func(each): return [each.color_rules, each.join_alike]), [[1, false], [2, true]]
	)
	for palette_set in sets:
		var before = FileAccess.get_md5(palette_set.resource_path)
		check_equal(ResourceSaver.save(palette_set), OK)
		check(FileAccess.get_md5(palette_set.resource_path) != before, "Godot wrote the same bytes")
