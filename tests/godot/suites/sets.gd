extends "../support/look_suite.gd"
## Picked colors, saved looks and sets, dealt crowds and baking.

const Oklch = preload("res://addons/palswap/internal/color/oklch.gd")


func test_a_picked_color_shades_its_ramp():
	for choice in [Color("c04080"), "#c04080"]:
		var colors = palette_set.get_colors({hair = choice})
		check_equal(colors[3].to_html(false), "c04080", "the middle shade")
		await check_shows(swapper_with({hair = choice}), SKIN + Array(colors.slice(2)))
	await check_shows(swapper_with({hair = Color(HAIR[1]), skin = Color(SKIN[1])}), SOURCES)


func test_in_version_1_any_picked_color_keeps_its_hue_and_the_shades_in_order():
	check(absf(rad_to_deg(Oklch.of(Color.RED).hue) - 29.23) < 0.01, "red's published hue")
	var grays = ["fff", "333", "bbb", "777"]
	var ramps = [grays, ["17382f", "2a7a45", "4fb84f", "9fe06a", "f2ffd9"]]
	for sources in ramps:
		palette_set = PaletteSet.new()
		palette_set.color_rules = 1
		palette_set.texture = Art.texture(Art.columns([sources, sources]))
		var order = range(sources.size())
		order.sort_custom(
			func(a, b): return Color(sources[a]).get_luminance() < Color(sources[b]).get_luminance()
		)
		for picked in Art.colors(100, 1) + [Color.BLACK, Color.WHITE, Color.BLUE, Color.YELLOW]:
			var shades = Array(palette_set.get_colors({all = picked})).map(Oklch.of)
			for place in range(1, order.size()):
				var rise = shades[order[place]].lightness - shades[order[place - 1]].lightness
				check(rise > 0.02, "%s rises by %s" % [picked.to_html(), rise])
			for shade in shades:
				if sources == grays and shade.chroma > 0.05:
					var drift = angle_difference(shade.hue, Oklch.of(picked).hue)
					check(absf(drift) < 0.07, "%s drifts by %s" % [picked.to_html(), drift])


func test_a_saved_look_survives_reordering():
	var saved = JSON.stringify(palette_set.name_look({hair = 1, skin = Color(SKIN[1])}))
	check_equal(saved, '{"hair":"red","skin":"#c08040"}')
	palette_set.texture = Art.texture(Art.columns([SOURCES, PALE + RED, SOURCES, TAN + GREEN]))
	palette_set.ramps[1].palette_names = ["red", "new", "green"]
	await check_shows(swapper_with(JSON.parse_string(saved)), SKIN + RED)


func test_a_set_is_saved_whole_with_its_version():
	palette_set.add_ramp('odd "name",\n[x]', 0, 1, ["a:b"])
	palette_set.add_cycle("hair", 3.0, PaletteCycle.Direction.BACKWARD)
	palette_set.set_color(0, 0, Color("123456"))
	ResourceSaver.save(palette_set, "user://set.tres")
	check("format_version = 2" in FileAccess.get_file_as_string("user://set.tres"), "the version")
	palette_set = load("user://set.tres")
	var swapper = swapper_with({'odd "name",\n[x]': "a:b", "hair": "red"})
	swapper.advance(1.0 / 3.0)
	await check_shows(swapper, ["123456", SKIN[1], RED[1], RED[2], RED[0]])
	expect_message("Update the add-on")
	palette_set.format_version = PaletteSet.FORMAT_VERSION + 1


func test_a_new_set_has_the_newest_rules():
	check_equal([palette_set.color_rules, palette_set.duplicate().color_rules], [2, 2])
	palette_set.color_rules = 1
	check_equal([palette_set.duplicate().color_rules, palette_set.format_version], [1, 1])


func test_a_set_says_what_is_wrong_with_it():
	check_equal(palette_set.get_problems(), PackedStringArray())
	for arguments in [["hair", 0, 1], ["all", 0, 1], ["hat", -1, 1]]:
		expect_message(arguments[0])
		check_equal(palette_set.callv("add_ramp", arguments), null)
	expect_message("no row 5")
	palette_set.set_color(5, 0, Color.RED)
	palette_set.add_ramp("hat", 4, 9)
	palette_set.ramps.append(null)
	palette_set.add_cycle("water", 1.0)
	var problems = " ".join(palette_set.get_problems())
	check('"hat" runs past' in problems and 'no ramp "water"' in problems, problems)


func sparse_set(counts):
	var made = PaletteSet.new()
	var colors = Art.colors(counts.size(), 1)
	var cell = func(x, y):
		return colors[y] if x == 0 else Color8(x, y, 0, 255 * int(x <= counts[y]))
	made.texture = Art.texture(Art.paint(Vector2i(counts.max() + 1, counts.size()), cell))
	for row in counts.size():
		made.add_ramp(str(row), row, 1)
	return made


func deal(dealer, count):
	return range(count).map(func(_number): return dealer.deal())


func distinct(looks):
	var seen = {}
	for look in looks:
		seen[look] = true
	return seen.size()


func test_no_look_repeats_until_all_are_used():
	for counts in [[9, 20, 75], [7], [2, 2, 2, 2], [1, 5], [6, 4]]:
		var dealer = PaletteDealer.new(sparse_set(counts), counts.size())
		var total = counts.reduce(func(product, count): return product * count)
		check_equal(dealer.get_look_count(), total)
		for deck in 2:
			check_equal(distinct(deal(dealer, total)), total, str(counts))


func test_more_looks_than_an_integer_holds():
	var counts = range(12).map(func(_ramp): return 200)
	var looks = deal(PaletteDealer.new(sparse_set(counts), -5), 200)
	check_equal(distinct(looks), 200)
	check(distinct(looks.map(func(look): return look["11"])) > 100, "the last ramp varies too")


func test_a_seed_gives_one_crowd():
	var crowd = func(random_seed): return deal(PaletteDealer.new(palette_set, random_seed), 6)
	var letters = crowd.call(7).map(func(look): return look.skin[0] + look.hair[0])
	# Games save the seed and not the crowd, so this order must never change.
	check_equal(" ".join(letters), "pb tb tg tr pg pr")
	check(crowd.call(7) != crowd.call(8), "another seed gives another crowd")
	var look = crowd.call(7)[letters.find("pr")]
	await check_shows(swapper_with(look), PALE + RED)


func test_palettes_that_look_alike_are_dealt_once():
	palette_set.texture = Art.texture(Art.columns([SOURCES, TAN + RED, TAN + GREEN, PALE + RED]))
	check_equal(PaletteDealer.new(palette_set).get_look_count(), 2)
	check_equal(PaletteDealer.new(palette_set, 0, ["hair"]).deal().keys(), ["hair"])


func test_baking_agrees_with_the_command():
	var drawn = Art.using(SOURCES + [OUTLINE], Vector2i(9, 7), [255, 128, 1])
	var texture = Art.columns([SOURCES, ["11111180", NONE] + RED])
	palette_set.texture = Art.texture(texture)
	for use_alpha in [false, true]:
		var result = palette_set.bake(Art.texture(drawn), {all = 0}, use_alpha)
		var expected = baked(drawn, texture, {palette_alpha = use_alpha})
		await check_alike(
			[sprite(result, CanvasItemMaterial.new()), sprite(expected)], drawn.get_size()
		)
