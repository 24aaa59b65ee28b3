extends "../support/suite.gd"
## palette_list.gdshader.


func check_list(colors, originals, replacements, parameters = {}):
	var art = Art.using(colors, Vector2i(16, 16))
	var lists = {
		original_colors = PackedColorArray(originals.map(func(color): return Color(color))),
		replace_colors = PackedColorArray(replacements.map(func(color): return Color(color))),
	}
	var material = shader_material("palette_list.gdshader", parameters.merged(lists))
	var count = parameters.get("color_count", 32)
	var texture = Art.columns([originals.slice(0, count), replacements.slice(0, count)])
	await check_material(art, material, baked(art, texture, parameters), str(parameters))


func test_nothing_set_shows_the_art_as_drawn():
	var art = Art.strip(["000", "fff", "f00"])
	await check_material(art, shader_material("palette_list.gdshader", {tolerance = 1.0}), art)


func test_unused_slots_do_not_match_black():
	var colors = ["000", "010101", "f00", "00f"]
	await check_list(colors, ["f00", "00f"], ["00f", "f00"])
	await check_list(colors, ["f00", "00f"], ["00f", "f00"], {tolerance = 0.1})


func test_color_count():
	var colors = Art.colors(32, 1)
	for count in [1, 31, 32, 99]:
		await check_list(colors, colors, Art.colors(32, 2), {color_count = count})


func test_the_nearest_within_the_tolerance_wins_and_the_first_on_a_tie():
	var grays = range(256).map(func(level): return Color.hex(level * 0x1010100 + 0xff))
	var reds = range(256).map(func(level): return Color.hex(level * 0x1000000 + 0xff))
	var originals = ["0a0000", "000", "808080", "818181", "fe0000"]
	for tolerance in [0.0, 1 / 255.0, 5 / 255.0, 0.1, 1.75]:
		for colors in [grays, reds]:
			await check_list(colors, originals, Art.colors(5, 3), {tolerance = tolerance})


func test_transparent_replacements():
	var replacements = ["ff00ff00", "12345680"]
	for use_alpha in [false, true]:
		var parameters = {palette_alpha = use_alpha, tolerance = 0.01}
		await check_list(["f00", "fe0000", "00f"], ["f00", "00f"], replacements, parameters)
