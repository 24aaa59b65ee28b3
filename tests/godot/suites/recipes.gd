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


func under(preset, image, tint = Color.WHITE) -> Image:
	var presets = load(addon + "internal/presets.gd")
	var color_at = func(x, y): return presets.apply(preset, image.get_pixel(x, y)) * tint
	return Art.paint(image.get_size(), color_at)


func slime_in(palette) -> Image:
	var slime = load("res://palettes/slime.tres").bake(load("res://slime.png"), {all = palette})
	return Art.of(slime)


func test_a_horde_of_enemies():
	scene.process_mode = Node.PROCESS_MODE_DISABLED
	follow("A horde of enemies")
	scene.get_child(0).advance(0.75)
	var expected = sprite(under("frozen", slime_in("wild_1")))
	expected.hframes = 6
	expected.centered = true
	expected.position = Vector2(80, 40)
	check_pixels(await capture(viewport), await draw(expected, SIZE))


func test_day_and_night():
	var art = Art.strip(["ffe070", "ffffff"])
	add(sprite(art), "House")
	scene.process_mode = Node.PROCESS_MODE_DISABLED
	follow("Day and night")
	scene.get_child(1).advance(30.0)
	await check_stage(viewport, Art.strip(["ffe070", "9eb4dc"]))


func test_a_cave():
	var swapper = add_figure("Slime", load("res://slime.png"), "slime")
	add(PaletteDaylight.new(), "Daylight")
	var shape = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	add(PaletteZone.new(), "Cave").add_child(shape)
	follow("A cave")
	var art = Art.of(swapper.get_parent().texture)
	await check_stage(viewport, under("night", art, scene.get_node("Cave").tint))


func test_statuses():
	var swapper = add_figure("Hero", load("res://slime.png"), "slime")
	follow("Poisoned, frozen and shielded")
	swapper.remove_status("shield")
	swapper.advance(1.0)
	await check_stage(viewport, under("poison", slime_in(-1)))


func test_looks_in_3d():
	var swapper = add_figure("Slime", load("res://slime.png"), "slime")
	var worlds = [add(Sprite3D.new(), "Slime3D"), Sprite3D.new()]
	swapper.reparent(worlds[0])
	scene.get_node("Slime").free()
	worlds[0].texture = load("res://slime.png")
	worlds[1].texture = Art.texture(under("frozen", slime_in("lava")))
	var other = stage(worlds[1], SIZE)
	for world in worlds:
		world.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
		world.add_child(Camera3D.new())
		world.get_child(-1).position = Vector3(0.0013, 0.0007, 0.61)
	follow("Looks in 3D")
	swapper.advance(1.0)
	check_pixels(await capture(viewport), picture_of(other))


func test_a_palette_for_each_tile():
	var size = Vector2i(24, 24)
	var atlas = TileSetAtlasSource.new()
	atlas.texture = load("res://slime.png")
	atlas.texture_region_size = size
	atlas.create_tile(Vector2i.ZERO)
	var tiles = add(TileMapLayer.new(), "Tiles")
	tiles.tile_set = TileSet.new()
	tiles.tile_set.tile_size = size
	tiles.tile_set.add_source(atlas, 0)
	tiles.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	follow("A palette for each tile")
	var expected = slime_in(-1).get_region(Rect2i(0, 0, 48, 24))
	expected.blit_rect(slime_in("lava"), Rect2i(Vector2i.ZERO, size), Vector2i(24, 0))
	await check_stage(viewport, expected)


func test_a_damage_flash():
	var swapper = add_figure("Hero", villager, "villager")
	follow("A damage flash")
	var white = Art.paint(
		FIGURE.size, func(x, y): return Color(1, 1, 1, villager.get_pixel(x, y).a)
	)
	await check_stage(viewport, white)
	follow("A damage flash", 1)
	await check_look(swapper, {all = "flash"})
