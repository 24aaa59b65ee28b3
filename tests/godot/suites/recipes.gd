extends "../support/suite.gd"
## The scripts printed in docs/recipes.md, each on the scene that its text describes.

const SIZE = Vector2i(440, 240)
const FIGURE = Rect2i(0, 0, 16, 24)

var villager = Art.of(load("res://villager.png")).get_region(FIGURE)
var scene = Node2D.new()
var viewport = stage(scene, SIZE)


func add(node, node_name):
	node.name = node_name
	scene.add_child(node)
	return node


func add_figure(node_name, art, set_name) -> PaletteSwapper:
	var swapper = PaletteSwapper.new()
	swapper.name = "PaletteSwapper"
	swapper.process_mode = Node.PROCESS_MODE_DISABLED
	swapper.palette_set = load("res://palettes/%s.tres" % set_name)
	add(sprite(art), node_name).add_child(swapper)
	return swapper


func follow(heading, place = 0):
	var page = FileAccess.get_file_as_string(OS.get_environment("REPOSITORY") + "/docs/recipes.md")
	var section = page.replace("\r", "").get_slice("## " + heading, 1)
	var code = section.get_slice("```gdscript\n", place + 1).get_slice("```", 0)
	var script = GDScript.new()
	script.source_code = "extends Node2D\nfunc run():\n" + code.indent("\t")
	script.reload()
	scene.set_script(script)
	scene.run()


func check_look(swapper, look):
	var art = swapper.get_parent().texture
	var expected = Art.of(swapper.palette_set.bake(art, look))
	check(expected.get_data() != Art.of(art).get_data(), "%s changes nothing" % look)
	await check_stage(viewport, expected)


func test_enemy_variants():
	var swapper = add_figure("Slime", load("res://slime.png"), "slime")
	follow("Enemy variants")
	await check_look(swapper, {all = "lava"})


func test_a_crowd():
	var swapper = add_figure("Villager", villager, "villager")
	swapper.owner = swapper.get_parent()
	var packed = PackedScene.new()
	packed.pack(swapper.owner)
	ResourceSaver.save(packed, "res://villager.tscn")
	swapper.owner.free()
	follow("A crowd")
	var picture = await capture(viewport)
	var figures = {}
	for figure in scene.get_children():
		figures[picture.get_region(Rect2i(figure.position, FIGURE.size)).get_data()] = true
	check_equal(figures.size(), 50, "the number of different figures")


func test_a_character_creator():
	var swapper = add_figure("Hero", villager, "villager")
	var menus = add(VBoxContainer.new(), "Menus")
	menus.hide()
	follow("A character creator")
	var ramp = swapper.palette_set.get_ramp_names()[0]
	check_equal(menus.get_child(0).text, ramp + ": as drawn")
	menus.get_child(0).item_selected.emit(1)
	await check_look(swapper, {ramp: "sample_1"})
	menus.get_child(0).item_selected.emit(0)
	await check_stage(viewport, villager)


func test_day_and_night():
	var swapper = add_figure("Hero", villager, "villager")
	swapper.add_to_group("outdoors")
	follow("Day and night")
	var day = get_tree().get_processed_tweens()[-1]
	day.pause()
	day.custom_step(30.0)
	await check_look(swapper, {all = "night"})


func test_a_damage_flash():
	var swapper = add_figure("Hero", villager, "villager")
	follow("A damage flash")
	var white = Art.paint(
		FIGURE.size, func(x, y): return Color(1, 1, 1, villager.get_pixel(x, y).a)
	)
	await check_stage(viewport, white)
	follow("A damage flash", 1)
	await check_look(swapper, {all = "flash"})
