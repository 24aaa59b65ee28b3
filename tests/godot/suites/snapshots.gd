extends "../support/suite.gd"
## Draws scenes for an exported game to be compared on. A release template's files have other names.

const SHADERS = ["outline", "wind", "helper_in_include"]


func keep(viewport, file):
	var picture = await capture(viewport)
	check(not picture.is_invisible(), "%s is empty" % file)
	picture.save_png(scratch.path_join(file + (".png" if OS.is_debug_build() else "-released.png")))


func test_the_village():
	get_tree().paused = true
	seed(1)
	var village = load("res://addons/palswap/example/village/village.tscn").instantiate()
	await keep(stage(village, Vector2i(1152, 648)), "village")
	get_tree().paused = false


func test_parts_under_materials_of_the_games_own_at_dusk():
	var additive = CanvasItemMaterial.new()
	additive.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	var materials = [null, additive]
	for file in SHADERS:
		var shader = load("res://tests/shaders/%s.gdshader" % file)
		materials.append(shader_material(shader, {}))
	var levels = [Node2D.new(), Node2D.new()]
	for place in materials.size():
		var swapper = PaletteSwapper.new()
		swapper.palette_set = load("res://palettes/ranger.tres")
		swapper.look = {all = "blond"}
		levels[0].add_child(sprite(load("res://separated/ranger/ranger.png"), materials[place]))
		levels[0].get_child(place).add_child(swapper)
		levels[1].add_child(sprite(load("res://art/ranger_blond.png"), materials[place]))
		for level in levels:
			level.get_child(place).position.x = 64 * place
	var viewports = levels.map(stage.bind(Vector2i(64 * materials.size(), 96)))
	var by_day = await capture(viewports[0])
	check_pixels(by_day, picture_of(viewports[1]), "the look")

	var daylight = PaletteDaylight.new()
	daylight.time_of_day = 0.78
	levels[0].add_child(daylight)
	check((await capture(viewports[0])).get_data() != by_day.get_data(), "it is still day")
	await keep(viewports[0], "materials")
