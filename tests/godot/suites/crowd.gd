extends "../support/look_suite.gd"
## PaletteCrowd.


func crowd_of(sheet, frames):
	var crowd = PaletteCrowd.new()
	crowd.process_mode = Node.PROCESS_MODE_DISABLED
	crowd.palette_set = palette_set
	crowd.texture = Art.texture(sheet)
	crowd.hframes = frames.x
	crowd.vframes = frames.y
	return crowd


func test_ten_thousand_animated_looks_in_one_draw_call():
	var columns = range(100).map(func(n): return [Color8(n, 1, 2), Color8(3, n, 4)])
	palette_set = PaletteSet.new()
	palette_set.texture = Art.texture(Art.columns([SKIN] + columns))
	palette_set.add_ramp("left", 0, 1)
	palette_set.add_ramp("right", 1, 1)
	var crowd = crowd_of(Art.strip(SKIN + [SKIN[1], SKIN[0]]), Vector2i(2, 1))
	for y in 100:
		for x in 100:
			var member = crowd.add_member({left = x, right = y}, Vector2(2 * x + 1, y))
			crowd.set_member_animation(member, 0, y)
	var viewport = stage(crowd, Vector2i(200, 100))
	for frame in 2:
		var color_at = func(x, y):
			return columns[y][1] if (x + y + frame) % 2 else columns[x / 2][0]
		await check_stage(viewport, Art.paint(viewport.size, color_at), "frame %d" % frame)
		crowd.advance(0.125)
	var calls = viewport.get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)
	check_equal(calls, 1, "the number of draw calls")


func test_a_member_can_be_changed():
	var sheet = Art.paint(
		Vector2i(6, 2), func(x, y): return art.get_pixel(x, 0) if y else Color.WHITE
	)
	for hdr in [false, true]:
		palette_set = new_set()
		var crowd = crowd_of(sheet, Vector2i(1, 2))
		var viewport = stage(crowd, art.get_size(), hdr)
		var member = crowd.add_member({hair = "red"}, Vector2(-500, 0))
		await capture(viewport)
		check_equal(crowd.get_member_count(), 1, "the number of members")
		crowd.set_member_position(member, Vector2(3, 0))
		crowd.set_member_animation(member, 1)
		await check_shows(crowd, SKIN + RED)
		crowd.set_member_look(member, {skin = "tan"})
		await check_shows(crowd, TAN + HAIR)
		palette_set.set_color(0, 0, Color.YELLOW)
		await check_shows(crowd, ["ff0", TAN[1]] + HAIR)
		crowd.palette_set = null
		crowd.set_member_flip_h(member, true)
		crowd.set_member_modulate(member, Color.BLUE)
		await check_shows(crowd, ["000010", "0000e0", "0000a0", "000060", "000040"], "", "000020")
		crowd.clear()
		check((await capture(viewport)).is_invisible(), "nothing is left")
		expect_message("no member 0")
		crowd.set_member_look(member, {})
