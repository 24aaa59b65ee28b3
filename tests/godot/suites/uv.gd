extends "../support/suite.gd"
## palette_uv.gdshader.


func image_of(size, random_seed):
	return Art.using(Art.colors(size.x * size.y, random_seed), size, [255])


func uv_material(image, use_alpha = false):
	var parameters = {palette_texture = Art.texture(image), palette_alpha = use_alpha}
	return shader_material("palette_uv.gdshader", parameters)


func test_corners_and_centers_encoded_by_hand():
	for size in [Vector2i(1, 2), Vector2i(3, 7), Vector2i(6, 100), Vector2i(127, 128)]:
		var image = image_of(size, 1)
		for within in [0.0, 0.5]:
			var address = func(x, y):
				return Color((x + within) / size.x, (y + within) / size.y, x % 2)
			await check_material(Art.paint(size, address), uv_material(image), image, str(size))


func test_encoded_art_takes_another_image_of_the_same_shape():
	var size = Vector2i(5, 3)
	var art = Art.using(Art.colors(15, 1), Vector2i(10, 9))
	var encoded = palswap("encode", art, image_of(size, 1), ["--uv"])
	var other = Art.using(Art.colors(15, 2), Vector2i(10, 9))
	await check_material(encoded, uv_material(image_of(size, 1)), art)
	await check_material(encoded, uv_material(image_of(size, 2)), other)


func test_every_address_and_alpha_as_the_command_bakes_them():
	var image = Art.using(Art.colors(77, 1), Vector2i(11, 7), [255, 0, 99])
	var art = Art.paint(Vector2i(256, 4), func(x, y): return Color8(x, 255 - x, y, 255 - y * 60))
	for flags in [["--encoded=uv"], ["--encoded=uv", "--palette-alpha"]]:
		var expected = palswap("apply", art, image, flags)
		await check_material(art, uv_material(image, flags.size() > 1), expected, str(flags))
