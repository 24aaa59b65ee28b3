extends "suite.gd"
## The swap rule, for any material that takes a palette texture and the five usual parameters.

const SIZE = Vector2i(12, 10)

var sources = Art.colors(7, 1)
var palette = Art.columns([sources, Art.colors(7, 2), Art.colors(7, 3)])
var art = Art.using(sources + unlisted_colors(), SIZE)


## The material under test.
func material_for(_palette: Image, _parameters: Dictionary) -> Material:
	return null


## The art as that material wants it.
func art_for(drawn: Image, _palette: Image) -> Image:
	return drawn


func unlisted_colors() -> Array:
	return [Color.BLACK, Color.WHITE]


## Draws with the material and without, with HDR 2D off and on. `build` makes a node from an image.
func check_swap(drawn, texture, parameters = {}, build = sprite, expected = null):
	if expected == null:
		expected = baked(drawn, texture, parameters)
	var size = drawn.get_size().max(SIZE * 4)
	var prepared = art_for(drawn, texture)
	for hdr in [false, true]:
		var swapped = build.call(prepared)
		swapped.material = material_for(texture, parameters)
		var plain = build.call(expected)
		plain.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		var what = "%s, HDR %s" % [parameters, hdr]
		await check_alike([swapped, plain], size, hdr, what)


func with_properties(properties: Dictionary) -> Callable:
	return func(image):
		var node = sprite(image)
		for property in properties:
			node.set(property, properties[property])
		return node


func test_each_palette():
	await check_swap(art, palette)
	await check_swap(art, palette, {palette_index = 1})


func test_an_index_out_of_range_shows_the_art_as_drawn():
	for index in [-1, -2, 2, 2147483647]:
		await check_swap(art, palette, {palette_index = index}, sprite, art)


func test_flip_and_offset():
	for flip in [false, true]:
		for offset in [0, 1, -1, 7, -16, 2147483647, -2147483648]:
			await check_swap(art, palette, {palette_flip_v = flip, palette_offset_v = offset})


func test_tint_and_fade_come_after_the_swap():
	await check_swap(art, palette, {}, with_properties({modulate = Color(1, 0.5, 0.25, 0.5)}))
	await check_swap(art, palette, {}, with_properties({self_modulate = Color(0.5, 1, 0.75)}))


func test_any_filter():
	var build = func(image, filter, scale):
		var mipmapped = image.duplicate()
		mipmapped.generate_mipmaps()
		var node = sprite(mipmapped)
		node.texture_filter = filter
		node.scale = Vector2(scale, scale)
		return node
	for filter in range(CanvasItem.TEXTURE_FILTER_NEAREST, CanvasItem.TEXTURE_FILTER_MAX):
		await check_swap(art, palette, {}, build.bind(filter, 3.0))
		await check_swap(art, palette, {}, build.bind(filter, 1.0 / 3.0))


func test_linear_filter_at_the_far_end_of_a_wide_sheet():
	var linear = with_properties({texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR})
	for size in [Vector2i(4001, 3), Vector2i(4096, 3), Vector2i(511, 127)]:
		await check_swap(Art.using(sources, size), palette, {}, linear)


func test_repeat():
	for repeat in [CanvasItem.TEXTURE_REPEAT_ENABLED, CanvasItem.TEXTURE_REPEAT_MIRROR]:
		var tiled = {
			texture_repeat = repeat, region_enabled = true, region_rect = Rect2(-15, -7, 44, 33)
		}
		await check_swap(art, palette, {}, with_properties(tiled))


func test_exchanged_colors_swap_once():
	var exchange = Art.columns([["f00", "00f", "0f0"], ["00f", "f00", "f00"]])
	await check_swap(Art.using(["f00", "00f", "0f0"], SIZE), exchange)


func test_every_level_of_every_channel_is_told_apart():
	for channel in [Color.RED, Color.GREEN, Color.BLUE]:
		var levels = range(256).map(func(level): return Color(channel * (level / 255.0), 1.0))
		var ramp = Art.columns([levels, Art.colors(256, 4)])
		await check_swap(Art.using(levels, Vector2i(16, 16), [255]), ramp)


func test_padding_repeats_and_sparse_cells():
	var sparse = (
		Art
		. columns(
			[
				["00000000", "ff000080", "0f0", "0f0", "00f", "000"],
				["111111", "222222", "333333", "444444", "ff00ff00", "55555580"],
			]
		)
	)
	var drawn = Art.using(["000", "f00", "0f0", "00f"], SIZE)
	for offset in 3:
		await check_swap(drawn, sparse, {palette_offset_v = offset})
		await check_swap(drawn, sparse, {palette_offset_v = offset, palette_alpha = true})


func test_palette_alpha_at_every_alpha():
	var cells = Art.colors(7, 5)
	for row in cells.size():
		cells[row].a8 = [0, 1, 77, 128, 200, 254, 255][row]
	var drawn = Art.using(sources, Vector2i(64, 32), range(256) + [255])
	await check_swap(drawn, Art.columns([sources, cells]), {palette_alpha = true})


func test_the_most_source_colors():
	var many = Art.colors(1024, 6)
	await check_swap(Art.using(many, Vector2i(48, 48)), Art.columns([many, Art.colors(1024, 7)]))


func test_a_nine_patch_keeps_its_hole():
	var build = func(image):
		var node = NinePatchRect.new()
		node.texture = Art.texture(image)
		node.draw_center = false
		for side in 4:
			node.set_patch_margin(side, 3)
		node.size = Vector2(24, 18)
		return node
	await check_swap(art, palette, {}, build)
