@tool
extends "../support/look_suite.gd"
## Runs inside the real editor.

const PALETTE = "res://palette.png"
const ALWAYS_SAVED = ["format_version", "color_rules", "whole_canvas"]


class Watched:
	extends Node2D
	var searches = 0

	func _get(property):
		searches += int(property == &"tile_set")
		return null


func import(image: Image) -> Texture2D:
	var files = EditorInterface.get_resource_filesystem()
	await get_tree().process_frame
	image.save_png(PALETTE)
	files.update_file(PALETTE)
	files.reimport_files([PALETTE])
	return load(PALETTE)


func test_materials_and_sets_follow_a_reimported_texture():
	var texture = await import(Art.columns([SKIN, TAN]))
	palette_set.texture = texture
	var nodes = [sprite(art, swap_material(texture)), swapper_with({all = 0})]
	stage(nodes[0], art.get_size())
	for node in nodes:
		await check_shows(node, TAN + HAIR)
	await import(Art.columns([HAIR, RED]))
	for node in nodes:
		await check_shows(node, SKIN + RED)


func test_a_swapper_previews_without_changing_the_scene():
	var swapper = swapper_with({hair = "red"})
	var node = swapper.get_parent()
	await check_shows(node, SKIN + RED)
	check_equal(node.material, null, "what the scene would save")
	swapper.free()
	await check_shows(node, SOURCES)


func test_the_preview_follows_the_users_material():
	var swapper = swapper_with({hair = "red"})
	swapper.process_mode = Node.PROCESS_MODE_INHERIT
	var mine = shader_material("example/palette_outline.gdshader")
	art.set_pixel(5, 0, Color.TRANSPARENT)
	swapper.get_parent().texture = Art.texture(art)
	swapper.get_parent().material = mine
	await check_shows(swapper, SKIN + RED, "", "fff")
	mine.set_shader_parameter("outline_color", Color.BLUE)
	await check_shows(swapper, SKIN + RED, "", "00f")


func test_each_ramp_has_a_dropdown():
	palette_set.ramps[0].palette_names = ["tan, warm", "pale"]
	var swapper = swapper_with({})
	var hints = {}
	for property in swapper.get_property_list():
		hints[property.name] = property.hint_string
	check_equal(hints["look/hair"], "As drawn:-1,green:0,red:1,black:2")
	check_equal(hints["look/skin"].split(",").size(), 3, "the number of entries")
	swapper.set("look/skin", 0)
	check_equal([swapper.look, swapper.get("look/skin")], [{skin = "tan, warm"}, 0])
	await check_shows(swapper, TAN + HAIR)


func test_mistakes_are_configuration_warnings():
	var swapper = swapper_with({hair = "blue"})
	check('no palette "blue"' in swapper._get_configuration_warnings()[0], "an unknown name")
	swapper.palette_set = null
	check("Palette Set" in swapper._get_configuration_warnings()[0], "no set")


## Godot marks a property as changed, and saves it, unless it equals its declared value.
func test_a_new_node_or_resource_has_nothing_to_save():
	var scripts = ProjectSettings.get_global_class_list().map(func(each): return load(each.path))
	check(PaletteSwapper in scripts, "the add-on's classes were not found")
	for script in scripts.filter(func(each): return each != PaletteDealer):
		var fresh = script.new()
		for property in script.get_script_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE and property.name not in ALWAYS_SAVED:
				var pair = [
					fresh.get(property.name), script.get_property_default_value(property.name)
				]
				var is_unset = pair[0] == null and pair[1] == null
				check(
					is_unset or pair.count(pair[0]) == 2, "%s differs: %s" % [property.name, pair]
				)
		if fresh is Node:
			var scene = PackedScene.new()
			scene.pack(fresh)
			var count = 1 + ALWAYS_SAVED.filter(func(property): return property in fresh).size()
			check_equal(scene.get_state().get_node_property_count(0), count, "the saved properties")
			fresh.free()


## Only the editor knows the declared values, and so leaves them out of a file.
func test_a_saved_set_keeps_its_rules():
	var stored = [
		load("res://first_release/embedded.tres"), load("res://second_release/smooth_rules_1.tres")
	]
	for path in ["res://again.tres", "res://again.res"]:
		var rules = []
		for each in stored + [PaletteSet.new()]:
			ResourceSaver.save(each.duplicate(), path)
			rules.append(
				ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).color_rules
			)
		check_equal(rules, [1, 1, 2], path)


func test_a_swapper_searches_for_layers_only_after_an_edit():
	var body = Node2D.new()
	var layer = Watched.new()
	body.add_child(Node2D.new())
	body.get_child(0).add_child(layer)
	var swapper = swapper_with({hair = "red"}, body)
	swapper.process_mode = Node.PROCESS_MODE_INHERIT
	await capture(swapper.get_viewport())
	var searches = layer.searches
	check(searches > 0, "the search went unseen")
	await capture(swapper.get_viewport())
	check_equal(layer.searches, searches, "the number of searches after idle frames")

	var skin = sprite(art)
	var history = EditorInterface.get_editor_undo_redo()
	history.create_action("Add", UndoRedo.MERGE_DISABLE, history)
	history.add_do_method(layer, "add_child", skin)
	history.add_undo_method(layer, "remove_child", skin)
	history.commit_action()
	await capture(swapper.get_viewport())
	check("draws nothing" in str(swapper._get_configuration_warnings()), "no warning after an edit")
	for is_down in [true, false]:
		var undo = InputEventKey.new()
		undo.keycode = KEY_Z
		undo.ctrl_pressed = true
		undo.pressed = is_down
		get_window().push_input(undo)
	await capture(swapper.get_viewport())
	check_equal(
		swapper._get_configuration_warnings(), PackedStringArray(), "the warnings after undo"
	)
	history.clear_history()
	skin.free()


func test_a_daylight_previews_without_changing_the_scene():
	var level = Node2D.new()
	var swapper = swapper_with({hair = "red"})
	var viewport = swapper.get_viewport()
	viewport.size.y = 2
	viewport.add_child(level)
	swapper.get_parent().reparent(level)
	level.add_child(sprite(art))
	level.get_child(1).position.y = 1
	for base in ["PaletteCrowd", "PaletteSwapper", "PaletteZone"]:
		var no_tool = GDScript.new()
		no_tool.source_code = "extends " + base
		no_tool.reload()
		var extended = ClassDB.instantiate(no_tool.get_instance_base_type())
		extended.set_script(no_tool)
		level.get_child(1).add_child(extended)
	var saved = []
	var daylight = PaletteDaylight.new()
	level.add_child(daylight)
	for time in [0.5, 0.0]:
		for node in level.find_children("*", "", true, false):
			node.owner = level if node != daylight else null
		daylight.time_of_day = time
		daylight.day_seconds = 1.0
		await capture(viewport)
		var scene = PackedScene.new()
		scene.pack(level)
		saved.append(scene._bundled.variants)
	check_equal(saved[1], saved[0], "what the scene would save")
	check(not (level.get_child(0).material or level.get_child(1).material), "a material is set")
	check_equal(daylight.time_of_day, 0.0, "the time, which stands still in the editor,")
	var picture = picture_of(viewport)
	check_near(picture, preset("night", SKIN + RED), 0)
	check_near(picture.get_region(Rect2i(0, 1, 6, 1)), preset("night", SOURCES), 3)
	swapper.free()
	check_near(await capture(viewport), preset("night", SOURCES), 3)
