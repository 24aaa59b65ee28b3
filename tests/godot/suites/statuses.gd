extends "../support/look_suite.gd"
## Status effects, with time stepped by hand.

const LOOK = TAN + GREEN

var swapper = swapper_with({skin = "tan", hair = "green"})


func check_about(colors, what = ""):
	check_near(await capture(swapper.get_viewport()), colors + [OUTLINE], 1, what)


func test_a_preset_fades_in_lasts_and_fades_out():
	var expired = []
	swapper.status_expired.connect(expired.append)
	swapper.add_status("poison", 3.0, null, 1.0)
	var poisoned = preset("poison", LOOK)
	await check_shows(swapper, LOOK)
	swapper.advance(0.5)
	await check_about(mix(LOOK, poisoned, 0.5))
	swapper.advance(2.0)
	await check_shows(swapper, poisoned)
	check_equal([swapper.has_status("poison"), expired], [true, []])
	swapper.advance(1.25)
	check_equal([swapper.has_status("poison"), expired], [false, ["poison"]])
	await check_about(mix(LOOK, poisoned, 0.25))
	swapper.advance(0.25)
	await check_shows(swapper, LOOK)
	check(not swapper.is_processing(), "it is still busy")


func test_a_sets_own_palette_comes_before_the_preset():
	palette_set.palette_names = ["", "poison"]
	swapper.look = {}
	swapper.add_status("sick", INF, "poison", 0.0)
	await check_shows(swapper, PALE + RED)
	check(not swapper.is_processing(), "a steady status needs no work")


func test_a_color_or_a_look():
	var shaded = Array(palette_set.get_colors({all = Color.CYAN}))
	swapper.add_status("shield", INF, "#00ffff", 0.0)
	await check_shows(swapper, shaded)
	swapper.add_status("shield", INF, Color(Color.CYAN, 0.25), 0.0)
	await check_about(mix(LOOK, shaded, 0.25))
	swapper.remove_status("shield")
	swapper.add_status("angry", INF, {hair = "red"}, 0.0)
	await check_shows(swapper, TAN + RED)
	swapper.add_status("gold", INF, null, 0.0)
	await check_about(preset("gold", TAN) + mix(RED, preset("gold", GREEN), 0.5))


func test_a_pulse_outlasts_renewing():
	var frozen = preset("frozen", LOOK)
	for weight in [0.625, 0.25, 0.625, 1.0]:
		swapper.add_status("frozen", 0.2, null, 0.0, 2.0)
		swapper.advance(0.125)
		await check_about(mix(LOOK, frozen, weight), str(weight))


func test_any_order_shows_the_same_and_ends_on_the_look():
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var effects = {poison = null, frozen = null, shield = Color.CYAN, angry = {hair = "red"}}
	var pictures = {}
	for turn in 6:
		for status in range(10).map(func(_n): return effects.keys()[random.randi() % 4]):
			swapper.add_status(status, random.randf(), effects[status], random.randf())
			swapper.advance(random.randf() * 0.3)
			swapper.remove_status(effects.keys()[random.randi() % 4])
		var order = effects.keys()
		for place in 4:
			var status = order.pop_at(random.randi() % order.size())
			swapper.add_status(status, INF, effects[status])
		swapper.advance(1.0)
		pictures[(await capture(swapper.get_viewport())).get_data()] = true
		for status in effects:
			swapper.remove_status(status)
			swapper.advance(random.randf() * 0.2)
		swapper.advance(0.2)
		await check_shows(swapper, LOOK)
	check_equal(pictures.size(), 1, "the number of different pictures")


func test_edges_follow():
	use_smooth_set()
	swapper = swapper_with({})
	swapper.add_status("burning")
	for seconds in [0.1, 0.1]:
		swapper.advance(seconds)
		await check_edges(swapper.get_viewport())


func test_an_unknown_name_lists_the_known_ones():
	expect_message('no palette or preset "posion". Those are: dawn, dusk, night')
	swapper.add_status("posion", INF, null, 0.0)
	expect_message('no ramp "hat"')
	swapper.add_status("odd", NAN, {hat = 0}, NAN, NAN)
	swapper.advance(1.0)
	await check_shows(swapper, LOOK)


func test_a_status_that_came_before_the_set_is_checked_against_it():
	palette_set = null
	swapper = swapper_with({})
	for status in ["posion", "stone"]:
		expect_message("A status shows only once this has a Palette Set")
		swapper.add_status(status, INF, null, 0.0)
	expect_message('no palette or preset "posion"')
	swapper.palette_set = new_set()
	await check_shows(swapper, preset("stone", SOURCES))
	check(not swapper.has_status("posion"), "the wrong status is present")
