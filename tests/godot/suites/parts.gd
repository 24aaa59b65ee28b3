extends "../support/suite.gd"
## Sets that `palswap adopt` made of copies which no palette reproduces, from `adopted.json`.

var copies = JSON.parse_string(FileAccess.get_file_as_string("res://adopted.json")).copies


func art_of(copy):
	return load("res://" + (copy.separated if copy.separated else copy.sprite))


func set_of(copy):
	return load("res://palettes/%s.tres" % copy["set"])


func swapped(copy, art, look):
	var swapper = PaletteSwapper.new()
	swapper.palette_set = set_of(copy)
	swapper.look = look
	var node = sprite(art)
	node.add_child(swapper)
	return node


func test_a_swapper_a_crowd_and_a_bake_each_draw_every_copy():
	check(not copies.is_empty(), "nothing was adopted")
	for copy in copies:
		var art = art_of(copy)
		var look = {all = copy.palette}
		var expected = await draw(sprite(load("res://" + copy.path)), art.get_size())
		var crowd = PaletteCrowd.new()
		crowd.texture = art
		crowd.palette_set = set_of(copy)
		crowd.add_member(look, (art.get_size() / 2).floor())
		for node in [swapped(copy, art, look), crowd, sprite(set_of(copy).bake(art, look))]:
			check_pixels(await draw(node, art.get_size()), expected, copy.path)


func test_a_picked_color_is_shaded_from_the_true_colors():
	var copy = copies.filter(func(own): return own["set"] == "ranger")[0]
	var look = {part_1 = "#30a030", all = "blond"}
	var nodes = [swapped(copy, art_of(copy), look), sprite(load("res://picked.png"))]
	await check_alike(nodes, art_of(copy).get_size())


func test_the_art_as_drawn_gets_a_warning():
	var copy = copies.filter(func(own): return own["set"] == "ranger")[0]
	expect_message("ranger.png is not separated")
	var node = swapped(copy, load("res://" + copy.sprite), {all = "blond"})
	await capture(stage(node, Vector2i(4, 4)))
	check("res://separated/ranger" in node.get_child(0)._get_configuration_warnings()[0], "advice")
	node.texture = art_of(copy)
	check_equal(node.get_child(0)._get_configuration_warnings(), PackedStringArray())
