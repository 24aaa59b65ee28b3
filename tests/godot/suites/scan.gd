extends "../support/rule_suite.gd"
## palette.gdshader on a bare ShaderMaterial.


func material_for(texture, parameters):
	var all = parameters.merged({palette_texture = Art.texture(texture)})
	return shader_material("palette.gdshader", all)


func test_no_texture_shows_the_art_as_drawn():
	await check_stage(stage(sprite(art, shader_material("palette.gdshader")), SIZE), art)


func test_the_uniforms_keep_their_names():
	var uniforms = load(addon + "palette.gdshader").get_shader_uniform_list()
	var names = uniforms.map(func(uniform): return uniform.name.trim_prefix("palette_"))
	names.sort()
	check_equal(names, ["alpha", "flip_v", "index", "offset_v", "texture"])
