extends "../support/level_suite.gd"
## A swapper that is shown by a troupe behaves as one that is solo.

const LOOKS = [{hair = "red"}, {hair = "green", skin = "tan"}, {hair = "black"}, {}]
const WHITE = "shader_type canvas_item; void fragment() { COLOR.rgb = vec3(1.0); }"

var white = compile(WHITE)
var other_texture = Art.texture(Art.columns([SOURCES, PALE + GREEN]))
var other_set = new_set()


## Out of sight, it makes the next swapper with its look the second.
func add_first(look, use_alpha = false, its_set = palette_set):
	var swapper = add_swapped(look, -10)
	swapper.palette_set = its_set
	swapper.palette_alpha = use_alpha
	swapper.advance(0.0)


func add_member(look, y) -> PaletteSwapper:
	add_first(look)
	var swapper = add_swapped(look, y)
	check(swapper._troupe != null, "it is not in a troupe")
	return swapper


## What a game may do to a swapper, to its sprite, or to the sprite that may borrow its material.
func deeds(look) -> Dictionary:
	return {
		look = func(swapper, _sprite, _borrower): swapper.look = look,
		entry = func(swapper, _sprite, _borrower): swapper.look["hair"] = "red",
		alpha = func(swapper, _sprite, _borrower): swapper.palette_alpha = true,
		other_set = func(swapper, _sprite, _borrower): swapper.palette_set = other_set,
		no_set = func(swapper, _sprite, _borrower): swapper.palette_set = null,
		blend = func(swapper, _sprite, _borrower): swapper.blend = 0.5,
		day = func(swapper, _sprite, _borrower): swapper.day_palettes = ["dusk"],
		stepped = func(swapper, _sprite, _borrower): swapper.stepped_light = true,
		fade = func(swapper, _sprite, _borrower): swapper.blend_to(look, 1.0),
		advance = func(swapper, _sprite, _borrower): swapper.advance(0.25),
		lend = func(_swapper, sprite, borrower): borrower.material = sprite.material,
		clear = func(_swapper, sprite, _borrower): sprite.material = null,
		list = func(_swapper, sprite, _borrower): _list_properties(sprite.material),
		stow = func(_swapper, sprite, borrower): _stow(sprite, borrower),
		move = func(swapper, _sprite, borrower): swapper.reparent(borrower),
		leave = func(_swapper, sprite, _borrower): _leave_and_return(sprite),
	}


## As saving it does.
func _list_properties(material):
	if material != null:
		material.get_property_list()


func _stow(sprite, borrower):
	borrower.set_meta("stowed", [sprite.material, sprite.material])
	sprite.material = null


func _leave_and_return(sprite):
	level.remove_child(sprite)
	level.add_child(sprite)


func test_a_member_and_a_soloist_draw_alike_whatever_is_done():
	other_set.set_color(2, 1, Color.YELLOW)
	for look in LOOKS:
		for use_alpha in [false, true]:
			add_first(look, use_alpha)
			add_first(look, use_alpha, other_set)
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var names = deeds({}).keys()
	var steps_in_a_troupe = 0
	for turn in 3 * names.size():
		var pair = [add_member(LOOKS[0], 0), add_swapped(LOOKS[0], 2)]
		pair[1].advance(0.0)
		var sprites = pair.map(func(swapper): return swapper.get_parent())
		var borrowers = [add(sprite(art), 1), add(sprite(art), 3)]
		var done = []
		for step in 4:
			await capture(viewport)
			# Most deeds end a membership, so those that do not come more often.
			var kinds = names.size() if random.randf() < 0.5 else 4
			done.append(names[turn % names.size() if step == 1 else random.randi() % kinds])
			var deed = deeds(LOOKS[random.randi() % LOOKS.size()])[done[-1]]
			if random.randf() < 0.25:
				palette_set.set_color(3, 1, Color.hex(random.randi() | 0xff))
			for side in 2:
				deed.call(pair[side], sprites[side], borrowers[side])
			daylight.time_of_day = [0.5, 0.0, 0.7][random.randi() % 3]
			var picture = await capture(viewport)
			var halves = [0, 2].map(func(y): return picture.get_region(Rect2i(0, y, 6, 2)))
			check_pixels(halves[0], halves[1], str(done))
			steps_in_a_troupe += int(pair[0]._troupe != null)
		for node in sprites + borrowers:
			node.free()
	check(steps_in_a_troupe > 30, "only %d steps were in a troupe" % steps_in_a_troupe)


func test_members_stay_through_the_day_and_changes_of_look_and_set():
	add_first({hair = "green"})
	var swappers = range(3).map(func(y): return add_member({hair = "red"}, y))
	daylight.time_of_day = 0.0
	swappers[1].look = {hair = "green"}
	await check_line(0, preset("night", SKIN + RED))
	await check_line(1, preset("night", SKIN + GREEN))
	daylight.time_of_day = 0.5
	palette_set.set_color(2, 1, Color.YELLOW)
	await check_line(2, SKIN + ["ff0", RED[1], RED[2], OUTLINE])
	check(swappers[2]._troupe != null, "it has gone solo")
	check(not swappers[2].is_processing(), "it is processing")
	check(not swappers[2].has_status("poison"), "it is poisoned")


func test_an_effect_keeps_the_material_and_leaves_the_others():
	var swappers = range(3).map(func(y): return add_member({hair = "red"}, y))
	var id = swappers[0].get_parent().material.get_instance_id()
	swappers[0].flash(Color.BLUE)
	swappers[1].add_status("frozen", INF, null, 0.0)
	await check_line(0, ["00f", "00f"])
	await check_line(1, preset("frozen", SKIN + RED))
	await check_line(2, SKIN + RED)
	check_equal(swappers[0].get_parent().material.get_instance_id(), id, "the material")


func test_what_a_script_sets_on_the_material_is_kept():
	var swappers = range(4).map(func(y): return add_member({hair = "red"}, y))
	await capture(viewport)
	swappers[0].get_parent().material.set_shader_parameter("palette_index", -1)
	swappers[1].get_parent().material.set_shader_parameter("palette_texture", other_texture)
	swappers[2].get_parent().material.shader = white
	for y in 4:
		await check_line(y, [SOURCES, PALE + GREEN, ["fff", "fff"], SKIN + RED][y])


func test_a_lent_material_is_right_before_that_is_noticed():
	daylight.time_of_day = 0.0
	var swapper = add_member({hair = "red"}, 0)
	var borrower = add(sprite(art), 1)
	borrower.add_to_group(PaletteDaylight.LIT_GROUP)
	await capture(viewport)
	borrower.material = swapper.get_parent().material
	RenderingServer.force_draw()
	var picture = viewport.get_texture().get_image()
	check(swapper._troupe != null, "it was noticed")
	check_pixels(picture.get_region(Rect2i(0, 1, 6, 1)), picture.get_region(Rect2i(0, 0, 6, 1)))
	await check_line(1, preset("night", SKIN + RED))
	check(swapper._troupe == null, "the borrower is left to scan the colors")


func test_a_material_that_is_put_away_for_a_while_still_works():
	var sprite = add_member({hair = "red"}, 0).get_parent()
	await capture(viewport)
	var holders = [sprite.material, sprite.material]
	sprite.material = shader_material(white)
	await check_line(0, ["fff", "fff"])
	sprite.material = holders[0]
	await check_line(0, SKIN + RED)


func test_saving_a_material_leaves_hidden_pixels_hidden():
	add_first({hair = "black"}, true)
	var swapper = add_member({hair = "black"}, 0)
	swapper.palette_alpha = true
	await capture(viewport)
	check(swapper._troupe != null, "it has gone solo")
	_list_properties(swapper.get_parent().material)
	await check_line(0, SKIN + ["000", NONE, "404040"])


func test_one_from_a_pool_is_watched_once():
	var watch = load(addon + "internal/touch_watch.gd")
	var swapper = add_member({hair = "red"}, 0)
	var sprite = swapper.get_parent()
	var checks_before = watch._checks.size()
	for turn in 3:
		sprite.remove_child(swapper)
		swapper.request_ready()
		sprite.add_child(swapper)
	check_equal(watch._checks.size(), checks_before, "the number of checks")
	await check_line(0, SKIN + RED)


func test_one_that_is_given_another_script_leaves_the_rest_working():
	var swappers = range(2).map(func(y): return add_member({hair = "red"}, y))
	await capture(viewport)
	var subclass = GDScript.new()
	subclass.source_code = "extends PaletteSwapper"
	subclass.reload()
	swappers[0].set_script(subclass)
	swappers[0].get_parent().free()
	palette_set.set_color(2, 1, Color.YELLOW)
	await check_line(1, SKIN + ["ff0", RED[1], RED[2]])


func test_the_sprite_is_given_back():
	var swappers = range(2).map(func(y): return add_member({hair = "red"}, y))
	var sprites = swappers.map(func(swapper): return swapper.get_parent())
	var other = shader_material(white)
	sprites[1].material = other
	for swapper in swappers:
		swapper.free()
	await check_line(0, SOURCES)
	await check_line(1, ["fff", "fff"])
	check_equal(sprites[0].material, null, "the first material")
	check_equal(sprites[1].material, other, "the second material")


func test_each_swapper_reports_its_wrong_name():
	for y in 3:
		expect_message('no ramp "hat"')
		add_swapped({hat = 0, hair = "red"}, y)
	await check_line(2, SKIN + RED)
