extends "../support/level_suite.gd"
## PaletteZone.

var night = preset("night", COLORS)


## It covers some lines.
func add_zone(first, count) -> PaletteZone:
	var zone = PaletteZone.new()
	zone.fade_seconds = 1.0
	var outline = CollisionPolygon2D.new()
	outline.polygon = [Vector2(-9, 0), Vector2(9, 0), Vector2(9, count), Vector2(-9, count)]
	outline.position.y = -0.5
	zone.add_child(outline)
	return add(zone, first)


func test_whatever_enters_fades_in_and_out():
	add_zone(6, 6)
	var nodes = [add(sprite(art), 0), add_swapped({}, 1).get_parent()]
	var crowd = add_crowd()
	var member = crowd.add_member({}, Vector2(0, 2))
	crowd.add_member({}, Vector2(0, 3))
	await capture(viewport)
	for top in [6, 0]:
		nodes[0].position.y = top
		nodes[1].position.y = top + 1
		crowd.set_member_position(member, Vector2(0, top + 2))
		for expected in [mix(COLORS, night, 0.5), night if top > 0 else COLORS]:
			for frame in 5:
				daylight.advance(0.1)
			for y in 3:
				await check_line(top + y, expected, 0 if expected == COLORS else CUBE)
			await check_line(3, COLORS, 0, "outside")


func test_the_parts_of_a_body_go_by_its_origin():
	add_zone(6, 6)
	var body = add(CharacterBody2D.new(), 6)
	add(sprite(art), -6, body)
	add_swapped({}, -5, add(Node2D.new(), 0, body))
	var bullet = sprite(art)
	bullet.top_level = true
	add(bullet, 2, body)
	add(sprite(art), -3, add(StaticBody2D.new(), 6))
	var bar = TextureRect.new()
	bar.texture = Art.texture(art)
	add(bar, -2, body)
	for y in 5:
		await check_line(y, COLORS if y in [2, 3] else night, CUBE)


func test_a_running_game_is_told_once_of_a_wrong_name_and_of_a_missing_daylight():
	var zone = add_zone(0, 1)
	zone.palette = "storm"
	palette_set.palette_names = ["storm"]
	add_swapped({}, 0)
	await capture(viewport)
	expect_message('No set in this level has a palette "caev"')
	for turn in 2:
		zone.palette = "caev"
		await capture(viewport)
	expect_message("No PaletteDaylight reaches this zone")
	await capture(stage(PaletteZone.new(), Vector2i.ONE))


func test_what_starts_inside_needs_no_fade():
	add_swapped({}, 6)
	add_crowd().add_member({}, Vector2(0, 7))
	var zone = add_zone(6, 6)
	add_tiles(8)
	add_tiles(-6, zone)
	for y in [6, 7]:
		await check_line(y, night.slice(0, 5))
	await check_line(0, night, CUBE, "the zone's own tiles")
	await check_line(8, COLORS, 0, "a map whose origin is in the zone")
	zone.palette = "dusk"
	await check_line(6, PALETTES[3])
	zone.free()
	for y in [6, 7]:
		await check_line(y, COLORS)


func test_a_cave_keeps_the_day_out_and_water_adds_to_it():
	add_zone(0, 2).palette = "stone"
	var water = add_zone(1, 2)
	water.palette = ""
	water.tint = Color.CYAN
	water.indoors = false
	for y in 3:
		add_swapped({}, y)
	daylight.time_of_day = 0.0
	var under_water = func(color): return Color(color) * Color.CYAN
	await check_line(0, preset("stone", SOURCES))
	await check_line(1, preset("stone", SOURCES).map(under_water), 0, "in both")
	await check_line(2, preset("night", SOURCES).map(under_water))


func test_a_zone_may_move_and_its_shape_be_turned_off():
	var zone = add_zone(6, 1)
	zone.fade_seconds = 0.0
	add_swapped({}, 0)
	await check_line(0, COLORS)
	zone.position.y = 0
	daylight.advance(0.01)
	await check_line(0, night.slice(0, 5))
	zone.get_child(0).disabled = true
	daylight.advance(0.01)
	await check_line(0, COLORS)


func test_a_zone_with_no_daylight_says_so():
	var zone = add_zone(0, 1)
	await capture(viewport)
	check_equal(zone._get_configuration_warnings(), PackedStringArray(), "the warnings")
	daylight.free()
	check("No PaletteDaylight" in str(zone._get_configuration_warnings()), "no warning")
