extends "../support/rule_suite.gd"
## palette_indexed.gdshader on art that the command encoded.


func material_for(texture, parameters):
	var all = parameters.merged({palette_texture = Art.texture(texture)})
	return shader_material("palette_indexed.gdshader", all)


func art_for(drawn, texture):
	return palswap("encode", drawn, texture)


func unlisted_colors():
	return []


func test_rows_that_do_not_exist_are_drawn_as_the_command_bakes_them():
	var texture = Art.columns([["f00", "00000000", "f00"], ["111", "222", "333"]])
	var encoded = Art.strip(["000", "010000", "0200ff", "030000", "000100", "fff"])
	var expected = palswap("apply", encoded, texture, ["--encoded=indexed"])
	check_equal(expected.get_pixel(2, 0), Color("333"), "a repeated source color's own cell")
	await check_stage(stage(sprite(encoded, material_for(texture, {})), SIZE), expected)
