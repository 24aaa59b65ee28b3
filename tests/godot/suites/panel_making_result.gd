extends "../support/suite.gd"
## Plays the scenes that panel_making.gd saved in the editor.

const Manual = preload("../support/manual.gd")


func check_scene(folder, expected):
	var level = load("res://%s/level.tscn" % folder).instantiate()
	await check_stage(stage(level, expected.get_size().maxi(2)), expected, folder)


func recolored(folder, flags) -> Image:
	var art = ProjectSettings.globalize_path("res://%s/hero.png" % folder)
	var out = scratch.path_join(folder + ".png")
	check_equal(OS.execute(OS.get_environment("PALSWAP"), ["recolor", art, "-o", out] + flags), 0)
	return Art.of(Art.texture(Image.load_from_file(out)))


func blue_pixels(image):
	var pixels = Array(image.get_data().to_int32_array())
	return pixels.filter(func(p): return p < 0 and (p >> 16 & 255) > (p & 255) + 50).size()


func test_getting_started_ends_in_fifty_different_villagers():
	var crowd = Manual.crowd_of_getting_started()
	var picture = await capture(stage(crowd, Vector2i(308, 168)))
	var figures = {}
	for figure in crowd.get_children():
		figures[picture.get_region(Rect2i(figure.position, Vector2i(16, 24))).get_data()] = true
	check_equal(figures.size(), 50, "the number of different figures")


func test_a_preset_is_the_commands():
	await check_scene("test_a_preset", recolored("test_a_preset", ["--preset", "night"]))


func test_a_fitted_palette():
	var fitted = ["905030", "c08050", "f0b090", "204090", "4060c0", "78a0f0"]
	await check_scene("test_files", Art.strip(fitted))


func test_the_edges_of_smooth_art_follow_in_the_scene_and_in_the_texture():
	var art = Art.of(load("res://test_smooth_art/hero.png"))
	var expected = baked(art, Art.of(load("res://test_smooth_art/hero_palettes.png")))
	await check_scene("test_smooth_art", expected)
	check_equal(expected.get_pixel(8, 8).to_html(false), "e06542", "half crimson and half gold")
	check(blue_pixels(art) > 50, "the art was never blue")
	check_equal(blue_pixels(expected), 1, "the blue that is left, where three colors meet,")
