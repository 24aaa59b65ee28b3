extends "../support/recipe_suite.gd"
## The scripts printed in the manual, each on the scene that its text describes.

const PAGES = ["recipes.md", "looks.md", "shaders.md", "editor.md", "encoded.md"]


func test_enemy_variants():
	var swapper = add_figure("Slime", slime, "slime")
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
	await check_look(swapper, {ramp: "idea_1"})
	menus.get_child(0).item_selected.emit(0)
	await check_stage(viewport, villager)


func test_a_horde_of_enemies():
	scene.process_mode = Node.PROCESS_MODE_DISABLED
	follow("A horde of enemies")
	scene.get_child(0).advance(0.75)
	var expected = sprite(under("frozen", slime_in("wild_1")))
	expected.hframes = 6
	expected.centered = true
	expected.position = Vector2(90, 40)
	check_pixels(await capture(viewport), await draw(expected, SIZE))


func test_day_and_night():
	var art = Art.strip(["ffe070", "ffffff"])
	add(sprite(art), "House")
	scene.process_mode = Node.PROCESS_MODE_DISABLED
	follow("Day and night")
	scene.get_child(1).advance(15.0)
	await check_stage(viewport, Art.strip(["ffe070", "9eb4dc"]))


func test_a_cave():
	var swapper = add_figure("Slime", slime, "slime")
	add(PaletteDaylight.new(), "Daylight")
	var shape = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	add(PaletteZone.new(), "Cave").add_child(shape)
	follow("A cave")
	var art = Art.of(swapper.get_parent().texture)
	await check_stage(viewport, under("night", art, scene.get_node("Cave").tint))


func test_statuses():
	var swapper = add_figure("Hero", slime, "slime")
	follow("Poisoned, frozen and shielded")
	swapper.remove_status("shield")
	swapper.advance(1.0)
	await check_stage(viewport, under("poison", slime_in(-1)))


func test_looks_in_3d():
	var swapper = add_figure("Slime", slime, "slime")
	var worlds = [add(Sprite3D.new(), "Slime3D"), Sprite3D.new()]
	swapper.reparent(worlds[0])
	scene.get_node("Slime").free()
	worlds[0].texture = slime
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
	atlas.texture = slime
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


func test_many_enemies_in_a_few_looks():
	add_figure("Slime", slime, "slime")
	follow("Many enemies in a few looks")
	var expected = colors_in(slime_in("lava")).merged(colors_in(slime_in("wild_1")))
	check_equal(colors_in(await capture(viewport)), expected, "the colors")
	var calls = viewport.get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)
	check_equal(calls, 2, "the number of draw calls")


func test_torchlight():
	add_figure("Hero", villager, "villager")
	add(CanvasModulate.new(), "Darkness")
	var torch = add(PointLight2D.new(), "Torch")
	torch.texture = load(addon + "example/village/glow.tres")
	follow("Torchlight")
	var picture = (await capture(viewport)).get_region(FIGURE)
	check(colors_in(villager).has_all(colors_in(picture).keys()), "the light made a new color")
	check(colors_in(picture).size() > 3, "it is all dark")
	check(picture.get_pixel(8, 16).v < villager.get_pixel(8, 16).v, "the shirt is no darker")


func test_zoom_and_rotation():
	var hero = add_figure("Hero", villager, "villager").get_parent()
	follow("Zoom and rotation")
	var own = colors_in(villager)
	var blended = colors_in(await capture(viewport)).keys().filter(
		func(color): return color not in own
	)
	check(blended.size() > 20, "only %d colors are blended" % blended.size())
	hero.transform = Transform2D.IDENTITY
	await check_stage(viewport, villager)


func test_a_set_and_a_look():
	var swapper = add_figure("Hero", villager, "slime")
	follow("Sets", 0, "looks.md")
	follow("Looks", 0, "looks.md")
	await check_look(swapper, {skin = 2, hair = Color.SEA_GREEN})


func test_a_material():
	add(sprite(slime), "Sprite2D")
	follow("PaletteSwapMaterial", 0, "shaders.md")
	await check_stage(viewport, slime_in(2))


## This comes last.
func test_no_script_was_left_out():
	for page in PAGES:
		for code in Manual.blocks(page, "gdscript"):
			check(code in followed, "no test runs this script of %s:\n%s" % [page, code])
