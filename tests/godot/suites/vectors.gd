extends "../support/suite.gd"
## The cases that tests/library/vectors.rs holds the library to as well.

const Draft = preload("res://addons/palswap/editor/model/draft.gd")
const ImportSettings = preload("res://addons/palswap/editor/model/import_settings.gd")
const Layout = preload("res://addons/palswap/internal/set/layout.gd")
const Presets = preload("res://addons/palswap/internal/color/presets.gd")
const Recoloring = preload("res://addons/palswap/editor/model/recoloring.gd")
const RowEdits = preload("res://addons/palswap/editor/model/row_edits.gd")
const Shading = preload("res://addons/palswap/internal/color/shading.gd")
const ShadingV2 = preload("res://addons/palswap/internal/color/shading_v2.gd")
const Vectors = preload("../support/vectors.gd")


func cases(rule) -> Array:
	return Vectors.read(rule).cases


func picture(text) -> Image:
	return Vectors.picture(text)


func visible_colors(image: Image) -> PackedInt32Array:
	var pixels = Array(image.get_data().to_int32_array())
	return pixels.filter(func(pixel): return pixel >> 24 != 0).map(func(p): return p & Draft.RGB)


## JSON has one kind of number.
func check_json(actual, expected, what):
	check_equal(JSON.parse_string(JSON.stringify(actual)), expected, what)


func test_pixels_are_swapped():
	for case in cases("swap"):
		var material = swap_material(picture(case.texture), case.index)
		material.palette_offset_v = case.offset
		material.palette_flip_v = case.flip
		material.palette_alpha = case.alpha
		var art = picture(case.art)
		var nodes = [sprite(art, material), sprite(picture(case.expected))]
		await check_alike(nodes, art.get_size(), false, case)


func test_new_colors_are_appended_in_ramps():
	for case in cases("append"):
		var draft = Draft.of(picture(case.texture))
		RowEdits.add_colors(draft, visible_colors(picture(case.art)))
		check_pixels(draft.to_image(), picture(case.expected), case.art)


func test_swatches_are_read_as_cells():
	for case in cases("read"):
		var found = [Draft.of(picture(case.image)).to_image(), picture(case.expected)]
		check_equal(found[0].get_size(), found[1].get_size(), case.image)
		check_equal(visible_colors(found[0]), visible_colors(found[1]), case.image)


func test_the_art_tells_the_layout():
	for case in cases("layout"):
		var layout = Layout.of(picture(case.texture), Layout.colors_in(picture(case.art)))
		check_equal(layout, Layout.Kind[case.expected.to_upper()], case)


func test_the_commonest_replacement_is_learned():
	for case in cases("learn"):
		var recoloring = Recoloring.new(picture(case.art), picture(case.copy))
		var swapped = Array(visible_colors(picture(case.art))).map(
			func(c): return recoloring.pairs[c]
		)
		check_equal(swapped, Array(visible_colors(picture(case.expected))), case.copy)
		check_equal(recoloring.wrong_pixels, case.wrong, case.copy)


func test_the_worst_harm_of_importing_is_named():
	var path = "user://art.png"
	for case in cases("import"):
		var settings: Dictionary[String, Variant] = {}
		for key in case.params:
			settings[key] = case.params[key] if case.params[key] is bool else int(case.params[key])
		DirAccess.remove_absolute(path + ".import")
		ImportSettings.write(path, settings)
		var is_faint = Vectors.colors(case.art).any(func(color): return color.a8 in range(1, 20))
		check_equal(ImportSettings.harm(path, picture(case.art), is_faint), case.expected, case)
		ImportSettings.write(path, ImportSettings.EXACT)
		check_equal(ImportSettings.harm(path, picture(case.art), is_faint), "", case)


func test_ramps_are_grown():
	for case in cases("grow"):
		var rule = Shading if case.rules == 1 else ShadingV2
		var grown = rule.grow(Vectors.colors(case.sources), Color(case.picked))
		check_equal(Vectors.text_of(grown), case.expected, case)


func test_presets_change_colors():
	check_equal(cases("presets").map(func(case): return case.preset), Array(Presets.NAMES))
	for case in cases("presets"):
		var changed = Vectors.colors(case.colors).map(func(c): return Presets.apply(case.preset, c))
		check_equal(Vectors.text_of(changed), case.expected, case.preset)


func test_looks_become_colors():
	for case in cases("looks"):
		if case.expected == null:
			expect_message("palswap: ")
		var colors = Vectors.set_called(case["set"]).get_colors(case.look, case.alpha)
		if case.expected != null:
			check_equal(Vectors.text_of(colors), case.expected, case)


func test_ramps_offer_choices():
	for case in cases("choices"):
		check_json(Vectors.set_called(case["set"]).get_choices(case.ramp), case.expected, case)


func test_effects_stack():
	for case in cases("effects"):
		var swapper = PaletteSwapper.new()
		swapper.process_mode = Node.PROCESS_MODE_DISABLED
		swapper.palette_set = Vectors.set_called(case["set"])
		swapper.look = case.look
		swapper.blend_look = case.blend_look
		swapper.blend = case.blend
		swapper.day_palettes = case.day
		swapper.time_of_day = case.time
		var art = Art.strip(Array(swapper.palette_set.get_colors({})))
		var node = sprite(art)
		node.add_child(swapper)
		var viewport = stage(node, art.get_size())
		swapper.advance(case.seconds)
		await check_stage(viewport, picture(case.expected), case)
		viewport.queue_free()


## A viewport that shows each row of a set in a look, and the swapper, which time passes by.
func stage_rows(case) -> Array:
	var swapper = PaletteSwapper.new()
	swapper.palette_set = Vectors.set_called(case["set"])
	swapper.look = case.look
	var art = Art.strip(Array(swapper.palette_set.get_colors({})))
	var level = Node2D.new()
	level.process_mode = Node.PROCESS_MODE_DISABLED
	level.add_child(sprite(art))
	level.get_child(0).add_child(swapper)
	if case.has("time"):
		var daylight = PaletteDaylight.new()
		daylight.time_of_day = case.time
		daylight.lit_colors = case.lit
		if case.day != null:
			daylight.day_palettes = case.day
		level.add_child(daylight)
	return [stage(level, art.get_size()), swapper]


func test_statuses_fade_pulse_and_mix():
	for case in cases("statuses"):
		var staged = stage_rows(case)
		staged[1].cycling = false
		for step in case.steps:
			for it in step.get("add", []):
				var timing = [it.get("seconds", INF), it.get("fade", 0.2), it.get("pulses", 0)]
				staged[1].add_status(it.name, timing[0], it.get("effect"), timing[1], timing[2])
			for it in step.get("remove", []):
				staged[1].remove_status(it.name)
			staged[1].advance(step.seconds)
		await check_stage(staged[0], picture(case.expected), case)
		staged[0].queue_free()


func test_daylight_comes_before_cycles_and_flashes():
	for case in cases("daylight"):
		var staged = stage_rows(case)
		staged[1].flash_palettes([case.flash], 60.0)
		staged[1].advance(case.seconds)
		await check_stage(staged[0], picture(case.expected), case)
		staged[0].queue_free()


func test_the_villager_is_drawn():
	for case in cases("villager"):
		var swapper = PaletteSwapper.new()
		swapper.palette_set = load(addon + "example/village/villager.tres")
		swapper.look = case.look
		var baked = Image.load_from_file(Vectors.path_of(case.expected))
		var nodes = [sprite(load(addon + "example/village/villager.png")), sprite(baked)]
		nodes[0].add_child(swapper)
		await check_alike(nodes, baked.get_size(), false, case.look)


func test_looks_are_dealt():
	for case in cases("dealing"):
		var dealer = PaletteDealer.new(Vectors.set_called(case["set"]), int(case.seed), case.ramps)
		dealer.dealt = case.dealt
		check_equal(dealer.get_look_count(), case.count, case)
		check_json(case.expected.map(func(_look): return dealer.deal()), case.expected, case)
