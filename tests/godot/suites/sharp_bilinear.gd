extends "../support/suite.gd"
## Zoom and rotation without shimmer.

const SIZE = Vector2i(96, 96)
const ONE = Vector2i.ONE
const BACKGROUND = Color(0.2, 0.4, 0.6)

var sources = Art.colors(6, 1)
var palette = Art.columns([sources, Art.colors(6, 2)])
var art = with_margin(Art.using(sources + [Color.WHITE], Vector2i(10, 8)))


func with_margin(image):
	var larger = Image.create_empty(12, 10, false, Image.FORMAT_RGBA8)
	larger.blit_rect(image, Rect2i(0, 0, 10, 8), ONE)
	return larger


func sharp_material():
	var material = swap_material(palette)
	material.sharp_bilinear = true
	return material


func swapped(node):
	var swapper = PaletteSwapper.new()
	swapper.palette_set = PaletteSet.new()
	swapper.palette_set.texture = Art.texture(palette)
	swapper.look = {all = 0}
	node.add_child(swapper)
	return swapper


func most_difference(one, other):
	var bytes = [one.get_data(), other.get_data()]
	var most = 0
	for place in bytes[0].size():
		most = maxi(most, absi(bytes[0][place] - bytes[1][place]))
	return most


## The filter, worked out here: a driver's own sampler can be several levels off.
func filtered(image, placing, x, y):
	var to_art = placing.affine_inverse()
	var place = to_art * Vector2(x + 0.5, y + 0.5)
	var reach = (to_art.x.abs() + to_art.y.abs()).minf(1.0)
	var pixel = Rect2(place - reach / 2.0, reach)
	if not Rect2(Vector2.ZERO, image.get_size()).has_point(place):
		return BACKGROUND
	var sum = Color(0, 0, 0, 0)
	for step in [Vector2(0, 0), Vector2(1, 0), Vector2(0, 1), Vector2(1, 1)]:
		var texel = pixel.position.floor() + step
		var color = image.get_pixelv(Vector2i(texel).clamp(Vector2i.ZERO, image.get_size() - ONE))
		var share = pixel.intersection(Rect2(texel, ONE)).get_area() / pixel.get_area()
		sum += BACKGROUND.blend(color) * share
	return sum


func on_background(node, zoom, turn, hdr = false):
	node.transform = Transform2D(turn, zoom, 0.0, Vector2(30.3, 36.6))
	var background = ColorRect.new()
	background.color = BACKGROUND
	background.size = SIZE
	background.add_child(node)
	return await draw(background, SIZE, hdr)


func check_filtered(node, zoom, turn):
	var picture = await on_background(node, zoom, turn)
	var swapped_art = baked(art, palette)
	var placing = node.transform
	var expected = Art.paint(SIZE, func(x, y): return filtered(swapped_art, placing, x, y))
	var difference = most_difference(picture, expected)
	check(difference <= 1, "%s levels off at %s" % [difference, [zoom, turn]])


func test_it_equals_the_baked_sprite_under_the_same_filter():
	for zoom in [Vector2(2.5, 2.5), Vector2(5.3, -3.1), Vector2(0.8, 0.8)]:
		for turn in [0.0, 0.5]:
			await check_filtered(sprite(art, sharp_material()), zoom, turn)


func test_hdr_blends_as_it_does_the_baked_sprite():
	var as_drawn = sharp_material()
	as_drawn.palette_index = -1
	var pictures = []
	for node in [sprite(art, sharp_material()), sprite(baked(art, palette), as_drawn)]:
		pictures.append(await on_background(node, Vector2(3.3, 3.3), 0.2, true))
	check(most_difference(pictures[0], pictures[1]) <= 1, "they differ")


func test_whole_zooms_stay_exact():
	await check_material(art, sharp_material(), baked(art, palette))


func test_a_swapper_turns_it_on_and_off():
	var node = sprite(art)
	swapped(node).sharp_bilinear = true
	await check_filtered(node, Vector2(3.3, 3.3), 0.2)

	var nodes = [sprite(art), sprite(baked(art, palette))]
	var swapper = swapped(nodes[0])
	swapper.sharp_bilinear = true
	swapper.ready.connect(swapper.set.bind("sharp_bilinear", false))
	for turned in nodes:
		turned.transform = Transform2D(0.2, Vector2(3.3, 3.3), 0.0, Vector2(20.1, 20.1))
	await check_alike(nodes, SIZE)


func test_a_swapper_keeps_the_option_of_the_material():
	var node = sprite(art, sharp_material())
	swapped(node)
	await check_filtered(node, Vector2(3.3, 3.3), 0.2)


func test_the_material_saves_the_option():
	var path = scratch.path_join("sharp.tres")
	ResourceSaver.save(sharp_material(), path)
	check(load(path).sharp_bilinear, "the option is lost")
	await check_filtered(sprite(art, load(path)), Vector2(3.3, 3.3), 0.2)


func test_a_shader_of_your_own_defines_it():
	var code = 'shader_type canvas_item;\n%s#include "%spalette.gdshaderinc"\n'
	code += "void fragment() { COLOR = PALETTE_SWAP; }"
	var own = compile(code % ["#define PALSWAP_SHARP_BILINEAR\n", addon])
	var material = shader_material(own, {palette_texture = Art.texture(palette)})
	await check_filtered(sprite(art, material), Vector2(3.3, 3.3), 0.2)

	expect_message("#define PALSWAP_SHARP_BILINEAR")
	var node = sprite(art, shader_material(compile(code % ["", addon])))
	swapped(node).sharp_bilinear = true
	await draw(node, SIZE)


func test_a_nine_patch_keeps_its_hole():
	var opaque = Art.using(sources, Vector2i(12, 12), [255])
	var nodes = [NinePatchRect.new(), NinePatchRect.new()]
	nodes[0].texture = Art.texture(opaque)
	nodes[0].material = sharp_material()
	nodes[1].texture = Art.texture(baked(opaque, palette))
	for node in nodes:
		node.draw_center = false
		node.size = Vector2(12, 12)
		for side in 4:
			node.set_patch_margin(side, 3)
	await check_alike(nodes, SIZE)
