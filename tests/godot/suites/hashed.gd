extends "../support/rule_suite.gd"
## PaletteSwapMaterial under the swap rule.


func material_for(texture, parameters):
	var material = PaletteSwapMaterial.new()
	material.palette_texture = Art.texture(texture)
	for property in parameters:
		material.set(property, parameters[property])
	return material


func test_big_swatches():
	var unpainted = Art.columns([sources, sources])
	for texture in [palette, unpainted]:
		for swatch in [Vector2i(8, 8), Vector2i(3, 3), Vector2i(10, 5)]:
			var enlarged = texture.duplicate()
			var size = texture.get_size() * swatch
			enlarged.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
			await check_swap(art, enlarged, {palette_offset_v = 2})


func test_colors_one_level_from_a_source_color_stay():
	var near = []
	for source in sources:
		for step in [0x100, 0x10000, 0x1000000]:
			near.append(Color.hex(source.to_rgba32() ^ step))
	await check_swap(Art.using(near + sources, SIZE), palette)
