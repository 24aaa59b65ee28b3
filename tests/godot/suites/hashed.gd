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


## The table does not store blue. Hashes of few colors have the fewest slots to tell it by.
func test_colors_that_differ_from_a_source_color_only_in_blue_stay():
	for count in [1, 7, 300]:
		var listed = Art.colors(count, count)
		var with_blue = func(x, y): return Color(listed[y].r, listed[y].g, x / 255.0)
		var drawn = Art.paint(Vector2i(256, mini(count, 32)), with_blue)
		await check_swap(drawn, Art.columns([listed, Art.colors(count, 2)]))


func test_an_empty_slot_does_not_match_black():
	await check_swap(Art.strip(["000", "0000ff", "000001", sources[0]]), palette)


func test_blue_brighter_than_white_is_no_source_color():
	var material = material_for(palette, {})
	var code = 'shader_type canvas_item;\n#include "%spalette_hashed.gdshaderinc"\n' % addon
	code += "void fragment() { vec4 more = vec4(0.0, 0.0, 256.0 / 255.0, 0.0);"
	material.shader = compile(code + "COLOR = swap_colors(COLOR + more) - more; }")
	await check_stage(stage(sprite(Art.strip(sources), material), SIZE), Art.strip(sources))
