extends "../support/look_suite.gd"
## Blends, day and night, cycles and flashes, with time stepped by hand.

const WHITE = ["fff", "fff", "fff", "fff", "fff"]
const GREEN_TO_RED_HALFWAY = ["383008", "686028", "a8a068"]
const GREEN_AT_DUSK = ["084810", "187830", "38a870"]

var signals = []


func listening(swapper):
	swapper.blend_finished.connect(signals.append.bind("blend"))
	swapper.flash_finished.connect(signals.append.bind("flash"))
	return swapper


func test_blending_by_a_tween():
	for hdr in [false, true]:
		var swapper = swapper_with({hair = "green"}, sprite(art), hdr)
		swapper.blend_look = {hair = "red"}
		var tween = create_tween()
		tween.tween_property(swapper, "blend", 1.0, 2.0)
		tween.pause()
		tween.custom_step(1.0)
		await check_shows(swapper, SKIN + GREEN_TO_RED_HALFWAY)
		tween.custom_step(1.0)
		await check_shows(swapper, SKIN + RED)


func test_blending_by_time_starts_from_what_is_shown():
	var swapper = listening(swapper_with({hair = "green"}))
	swapper.blend_to({hair = "red"}, 2.0)
	await check_shows(swapper, SKIN + GREEN)
	swapper.advance(1.0)
	await check_shows(swapper, SKIN + GREEN_TO_RED_HALFWAY)
	swapper.blend_to({hair = "green"}, 1.0)
	await check_shows(swapper, SKIN + GREEN_TO_RED_HALFWAY)
	for frame in 10:
		check_equal(signals, [])
		swapper.advance(0.1)
	await check_shows(swapper, SKIN + GREEN)
	check_equal(signals, ["blend"])


func test_setting_a_look_ends_a_blend():
	var swapper = listening(swapper_with({}))
	swapper.blend_to({hair = "red"}, 2.0)
	swapper.look = {hair = "green"}
	await check_shows(swapper, SKIN + GREEN)
	check_equal(signals, ["blend"])


func test_day_and_night_loops_on_a_tile_map():
	var atlas = TileSetAtlasSource.new()
	atlas.texture = Art.texture(art)
	atlas.texture_region_size = art.get_size()
	atlas.create_tile(Vector2i.ZERO)
	var layer = TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = art.get_size()
	layer.tile_set.add_source(atlas, 0)
	layer.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	var swapper = swapper_with({}, layer)
	swapper.day_palettes = [0, 1, "dusk", -1]
	var times = {
		0.0: TAN + GREEN,
		0.125: ["a07858", "d0a890"] + GREEN_TO_RED_HALFWAY,
		0.5: PALETTES[3],
		0.75: SOURCES,
		0.875: ["583818", "b07848", "184038", "387068", "78b0a8"],
		1.0: TAN + GREEN,
		-0.5: PALETTES[3],
	}
	for time in times:
		swapper.time_of_day = time
		await check_shows(swapper, times[time], "at %s" % time)


func test_cycles():
	var cycle = palette_set.add_cycle("hair", 2.0)
	var offsets = {
		PaletteCycle.Direction.FORWARD: [0, 1, 2, 0, 1, 2],
		PaletteCycle.Direction.BACKWARD: [0, 2, 1, 0, 2, 1],
		PaletteCycle.Direction.PING_PONG: [0, 1, 2, 1, 0, 1],
	}
	for direction in offsets:
		cycle.direction = direction
		var swapper = swapper_with({hair = "red"})
		for offset in offsets[direction]:
			var shown = SKIN + (RED + RED).slice(3 - offset, 6 - offset)
			await check_shows(swapper, shown, "direction %d" % direction)
			swapper.advance(0.4)
			await check_shows(swapper, shown, "between steps")
			swapper.advance(0.1)


func test_smooth_cycles():
	var cycle = palette_set.add_cycle("hair", 2.0, PaletteCycle.Direction.FORWARD, true)
	var swapper = swapper_with({hair = "red"})
	swapper.advance(0.25)
	await check_shows(swapper, SKIN + ["a03030", "801010", "c04040"])
	cycle.direction = PaletteCycle.Direction.BACKWARD
	await check_shows(swapper, SKIN + ["801010", "c04040", "a03030"])
	swapper.cycling = false
	await check_shows(swapper, SKIN + RED)


func test_a_flash_covers_the_silhouette_and_keeps_its_alpha():
	art = Art.strip(SOURCES.slice(0, 3) + ["4040a080", NONE, OUTLINE])
	for hdr in [false, true]:
		var swapper = swapper_with({}, sprite(art), hdr)
		swapper.flash(Color("ff00ff"))
		await check_shows(swapper, ["f0f", "f0f", "f0f", "ff00ff80", NONE], "", "f0f")


func test_overlapping_flashes_end_once_on_the_current_look():
	var swapper = listening(swapper_with({hair = "green"}))
	swapper.flash(Color.RED, 0.2)
	swapper.advance(0.15)
	swapper.flash(Color.WHITE, 0.2)
	swapper.look = {hair = "red"}
	swapper.advance(0.15)
	await check_shows(swapper, WHITE, "", "fff")
	check_equal(signals, [])
	swapper.advance(0.05)
	swapper.advance(1.0)
	await check_shows(swapper, SKIN + RED)
	check_equal(signals, ["flash"])


func test_a_flash_steps_through_palettes():
	var swapper = listening(swapper_with({skin = "tan"}))
	swapper.flash_palettes([1, -1, 2, "dusk"], 0.1)
	for shown in [
		PALE + RED, TAN + HAIR, TAN + ["000", HAIR[1], "404040"], PALETTES[3], TAN + HAIR
	]:
		await check_shows(swapper, shown)
		swapper.advance(0.1)
	check_equal(signals, ["flash"])


func test_green_hair_at_dusk_flashes_once():
	var swapper = swapper_with({hair = "green"})
	swapper.day_palettes = [-1, "dusk"]
	swapper.time_of_day = 0.5
	var dusk = PALETTES[3].slice(0, 2)
	await check_shows(swapper, dusk + GREEN_AT_DUSK)
	swapper.flash()
	await check_shows(swapper, WHITE, "", "fff")
	palette_set.add_cycle("hair", 1.0)
	swapper.advance(1.0)
	await check_shows(swapper, dusk + [GREEN_AT_DUSK[2]] + GREEN_AT_DUSK.slice(0, 2))


func test_a_ramp_that_dusk_leaves_as_drawn_stays_lit_in_any_look():
	var dusk = SKIN + PALETTES[3].slice(2)
	palette_set.texture = Art.texture(Art.columns([SOURCES] + PALETTES.slice(0, 3) + [dusk]))
	var swapper = swapper_with({skin = "pale", hair = "green"})
	swapper.day_palettes = ["dusk"]
	await check_shows(swapper, PALE + GREEN_AT_DUSK)


func test_pausing_stops_everything_and_an_idle_swapper_does_not_process():
	var swapper = listening(swapper_with({hair = "green"}))
	swapper.process_mode = Node.PROCESS_MODE_INHERIT
	await check_shows(swapper, SKIN + GREEN)
	check(not swapper.is_processing(), "idle at first")

	get_tree().paused = true
	palette_set.add_cycle("skin", 1000.0, PaletteCycle.Direction.FORWARD, true)
	swapper.blend_to({hair = "red"}, 0.001)
	swapper.flash_palettes([-1], 0.001)
	await check_shows(swapper, SKIN + GREEN)
	check_equal(signals, [])

	get_tree().paused = false
	palette_set.cycles[0].rate = 0.0
	await swapper.flash_finished
	await check_shows(swapper, SKIN + RED)
	check_equal(signals, ["blend", "flash"])
	check(not swapper.is_processing(), "idle again")
