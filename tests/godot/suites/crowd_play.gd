extends "../support/level_suite.gd"
## A PaletteCrowd as a game's enemies.


func flat(color, size = Vector2i(6, 4)) -> Texture2D:
	return Art.texture(Art.paint(size, func(_x, _y): return Color(color)))


func test_members_keep_their_numbers_as_others_go():
	for sorted in [false, true]:
		var crowd = add_crowd()
		crowd.y_sort_enabled = sorted
		crowd.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
		crowd.position.x = 0.3
		for y in 3:
			crowd.add_member({hair = y}, Vector2(0, y))
		crowd.set_member_flip_h(0, true)
		crowd.set_member_modulate(0, Color.BLUE)
		crowd.flash_member(0)
		await capture(viewport)
		crowd.remove_member(0)
		await check_line(0, [NONE, NONE])
		check_equal(crowd.add_member({skin = "pale"}, Vector2(0, 3)), 3, "the new number")
		check_equal(crowd.get_members(), PackedInt32Array([1, 2, 3]), "the members")
		check_equal([crowd.has_member(0), crowd.has_member(1)], [false, true])
		crowd.set_member_positions([Vector2(0, 4), Vector2(0, 5), Vector2(0, 6)])
		crowd.advance(1.0)
		check_equal(crowd.get_member_position(3), Vector2(0, 6), "the position")
		await check_line(4, SKIN + RED)
		await check_line(6, PALE + HAIR)
		expect_message("no member 0")
		crowd.flash_member(0)
		expect_message("3 members, but was given 1")
		crowd.set_member_positions([Vector2.ZERO])
		crowd.free()


func test_a_member_shows_every_effect_as_a_swapper_does():
	palette_set.add_cycle("hair", 4.0)
	var crowd = add_crowd()
	crowd.cycling = true
	var swapper = add_swapped({hair = "green"}, 1)
	var member = crowd.add_member({hair = "green"}, Vector2.ZERO)
	crowd.add_member({hair = "green"}, Vector2(0, 2))
	add_swapped({hair = "green"}, 3)
	var expired = []
	crowd.member_status_expired.connect(func(who, status): expired.append([who, status]))
	var seen = {}
	for call in [
		["blend_to", "blend_member_to", [{skin = "pale"}, 0.5]],
		["add_status", "add_member_status", ["poison", 0.5]],
		["add_status", "add_member_status", ["shield", INF, Color.CYAN, 0.3, 1.0]],
		["flash", "flash_member", [Color("ff8000"), 0.3]],
		["remove_status", "remove_member_status", ["shield"]],
	]:
		swapper.callv(call[0], call[2])
		crowd.callv(call[1], [member] + call[2])
		for step in 2:
			viewport.use_hdr_2d = step == 1
			daylight.time_of_day += 0.04
			level.propagate_call("advance", [0.17])
			var picture = await capture(viewport)
			var lines = range(4).map(func(y): return picture.get_region(Rect2i(0, y, 6, 1)))
			for y in [0, 2]:
				var colors = range(6).map(func(x): return lines[y + 1].get_pixel(x, 0))
				check_near(lines[y], colors, step, "%s, line %d" % [call, y])
			seen[lines[0].get_data()] = true
	check(seen.size() >= 9, "only %d pictures differ" % seen.size())
	check_equal(expired, [[member, "poison"]], "what expired")
	check(not crowd.has_member_status(member, "shield"), "the shield is on")


func test_a_member_may_be_removed_when_its_status_expires():
	var crowd = add_crowd()
	crowd.member_status_expired.connect(func(_member, _status): crowd.clear())
	for y in 2:
		crowd.add_member_status(crowd.add_member({}, Vector2(0, y)), "poison", 1.0)
	crowd.advance(1.0)
	await check_line(0, [NONE, NONE])


func test_edges_follow_a_status():
	use_smooth_set()
	var crowd = add_crowd()
	crowd.add_member_status(crowd.add_member({}, Vector2.ZERO), "burning")
	crowd.advance(0.1)
	await check_edges(viewport)


func test_members_sort_among_themselves_and_with_other_nodes():
	level.y_sort_enabled = true
	var tree = add(sprite(flat("fff")), 5)
	tree.offset.y = -4
	var crowd = add_crowd()
	crowd.texture = flat(HAIR[0])
	crowd.offset.y = -2
	crowd.y_sort_enabled = true
	crowd.add_member({hair = "red"}, Vector2(0, 6))
	crowd.add_member({hair = "green"}, Vector2(0, 4))
	for y in 3:
		await check_line(y, [[GREEN[0], "fff", RED[0]][y]])
	crowd.set_member_position(1, Vector2(0, 7))
	for y in [1, 2, 3]:
		await check_line(y, [[NONE, "fff", RED[0], GREEN[0]][y]])
	crowd.y_sort_enabled = false
	crowd.set_member_position(1, Vector2(0, 5))
	await check_line(2, ["fff"], 0, "unsorted, behind the tree")
	tree.hide()
	await check_line(2, [GREEN[0]], 0, "unsorted, in the order of adding")


func test_self_modulate_tints_the_members_sorted_or_not():
	var crowd = add_crowd()
	crowd.add_member({hair = "red"}, Vector2.ZERO)
	for case in [[false, Color.RED], [true, Color.RED], [true, Color.CYAN]]:
		crowd.y_sort_enabled = case[0]
		crowd.self_modulate = case[1]
		crowd.advance(0.0)
		await check_line(0, (SKIN + RED).map(func(color): return Color(color) * case[1]))


func test_ten_thousand_sorted_members_in_one_draw_call():
	viewport.size = Vector2i(100, 100)
	var crowd = add_crowd()
	crowd.texture = flat(HAIR[0], Vector2i.ONE)
	crowd.offset = Vector2.ZERO
	crowd.y_sort_enabled = true
	for number in 10000:
		crowd.add_member({hair = number % 3}, Vector2(number / 100, number % 100))
	crowd.set_member_modulate(0, Color.BLACK)
	var color_at = func(x, y): return Color(PALETTES[(x * 100 + y) % 3][2] if x + y else "000")
	await check_stage(viewport, Art.paint(viewport.size, color_at))
	check_equal(draw_calls(viewport), 1, "the number of draw calls")


func test_a_member_starts_in_sight_and_goes_on_with_what_it_is_told_again():
	var frames = SpriteFrames.new()
	frames.add_animation("swing")
	frames.set_animation_loop("swing", false)
	frames.set_animation_speed("swing", 1.0)
	for color in RED:
		frames.add_frame("swing", flat(color, Vector2i(2, 2)))
	var crowd = add_crowd()
	crowd.sprite_frames = frames
	crowd.offset = Vector2.ZERO
	var member = crowd.add_member({}, Vector2(1, 1))
	await check_line(0, [RED[0]])
	for color in [RED[1], RED[2], RED[0], RED[1]]:
		crowd.advance(1.0)
		crowd.play_member_animation(member, "swing")
		await check_line(0, [color])


func test_a_member_that_is_removed_as_one_status_ends_is_not_heard_of_again():
	var crowd = add_crowd()
	var member = crowd.add_member({}, Vector2.ZERO)
	for status in ["poison", "frozen"]:
		crowd.add_member_status(member, status, 1.0)
	var heard = []
	crowd.member_status_expired.connect(
		func(number, status):
			heard.append(status)
			crowd.remove_member(number)
	)
	crowd.advance(2.0)
	check_equal(heard, ["frozen"], "what was heard")


func test_sprite_frames_play_as_on_an_animated_sprite():
	var frames = SpriteFrames.new()
	var part = AtlasTexture.new()
	part.atlas = Art.texture(Art.using(SOURCES, Vector2i(8, 8), [255]))
	part.region = Rect2(1, 2, 2, 3)
	part.margin = Rect2(2, 1, 2, 1)
	for animation in ["walk", "die"]:
		frames.add_animation(animation)
		frames.add_frame(animation, flat(HAIR[0]))
		frames.add_frame(animation, part, 2.0)
		frames.add_frame(animation, flat(SKIN[0], Vector2i(2, 2)))
	frames.set_animation_loop("die", false)
	frames.set_animation_speed("die", 10.0)
	var crowd = add_crowd()
	crowd.sprite_frames = frames
	crowd.offset = Vector2.ZERO
	var member = crowd.add_member({}, Vector2(3, 3))
	var plain = AnimatedSprite2D.new()
	plain.sprite_frames = frames
	plain.position = Vector2(3, 3)
	var other = stage(plain, viewport.size)
	crowd.advance(0.37)
	for case in [["walk", 0.2, [0, 1, 1, 2, 0]], ["die", 0.1, [0, 1, 1, 2, 2]]]:
		crowd.y_sort_enabled = case[0] == "die"
		crowd.play_member_animation(member, case[0])
		plain.animation = case[0]
		for frame in case[2]:
			plain.frame = frame
			check_pixels(await capture(viewport), picture_of(other), str([case[0], frame]))
			crowd.advance(case[1])
	expect_message('no animation "run". Its Sprite Frames have: die, walk.')
	crowd.play_member_animation(member, "run")
