extends "../support/level_suite.gd"
## Swappers that show the same colors share their work, and nobody can tell.


func add_three() -> Array:
	return range(3).map(func(y): return add_swapped({hair = "red"}, y))


func check_lines(lines):
	for y in lines.size():
		await check_line(y, lines[y])


func test_a_draw_call_for_each_look_at_any_time_of_day():
	for number in 120:
		add_swapped({hair = number / 40}, number / 10)
	for time in [0.5, 0.0]:
		daylight.time_of_day = time
		await capture(viewport)
		check_equal(draw_calls(viewport), 3, "the number of draw calls")
	await check_line(5, preset("night", SKIN + RED))


func test_an_effect_on_one_leaves_the_others_and_then_it_shares_again():
	var swappers = add_three()
	swappers[0].flash(Color.BLUE)
	swappers[1].blend_to({hair = "green"}, 1.0)
	swappers[1].advance(0.5)
	await check_lines([["00f", "00f"], SKIN + ["383008", "686028", "a8a068"], SKIN + RED])
	swappers[1].blend_to({hair = 1}, 1.0)
	level.propagate_call("advance", [1.0])
	await check_lines([SKIN + RED, SKIN + RED, SKIN + RED])
	check_equal(draw_calls(viewport), 1, "the number of draw calls")


func test_those_with_one_material_of_the_games_share_a_draw_call():
	var material = shader_material(compile("shader_type canvas_item; void vertex() {}"))
	for swapper in add_three():
		swapper.get_parent().material = material
	await check_lines([SKIN + RED, SKIN + RED, SKIN + RED])
	check_equal(draw_calls(viewport), 1, "the number of draw calls")


func test_the_drawing_options_are_not_mixed_up():
	var swappers = add_three()
	swappers[1].stepped_light = true
	swappers[2].sharp_bilinear = true
	var darkness = CanvasModulate.new()
	darkness.color = Color.BLACK
	level.add_child(darkness)
	await check_lines([["000", "000"], [RED[0], RED[0]], ["000", "000"]])
	daylight.time_of_day = 0.0
	await check_line(1, preset("night", [RED[0], RED[0]]))
	swappers[1].get_parent().material = CanvasItemMaterial.new()
	await check_line(1, preset("night", [RED[0], RED[0]]), 0, "with a material")


func test_cycles_that_are_out_of_step_stay_so():
	palette_set.add_cycle("hair", 1.0)
	var swappers = add_three()
	swappers[0].advance(1.0)
	swappers[1].advance(3.0)
	await check_lines([SKIN + [RED[2], RED[0], RED[1]], SKIN + RED, SKIN + RED])
	check_equal(draw_calls(viewport), 2, "the number of draw calls")


func test_nothing_is_left_when_the_last_one_goes():
	var counts = []
	for turn in 3:
		var swappers = range(20).map(func(n): return add_swapped({hair = Color8(n, turn, 0)}, 0))
		await capture(viewport)
		for swapper in swappers:
			swapper.get_parent().free()
		await capture(viewport)
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	check_equal(counts[2], counts[1], "the number of objects")
