extends "../support/level_suite.gd"
## A set with few colors is read from uniforms, and a larger one from textures. Both draw alike.

const SIZE = Vector2i(24, 16)


func swapped(node, look = {all = 0}, use_alpha = false):
	var swapper = PaletteSwapper.new()
	swapper.palette_set = palette_set
	swapper.look = look
	swapper.palette_alpha = use_alpha
	node.add_child(swapper)
	return node


## Its art has each source color, each one's neighbors, and the black of an empty slot.
func use_set_of(count) -> Image:
	var sources = Art.colors(count, count)
	var cells = Art.colors(count, 2)
	cells[0].a = 0.4
	var palette = Art.columns([sources, cells])
	palette_set = PaletteSet.new()
	palette_set.texture = Art.texture(palette)
	var near = sources.slice(0, 8).map(func(color): return Color.hex(color.to_rgba32() ^ 0x100))
	art = Art.using([Color.BLACK] + near + sources, SIZE)
	return palette


func test_the_swap_rule_at_any_size_of_set():
	for count in [1, 30, 45, 200]:
		var palette = use_set_of(count)
		for use_alpha in [false, true]:
			var expected = baked(art, palette, {palette_alpha = use_alpha})
			for hdr in [false, true]:
				var nodes = [swapped(sprite(art), {all = 0}, use_alpha), sprite(expected)]
				nodes[0].texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
				for node in nodes:
					node.modulate = Color(1, 0, 1, 0.8) if hdr else TINT
					node.scale = Vector2(2, 2)
				await check_alike(nodes, SIZE * 2, hdr, str([count, use_alpha, hdr]))


func test_a_crowd_at_any_size_of_set():
	for count in [1, 30, 45, 200]:
		var palette = use_set_of(count)
		var crowd = add_crowd()
		crowd.add_member({all = 0}, Vector2(0, SIZE.y / 2))
		level.remove_child(crowd)
		await check_stage(stage(crowd, SIZE), baked(art, palette), str(count))


func test_red_brighter_than_white_is_no_source_color():
	palette_set = PaletteSet.new()
	palette_set.texture = Art.texture(Art.columns([["2c0b00"], ["00f"]]))
	var bright = Image.create_empty(1, 1, false, Image.FORMAT_RGBAH)
	bright.fill(Color(300.0 / 255.0, 10.0 / 255.0, 0.0))
	await check_alike([swapped(sprite(bright)), sprite(bright)], Vector2i.ONE)


func test_a_nine_patch_keeps_its_hole():
	var palette = use_set_of(8)
	var nodes = [art, baked(art, palette)].map(
		func(image):
			var node = NinePatchRect.new()
			node.texture = Art.texture(image)
			node.draw_center = false
			node.size = SIZE
			for side in 4:
				node.set_patch_margin(side, 4)
			return node
	)
	await check_alike([swapped(nodes[0]), nodes[1]], SIZE)


func test_a_swapper_can_take_a_larger_set_in_the_middle_of_an_effect():
	var swapper = add_swapped({hair = "red"}, 0)
	swapper.add_status("shield", INF, Color(0, 0, 0, 0), 9.0)
	await capture(viewport)
	var more = Art.colors(100, 1)
	palette_set = PaletteSet.new()
	palette_set.texture = Art.texture(Art.columns([more + SOURCES, more + TAN + GREEN]))
	swapper.palette_set = palette_set
	swapper.look = {all = 0}
	await check_line(0, TAN + GREEN + [OUTLINE])
