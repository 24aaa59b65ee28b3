extends "../support/level_suite.gd"
## Many swappers in one look, and crowds, read a small hash. They draw as one swapper does.

const MANY = 16
const SIZE = Vector2i(24, 16)


func swapped(node, look = {all = 0}, use_alpha = false):
	var swapper = PaletteSwapper.new()
	swapper.palette_set = palette_set
	swapper.look = look
	swapper.palette_alpha = use_alpha
	node.add_child(swapper)
	return node


## Swappers that count as users of a look, and are not seen.
func add_company(look = {all = 0}, use_alpha = false):
	for number in MANY:
		add(swapped(sprite(art), look, use_alpha), -10)


func is_quick(swapper) -> bool:
	var drawer = swapper._troupe if swapper._troupe else swapper._target.driver
	return drawer._drawn.shader.resource_path.ends_with("one_look.gdshader")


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
			add_company({all = 0}, use_alpha)
			var expected = baked(art, palette, {palette_alpha = use_alpha})
			for hdr in [false, true]:
				var nodes = [swapped(sprite(art), {all = 0}, use_alpha), sprite(expected)]
				nodes[0].texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
				for node in nodes:
					node.modulate = Color(1, 0, 1, 0.8) if hdr else TINT
					node.scale = Vector2(2, 2)
				await check_alike(nodes, SIZE * 2, hdr, str([count, use_alpha, hdr]))
				if count != 45:
					check_equal(is_quick(nodes[0].get_child(0)), count < 45, "being quick")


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
	add_company()
	var bright = Image.create_empty(1, 1, false, Image.FORMAT_RGBAH)
	bright.fill(Color(300.0 / 255.0, 10.0 / 255.0, 0.0))
	await check_alike([swapped(sprite(bright)), sprite(bright)], Vector2i.ONE)


func test_a_nine_patch_keeps_its_hole():
	var palette = use_set_of(8)
	add_company()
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
	check(is_quick(nodes[0].get_child(0)), "it is not quick")


func test_one_that_gains_company_follows_the_day_and_the_set():
	var swapper = add_swapped({hair = "red"}, 0)
	daylight.time_of_day = 0.0
	var alone = await capture(viewport)
	daylight.time_of_day = 0.5
	await check_line(0, SKIN + RED + [OUTLINE])
	check(not is_quick(swapper), "one alone is quick")
	add_company({hair = "red"})
	await check_line(0, SKIN + RED + [OUTLINE])
	daylight.time_of_day = 0.0
	check_pixels(await capture(viewport), alone, "at night")
	check(is_quick(swapper), "it is not quick")
	daylight.time_of_day = 0.5
	palette_set.set_color(2, 1, Color.YELLOW)
	await check_line(0, SKIN + ["ff0", RED[1], RED[2], OUTLINE])


func test_the_last_one_left_can_take_a_larger_set():
	add_company({hair = "red"})
	var swapper = add_swapped({hair = "red"}, 0)
	await capture(viewport)
	for node in level.get_children().filter(func(own): return own is Sprite2D):
		if node != swapper.get_parent():
			node.free()
	var more = Art.colors(100, 1)
	palette_set = PaletteSet.new()
	palette_set.texture = Art.texture(Art.columns([more + SOURCES, more + TAN + GREEN]))
	swapper.palette_set = palette_set
	swapper.look = {all = 0}
	await check_line(0, TAN + GREEN + [OUTLINE])
