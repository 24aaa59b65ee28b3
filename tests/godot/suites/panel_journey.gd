@tool
extends "../support/panel_suite.gd"
## From bare art to saved scenes, which panel_journey_result.gd then plays.


func test_sprite():
	var hero = await open(sprite(await import("hero.png", Art.strip(SKIN + SHIRT))))
	hero.modulate = Color.RED
	await push("Make Palettes")
	check(hero.get_child(0) is PaletteSwapper, "no swapper was added")
	check_pixels(on_disk("hero_palettes.png"), Art.columns([SKIN + SHIRT, SKIN + SHIRT]))
	var settings = FileAccess.get_file_as_string(path_of("hero_palettes.png.import"))
	check("fix_alpha_border=false" in settings and "compress_to=0" in settings, "unsafe import")
	check_equal(findings(), "", "what is wrong")

	await click_pixel(4)
	check_equal(panel._cursor.row, 4, "the row of a pixel that the scene tints")
	hero.modulate = Color.WHITE
	await click_pixel(4, 0, true)
	check(panel._tools._popup.visible, "a double click opens no picker")
	panel._tools._picker.color_changed.emit(Color("00ff00"))
	check_equal((await shown())[4], "00ff00", "the scene, with the picker still open,")
	await press(KEY_ESCAPE)

	await click_pixel(0)
	await paint("F0F")
	check_equal((await shown())[0], "ff00ff")
	await undo()
	check_equal(await shown(), SKIN + [SHIRT[0], "00ff00", SHIRT[2]], "the scene after undo")
	await click_pixel(2)
	await paint("#123456")
	await save()
	check_equal(bench.files.unsaved_paths().size(), 0, "the number of unsaved files")


func test_layers():
	var frames_of_body = SpriteFrames.new()
	var sheet = await import("body.png", Art.strip(SKIN + ["ffffff"]))
	for x in 3:
		var frame = AtlasTexture.new()
		frame.atlas = sheet
		frame.region = Rect2(x, 0, 1, 1)
		frames_of_body.add_frame("default", frame)
	var body = AnimatedSprite2D.new()
	body.sprite_frames = frames_of_body
	body.centered = false
	var shirt = sprite(await import("shirt.png", Art.strip(["00000000"] + SHIRT)))
	var character = Node2D.new()
	character.add_child(body)
	character.add_child(shirt)

	var hero = await open(character)
	await push("Make Palettes")
	check_pixels(on_disk("hero_palettes.png"), Art.columns([SKIN + SHIRT, SKIN + SHIRT]))
	await undo()
	check_equal(hero.get_child_count(), 2, "the number of children after undo")
	await redo()

	await select(hero.get_child(1))
	check(bench.subject.swap == hero.get_child(2), "a layer does not lead to its swapper")
	for row in [0, 3]:
		await click(grid, grid.rect_of(row, -1).get_center())
		await paint("ff000%d" % row)
	check_equal(await shown(3), ["ff0000", "ff0003", SHIRT[1]])
	await save()


func test_a_second_sprite_shares_the_set_and_no_file_is_overwritten():
	var hero = await set_up_hero()
	var others = [hero.texture, await import("mage.png", Art.strip(["fff", "000"]))]
	await import("mage_palettes.png", Art.strip(["f00"]))
	for texture in others:
		var other = sprite(texture)
		scene.add_child(other, true)
		other.owner = scene
		await select(other)
		await push("Make Palettes")
	var sets = scene.get_children().map(func(node): return node.get_child(0).palette_set)
	check(sets[0] == sets[1], "the same art has two sets")
	check_equal(sets[2].resource_path.get_file(), "mage_palettes_2.tres")
	check_pixels(on_disk("mage_palettes.png"), Art.strip(["f00"]))


func test_a_sprite_3d_and_a_sprite_with_a_material_are_set_up():
	var billboard = Sprite3D.new()
	billboard.texture = await import("hero.png", Art.strip(SKIN), {"detect_3d/compress_to": 0})
	var hero = await open(billboard)
	await show_panel()
	await click(panel._start_page._button)
	await settle()
	check_equal(hero.get_child(0).palette_set.resource_path, path_of("hero_palettes.tres"))

	var lit = sprite(hero.texture, CanvasItemMaterial.new())
	scene.add_child(lit)
	await select(lit)
	await click(panel._start_page._button)
	await settle()
	check(lit.get_child(0) is PaletteSwapper, "the notice is " + notice())
	check(lit.material is CanvasItemMaterial, "the material was replaced")


## Last, as Godot's own tile editor logs errors once another scene is opened.
func test_tiles():
	var source = TileSetAtlasSource.new()
	source.texture = await import("tiles.png", Art.strip(SKIN + SHIRT))
	source.texture_region_size = Vector2i(6, 1)
	source.create_tile(Vector2i.ZERO)
	var layer = TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = Vector2i(6, 1)
	layer.set_cell(Vector2i.ZERO, layer.tile_set.add_source(source), Vector2i.ZERO)
	await open(layer)
	await push("Make Palettes")
	await click_pixel(5)
	await paint("abcdef")
	check_equal((await shown())[5], "abcdef")
	await save()
