extends "../support/look_suite.gd"
## Palette textures in rows, wherever the add-on has the art to tell by.

const GREEN_LOOK = TAN + GREEN
const RED_LOOK = PALE + RED


func rows(lists) -> ImageTexture:
	var size = Vector2i(lists[0].size(), lists.size())
	return Art.texture(Art.paint(size, func(x, y): return Color(lists[y][x])))


## The source colors at the top and at the bottom, and enlarged. Palette 1 is red in each.
func textures() -> Array:
	var big = Art.of(rows([SOURCES, GREEN_LOOK, RED_LOOK]))
	big.resize(20, 12, Image.INTERPOLATE_NEAREST)
	return [
		rows([SOURCES, GREEN_LOOK, RED_LOOK]),
		rows([RED_LOOK, GREEN_LOOK, SOURCES]),
		Art.texture(big)
	]


func use(texture):
	palette_set = PaletteSet.new()
	palette_set.texture = texture


func test_swappers():
	for texture in textures():
		use(texture)
		for swapper in [swapper_with({all = 1}), swapper_with({all = 1})]:
			await check_shows(swapper, RED_LOOK)
		check_equal([palette_set.get_palette_count(), palette_set.get_problems().size()], [2, 0])


func test_a_crowd():
	for texture in textures():
		use(texture)
		var crowd = PaletteCrowd.new()
		crowd.palette_set = palette_set
		crowd.texture = Art.texture(art)
		stage(crowd, art.get_size())
		check_equal(PaletteDealer.new(palette_set).get_look_count(), 2)
		crowd.add_member({all = 1}, art.get_size() / 2.0)
		await check_shows(crowd, RED_LOOK)


func test_baking():
	for texture in textures():
		use(texture)
		var result = Art.of(palette_set.bake(Art.texture(art), {all = 1}))
		check_pixels(result, Art.strip(RED_LOOK + [OUTLINE]))


func test_sprites_in_3d():
	for texture in textures():
		use(texture)
		var swaps = [PaletteSwap3D.new(), PaletteSwapper.new()]
		swaps[0].palette_texture = texture
		swaps[0].palette_index = 1
		swaps[1].palette_set = palette_set
		swaps[1].look = {all = 1}
		for swap in swaps:
			var nodes = [art, Art.strip(RED_LOOK + [OUTLINE])].map(in_3d)
			nodes[0].add_child(swap)
			await check_alike(nodes, Vector2i(12, 12))


func in_3d(image) -> Sprite3D:
	var node = Sprite3D.new()
	node.texture = Art.texture(image)
	node.pixel_size = 1.0
	node.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	var camera = Camera3D.new()
	camera.set_orthogonal(6.0, 0.1, 9.0)
	camera.position.z = 2.0
	node.add_child(camera)
	return node


func test_art_in_a_layer_a_frame_or_a_few_pixels_of_a_big_sheet():
	var sheet = Image.create_empty(300, 200, false, Image.FORMAT_RGBA8)
	sheet.blit_rect(art, Rect2i(0, 0, 6, 1), Vector2i.ZERO)
	var frame = AtlasTexture.new()
	frame.atlas = Art.texture(sheet)
	frame.region = Rect2(0, 0, 6, 1)
	var animated = AnimatedSprite2D.new()
	animated.centered = false
	animated.sprite_frames = SpriteFrames.new()
	animated.sprite_frames.add_frame("default", frame)
	var body = Node2D.new()
	body.add_child(sprite(art))
	body.get_child(0).use_parent_material = true
	for node in [body, animated, sprite(sheet)]:
		use(textures()[0])
		await check_shows(swapper_with({all = 1}, node), RED_LOOK)


func test_art_that_comes_later():
	use(
		rows([SOURCES, GREEN_LOOK, RED_LOOK, RED_LOOK.map(func(hex): return Color(hex).inverted())])
	)
	palette_set.palette_names = ["green", "red"]
	var swapper = swapper_with({all = "red"}, sprite(null))
	await capture(swapper.get_viewport())
	swapper.get_parent().texture = Art.texture(art)
	await check_shows(swapper, RED_LOOK)


func test_a_repainted_texture_is_still_read_that_way():
	use(textures()[0])
	var swapper = swapper_with({all = 1})
	palette_set.texture = rows([GREEN_LOOK, RED_LOOK, SOURCES])
	await check_shows(swapper, GREEN_LOOK)
	palette_set.set_color(0, 1, Color.RED)
	await check_shows(swapper, ["f00"] + GREEN_LOOK.slice(1))


func test_columns_outlast_other_art_that_has_the_top_rows_colors():
	use(Art.texture(Art.columns([SOURCES, GREEN_LOOK, RED_LOOK])))
	var others = Art.strip([TAN[0], PALE[0]])
	swapper_with({all = 1}, sprite(others))
	await check_shows(swapper_with({all = 1}), RED_LOOK)
	await check_stage(swapper_with({all = 1}, sprite(others)).get_viewport(), others)


func test_a_set_that_has_ramps_or_was_built_is_in_columns():
	use(textures()[0])
	palette_set.palette_names = ["green"]
	swapper_with({all = 0})
	palette_set.built_from = "palswap.toml"
	check_equal(palette_set.get_palette_count(), 4)
	palette_set.built_from = ""
	check_equal(palette_set.get_palette_count(), 2)
	palette_set.add_ramp("skin", 0, 2)
	check_equal(palette_set.get_palette_count(), 4)


func test_a_dealer_that_came_before_the_art_is_reported():
	use(textures()[0])
	palette_set.palette_names = ["green"]
	PaletteDealer.new(palette_set)
	expect_message("a PaletteDealer has already read it")
	swapper_with({all = 0})
