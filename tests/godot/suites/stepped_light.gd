extends "../support/suite.gd"
## Light that stays in the palette.

const SIZE = Vector2i(64, 16)
## Each is as bright as 40, 80, 120 and 160 levels of gray.
const GREENS = ["0a3c14", "1e6e3c", "3ca050", "64d25a"]
const REDS = ["5a1410", "a02c38", "d25a28", "f08260"]
const BLUES = ["1c2460", "3050a0", "507ce0", "78a4f4"]
const OUTLINE = "080810"
const UNLISTED = "a0a0a0"

var scene = Node2D.new()
var viewport = stage(scene, SIZE)
var palette_set = new_set()


func new_set():
	var made = PaletteSet.new()
	made.texture = Art.texture(Art.columns([GREENS + REDS, BLUES + REDS]))
	made.add_ramp("leaf", 0, 4, ["blue"])
	made.kept_colors = ["#" + OUTLINE]
	return made


## One color a line, all the way across.
func lines(colors):
	return Art.paint(SIZE, func(_x, y): return Color(colors[y % colors.size()]))


func add_art(colors, look = {}, parent = scene):
	var swapper = PaletteSwapper.new()
	swapper.process_mode = Node.PROCESS_MODE_DISABLED
	swapper.palette_set = palette_set
	swapper.look = look
	swapper.stepped_light = true
	var node = sprite(lines(colors))
	node.add_child(swapper)
	parent.add_child(node)
	return swapper


func add_ambient(level, parent = scene):
	var ambient = CanvasModulate.new()
	ambient.color = Color(level, level, level)
	parent.add_child(ambient)
	return ambient


## An even light from one column to another.
func add_light(energy, from, to, parent = scene):
	var light = PointLight2D.new()
	light.texture = Art.texture(
		Art.paint(Vector2i(to - from, 64), func(_x, _y): return Color.WHITE)
	)
	light.position = Vector2((from + to) / 2.0, 8)
	light.energy = energy
	parent.add_child(light)
	return light


## The columns of the picture, by their x, from the top down.
func check_columns(expected, what = ""):
	var picture = await capture(viewport)
	for x in expected:
		var shown = range(expected[x].size()).map(
			func(y): return picture.get_pixel(x, y).to_html(false)
		)
		check_equal(shown, expected[x], "%s: column %d" % [what, x])


func test_plain_light_shows_the_look():
	add_art(GREENS + REDS + [UNLISTED, OUTLINE], {leaf = "blue"})
	await check_stage(viewport, lines(BLUES + REDS + [UNLISTED, OUTLINE]))


func test_lights_add_up_to_steps_along_named_and_loose_ramps():
	add_art([GREENS[3], REDS[3]], {leaf = "blue"})
	add_ambient(0.25)
	add_light(0.25, 8, 40)
	add_light(0.25, 20, 52)
	add_light(0.25, 30, 38)
	var steps = {2: 0, 12: 1, 24: 2, 34: 3, 46: 1}
	for hdr in [false, true]:
		viewport.use_hdr_2d = hdr
		var expected = {}
		for x in steps:
			expected[x] = [BLUES[steps[x]], REDS[steps[x]]]
		await check_columns(expected, "HDR %s" % hdr)


func test_bright_light_steps_up_and_darkness_ends_in_the_darkest_color():
	add_art([GREENS[1], UNLISTED])
	var ambient = add_ambient(0.05)
	add_light(1.95, 32, 64)
	await check_columns({8: [OUTLINE, OUTLINE], 48: [GREENS[3], UNLISTED]})
	ambient.hide()
	await check_columns({8: [GREENS[1], UNLISTED]}, "hidden")
	ambient.free()
	add_ambient(0.5)
	await check_columns({8: [GREENS[0]]}, "replaced")


func test_dim_art_keeps_its_ramps_above_a_pale_darkest_color():
	palette_set.kept_colors = []
	add_art([REDS[3]])
	add_ambient(0.33)
	# A third of the way from the darkest, 40, to 160. From black, it would be nearest to 40 itself.
	await check_columns({8: [REDS[1]]})


func test_a_shadow_steps_down():
	add_art([GREENS[3]])
	add_ambient(0.5)
	add_light(0.5, -48, 64).shadow_enabled = true
	var wall = LightOccluder2D.new()
	wall.occluder = OccluderPolygon2D.new()
	wall.occluder.polygon = [Vector2(30, -30), Vector2(32, -30), Vector2(32, 40), Vector2(30, 40)]
	scene.add_child(wall)
	await check_columns({20: [GREENS[3]], 44: [GREENS[1]]})


func test_soft_colored_torches_show_only_the_artists_colors_in_whole_texels():
	viewport.size = SIZE * 3
	viewport.canvas_transform = Transform2D.IDENTITY.scaled(Vector2(3, 3))
	add_art(GREENS + REDS, {leaf = "blue"})
	add_ambient(0.1)
	for x in [14, 30]:
		var torch = PointLight2D.new()
		var glow = func(u, v): return Color(1, 1, 1, 1.0 - Vector2(u - 20, v - 20).length() / 20.0)
		torch.texture = Art.texture(Art.paint(Vector2i(40, 40), glow))
		torch.color = Color.ORANGE
		torch.energy = 1.3
		torch.position = Vector2(x, 8)
		scene.add_child(torch)
	var picture = await capture(viewport)
	var shown = {}
	for y in picture.get_height():
		for x in picture.get_width():
			shown[picture.get_pixel(x, y).to_html(false)] = true
	var allowed = BLUES + REDS + [OUTLINE]
	check(shown.has_all(allowed) and shown.size() == allowed.size(), "it shows %s" % [shown.keys()])
	var texels = Art.paint(SIZE * 3, func(x, y): return picture.get_pixel(x - x % 3, y - y % 3))
	check_pixels(picture, texels)


func test_the_light_follows_the_camera_and_the_size_of_the_viewport():
	add_art([GREENS[3]])
	add_ambient(0.5)
	add_light(0.5, 40, 64).scale.y = 0.25
	await capture(viewport)
	viewport.size = Vector2i(40, 16)
	viewport.canvas_transform.origin = Vector2(-24, 0)
	await check_columns({13: [GREENS[1]], 19: [GREENS[3]]})


func test_the_light_is_not_upside_down():
	add_art([GREENS[3]])
	add_ambient(0.5)
	add_light(0.5, 0, 64).position.y = 34
	await check_columns({8: [GREENS[1], GREENS[1], GREENS[3], GREENS[3]]})


func test_layers_and_light_masks():
	var layer = CanvasLayer.new()
	layer.offset = Vector2(16, 0)
	scene.add_child(layer)
	add_art([GREENS[3]], {}, layer)
	add_ambient(0.1)
	add_ambient(0.5, layer)
	add_light(0.5, 0, 16, layer).range_layer_max = 1
	var masked = add_light(0.5, 16, 48, layer)
	masked.range_layer_max = 1
	masked.range_item_cull_mask = 2
	await check_columns({24: [GREENS[3]], 48: [GREENS[1]]})


func test_a_cycled_ramp_is_stepped_as_it_is_shown():
	palette_set.add_cycle("leaf", 1.0)
	add_art([GREENS[0]]).advance(1.0)
	await check_columns({8: [GREENS[3]]})
	add_ambient(0.75)
	await check_columns({8: [GREENS[2]]})


func test_an_edge_color_steps_along_the_ramp_of_its_nearer_end():
	var edge = "5cc453"
	var rgb = func(text): return Color(text).to_abgr32() & 0xffffff
	palette_set.texture = Art.texture(Art.columns([GREENS + [edge], BLUES + [edge]]))
	palette_set.edges = [rgb.call(edge), rgb.call(GREENS[3]), rgb.call(OUTLINE), 236, 20]
	add_art([edge], {leaf = "blue"})
	add_ambient(0.5)
	await check_columns({8: [BLUES[1]]})


func test_a_flash_shows_in_the_dark_and_the_filter_may_be_on():
	var swapper = add_art([GREENS[3]])
	swapper.sharp_bilinear = true
	add_ambient(0.5)
	await check_columns({8: [GREENS[1]]})
	swapper.flash(Color.WHITE, 1.0)
	await check_columns({8: ["ffffff"]})


func test_turning_it_off_gives_the_lighting_back_to_godot():
	var swapper = add_art([GREENS[3]])
	add_ambient(0.5)
	await capture(viewport)
	swapper.stepped_light = false
	await check_columns({8: ["32692d"]})
