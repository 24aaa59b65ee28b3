extends "../support/suite.gd"
## Plays the scenes that panel_journey.gd saved in the editor.

const PanelSuite = preload("../support/panel_suite.gd")
const SKIN = PanelSuite.SKIN
const SHIRT = PanelSuite.SHIRT


func check_scene(folder, colors):
	var level = load("res://%s/level.tscn" % folder).instantiate()
	await check_stage(stage(level, Vector2i(6, 2)), Art.strip(colors), folder)


func test_the_saved_scenes_draw_what_was_painted():
	var hero = [SKIN[0], SKIN[1], "123456", SHIRT[0], "00ff00", SHIRT[2]]
	await check_scene("test_sprite", hero)
	await check_scene("test_layers", ["ff0000", "ff0003", SHIRT[1], SHIRT[2]])
	await check_scene("test_tiles", SKIN + [SHIRT[0], SHIRT[1], "abcdef"])

	var palette = Art.of(load("res://test_sprite/hero_palettes.png"))
	check_pixels(baked(Art.strip(SKIN + SHIRT), palette), Art.strip(hero), "what the command bakes")
