extends "../support/suite.gd"
## The shaders printed in the manual.

const Manual = preload("../support/manual.gd")

const SIZE = Vector2i(8, 8)

var sources = [Color("4fb84f"), Color("2a7a45"), Color("17382f")]
var palette = Art.columns([sources, Art.colors(3, 2), Art.colors(3, 3)])
var art = Art.using(sources + [Color.WHITE], SIZE)


func shaders_in(page):
	return Manual.blocks(page, "glsl").map(compile)


func test_each_step_of_the_tutorial():
	var steps = shaders_in("tutorial.md")
	check_equal(steps.size(), 4, "the number of steps")
	var one_color = baked(art, Art.columns([["4fb84f"], ["ee5a35"]]))
	await check_stage(stage(sprite(art, shader_material(steps[0])), SIZE), one_color)

	var parameters = {palette_texture = Art.texture(palette), palette_index = 1}
	var expected = baked(art, palette, parameters)
	await check_stage(stage(sprite(art, shader_material(steps[1], parameters)), SIZE), expected)

	var tinted = [sprite(art, shader_material(steps[2], parameters)), sprite(expected)]
	for node in tinted:
		node.modulate = Color(1, 0.5, 0.25, 0.5)
	await check_alike(tinted, SIZE)

	await check_material(art, shader_material(steps[3], parameters), expected)


func test_the_shaders_built_on_the_includes():
	for shader in shaders_in("shaders.md"):
		var material = swap_material(palette)
		material.shader = shader
		await check_material(art, material, baked(art, palette))
