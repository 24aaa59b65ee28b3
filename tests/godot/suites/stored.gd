extends "../support/suite.gd"
## What a scene in each format drew and dealt when it was saved. See the READMEs in tests/stored.
## This also runs from exported packs, so what it expects is read from the repository.

const FOLDERS = {v1 = "res://first_release/", v2 = "res://second_release/"}


func recorded(format, file) -> String:
	return OS.get_environment("REPOSITORY").path_join("tests/stored/%s/godot/%s" % [format, file])


func picture(format, file) -> Image:
	var image = Image.load_from_file(recorded(format, file))
	image.convert(Image.FORMAT_RGBA8)
	return image


## Each set is first replaced by what `copy` makes of it.
func check_levels(copy: Callable):
	for format in FOLDERS:
		var level = load(FOLDERS[format] + "level.tscn").instantiate()
		level.process_mode = Node.PROCESS_MODE_DISABLED
		for node in level.find_children("*"):
			if "palette_set" in node and node.palette_set != null:
				node.palette_set = copy.call(node.palette_set)
		if level.has_node("Space"):
			level.get_node("Space").free()
		var crowd = level.get_node("Crowd")
		var dealer = PaletteDealer.new(crowd.palette_set, 7)
		for member in 8:
			crowd.add_member(dealer.deal(), Vector2(16 * member, 0))
			crowd.set_member_animation(member, member, member)
		var expected = picture(format, "level.png")
		var viewport = stage(level, expected.get_size())
		level.propagate_call("advance", [0.4])
		check_pixels(await capture(viewport), expected, format)
		viewport.queue_free()


func test_the_scenes_draw_the_same():
	await check_levels(func(palette_set): return palette_set)


func test_duplicated_sets_draw_the_same():
	await check_levels(func(palette_set): return palette_set.duplicate())


func test_sets_that_are_saved_again_draw_the_same():
	for path in ["user://again.tres", "user://again.res"]:
		await check_levels(
			func(palette_set):
				ResourceSaver.save(palette_set, path)
				return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		)


func test_a_daylight_still_leaves_alone_what_is_beside_its_level():
	var level = load(FOLDERS.v2 + "level.tscn").instantiate()
	var art = Art.paint(Vector2i(4, 4), func(_x, _y): return Color.ORANGE)
	var viewport = stage(level, art.get_size())
	viewport.add_child(sprite(art))
	check_pixels(await capture(viewport), art, "as it was saved")
	level.get_node("Evening/PaletteDaylight").whole_canvas = true
	check((await capture(viewport)).get_data() != art.get_data(), "the evening has not reached it")


## Two of the renderers shift the colors of any Sprite3D, so both sides are drawn as one.
func test_the_sprite_3d_draws_the_same():
	var level = load(FOLDERS.v1 + "level.tscn").instantiate()
	var spaces = [level.get_node("Space"), level.get_node("Space").duplicate()]
	spaces[0].owner = null
	level.remove_child(spaces[0])
	level.free()
	var plain = spaces[1].get_node("Sprite3D")
	plain.get_node("PaletteSwap3D").free()
	plain.texture = Art.texture(picture("v1", "sprite_3d.png"))
	await check_alike(spaces, plain.texture.get_size())


func test_a_seed_deals_the_same():
	for format in FOLDERS:
		for deal in JSON.parse_string(
			FileAccess.get_file_as_string(recorded(format, "deals.json"))
		):
			var dealer = PaletteDealer.new(load(FOLDERS[format] + deal.set), deal.seed.to_int())
			var looks = deal.looks.map(func(_look): return dealer.deal())
			check_equal(JSON.stringify(looks), JSON.stringify(deal.looks), deal.seed)
