extends "suite.gd"
## A scene on which to run the scripts that the manual prints.

const Manual = preload("manual.gd")

const SIZE = Vector2i(440, 240)
const FIGURE = Rect2i(0, 0, 16, 24)

static var followed = {}

var slime = load("res://slime.png")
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


func follow(heading, place = 0, page = "recipes.md"):
	var code = Manual.blocks(page, "gdscript", heading)[place]
	followed[code] = true
	scene.set_script(Manual.script_of("extends Node2D\nfunc run():\n" + code.indent("\t")))
	scene.run()


func colors_in(image) -> Dictionary:
	var found = {}
	for pixel in image.get_data().to_int32_array():
		if pixel >> 24 != 0:
			found[pixel] = true
	return found


func check_look(swapper, look):
	var art = swapper.get_parent().texture
	var expected = Art.of(swapper.palette_set.bake(art, look))
	check(expected.get_data() != Art.of(art).get_data(), "%s changes nothing" % look)
	await check_stage(viewport, expected)


func under(preset, image, tint = Color.WHITE) -> Image:
	var presets = load(addon + "internal/color/presets.gd")
	var color_at = func(x, y): return presets.apply(preset, image.get_pixel(x, y)) * tint
	return Art.paint(image.get_size(), color_at)


func slime_in(palette) -> Image:
	return Art.of(load("res://palettes/slime.tres").bake(slime, {all = palette}))
