extends "../support/level_suite.gd"
## PaletteDaylight.

const SWAY = """shader_type canvas_item;
// void fragment() { is only a comment.
uniform vec4 dye : source_color = vec4(1.0);
void fragment() {
	if (UV.x >= 0.0) { COLOR *= dye; }
}
void vertex() {}
"""

var night = preset("night", COLORS)


func test_noon_changes_nothing_and_night_changes_all():
	add(sprite(art), 0)
	add_tiles(1)
	add_swapped({hair = "red"}, 2)
	add_crowd().add_member({skin = "tan"}, Vector2(0, 3))
	add(sprite(art, swap_material(palette_set.texture, 1)), 4)
	var lines = [COLORS, COLORS]
	for colors in [SKIN + RED, TAN + HAIR, PALE + RED]:
		lines.append(colors + [OUTLINE])
	for hdr in [false, true]:
		viewport.use_hdr_2d = hdr
		daylight.time_of_day = 0.0
		for y in lines.size():
			await check_line(y, preset("night", lines[y]), CUBE, "at night, HDR %s" % hdr)
		daylight.time_of_day = 0.5
		for y in lines.size():
			await check_line(y, lines[y], int(hdr), "at noon, HDR %s" % hdr)


func test_a_set_has_its_own_palette_or_else_exactly_the_preset():
	add_swapped({}, 0)
	add_crowd().add_member({}, Vector2(0, 1))
	var times = {0.75: PALETTES[3], 1.0: night.slice(0, 5), 0.25: preset("dawn", SOURCES)}
	for time in times:
		daylight.time_of_day = time
		for y in 2:
			await check_line(y, times[time], 0, "at %s" % time)
	daylight.time_of_day = 0.8125
	await check_line(0, mix(PALETTES[3], night, 0.5), 1, "between two")


func test_the_cube_is_close_to_the_presets_for_any_color():
	var colors = Art.colors(500, 1)
	viewport.size = Vector2i(colors.size(), 2)
	add(sprite(Art.strip(colors)), 0)
	for time in {0.25: "dawn", 0.75: "dusk", 0.0: "night"}.keys():
		daylight.time_of_day = time
		var expected = preset(daylight.day_palettes[int(time * 8)], colors)
		var picture = await capture(viewport)
		check_near(picture, expected, 12)
		var sum = 0.0
		for x in colors.size():
			var gap = picture.get_pixel(x, 0) - Color(expected[x])
			sum += [absf(gap.r), absf(gap.g), absf(gap.b)].max() * 255.0
		check(sum / colors.size() < 1.2, "the mean gap is %s" % (sum / colors.size()))


func test_instances_and_later_spawns_follow_from_their_first_frame():
	daylight.time_of_day = 0.0
	await capture(viewport)
	var swapper = add_swapped({}, 0, Node2D.new())
	var root = swapper.get_parent().get_parent()
	add(sprite(art), 1, root)
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	await get_tree().process_frame
	add(scene.instantiate(), 2)
	add(sprite(art), 0).free()
	await RenderingServer.frame_post_draw
	for y in [2, 3]:
		check_near(picture_of(viewport).get_region(Rect2i(0, y, 6, 1)), night, CUBE)


func test_the_ui_and_lamps_stay_as_they_are():
	add_swapped({}, 0).get_parent().add_to_group(PaletteDaylight.LIT_GROUP)
	var hud = CanvasLayer.new()
	level.add_child(hud)
	add(sprite(art), 1, hud)
	var lamp = add(sprite(art), 2)
	lamp.add_to_group(PaletteDaylight.LIT_GROUP)
	add_swapped({}, 1, lamp)
	add(sprite(art, CanvasItemMaterial.new()), 4).material.light_mode = (
		CanvasItemMaterial.LIGHT_MODE_UNSHADED
	)
	var glow = compile("shader_type canvas_item; render_mode unshaded;")
	add(sprite(art, shader_material(glow)), 5)
	add_swapped({}, 6).day_palettes = ["-1"]
	var room = add(sprite(art), 7)
	room.add_child(PaletteDaylight.new())
	add(sprite(art), 8)
	daylight.time_of_day = 0.0
	for y in 8:
		await check_line(y, COLORS)
	await check_line(8, night, CUBE)
	room.get_child(0).free()
	await check_line(7, night, CUBE, "without its own daylight")


func test_lit_colors_stay_lit_in_any_look():
	add(sprite(art), 0)
	add_swapped({hair = "red"}, 1)
	add_crowd().add_member({hair = "red"}, Vector2(0, 2))
	daylight.time_of_day = 0.0
	daylight.lit_colors = [Color(OUTLINE), Color(HAIR[2])]
	await check_line(0, night.slice(0, 4) + [HAIR[2], OUTLINE], CUBE)
	for y in [1, 2]:
		await check_line(y, preset("night", SKIN + RED.slice(0, 2)) + [RED[2], OUTLINE])


func test_a_shader_of_ones_own_is_lit_and_keeps_its_uniforms():
	var mine = shader_material(compile(SWAY))
	var node = add(sprite(art), 0)
	daylight.time_of_day = 0.0
	await capture(viewport)
	node.material = mine
	await check_line(0, night, CUBE)
	mine.set_shader_parameter("dye", Color.RED)
	var reds = COLORS.map(func(color): return Color(color) * Color.RED)
	await check_line(0, preset("night", reds), CUBE)
	node.material = null
	await check_line(0, night, CUBE)

	var swapper = add_swapped({hair = "red"}, 1)
	swapper.get_parent().material = shader_material("example/palette_outline.gdshader")
	swapper.look = {hair = "green"}
	await check_line(1, preset("night", SKIN + GREEN + [OUTLINE]), CUBE)


func test_the_addons_own_shaders_and_instance_uniforms_are_lit():
	var parameters = {palette_texture = palette_set.texture, palette_index = 1}
	var encoded = palswap("encode", Art.strip(SOURCES), Art.of(palette_set.texture))
	add(sprite(encoded, shader_material("palette_indexed.gdshader", parameters)), 0)
	add(sprite(art, shader_material("palette.gdshader", parameters)), 1)
	add(sprite(art, swap_material(palette_set.texture, 1)), 2).material.sharp_bilinear = true
	add(sprite(art, shader_material("palette_list.gdshader")), 3)
	var each = shader_material(compile(SWAY.replace("uniform", "instance uniform")))
	add(sprite(art, each), 4).set_instance_shader_parameter("dye", Color.BLUE)
	daylight.time_of_day = 0.0
	for y in 3:
		await check_line(y, preset("night", PALE + RED), CUBE)
	await check_line(3, night, CUBE)
	var blues = COLORS.map(func(color): return Color(color) * Color.BLUE)
	await check_line(4, preset("night", blues), CUBE)


func test_a_shader_with_includes_is_lit():
	var bodies = ["float sway() { return 0.0; }", "void fragment() { COLOR.a = 1.0; }"]
	for y in bodies.size():
		var include = ShaderInclude.new()
		include.code = bodies[y]
		include.resource_path = "res://only_in_memory_%d.gdshaderinc" % y
		var code = 'shader_type canvas_item;\n#include "%s"\nvoid vertex() {}'
		add(sprite(art, shader_material(compile(code % include.resource_path))), y)
	daylight.time_of_day = 0.0
	for y in 2:
		await check_line(y, night, CUBE)


func test_a_tile_with_its_own_material_takes_the_light_of_the_layer_that_shows_it():
	var cave = PaletteZone.new()
	cave.palette = "frozen"
	cave.indoors = true
	level.add_child(cave)
	var layers = [add_tiles(0), add_tiles(1)]
	layers[1].tile_set = layers[0].tile_set
	layers[1].reparent(cave)
	daylight.time_of_day = 0.0
	await capture(viewport)
	var atlas = layers[0].tile_set.get_source(0)
	for layer in layers:
		var tile = atlas.create_alternative_tile(Vector2i.ZERO)
		atlas.get_tile_data(Vector2i.ZERO, tile).material = swap_material(palette_set.texture, 1)
		layer.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO, tile)
	await check_line(0, preset("night", PALE + RED), CUBE)
	await check_line(1, preset("frozen", PALE + RED), CUBE)
	daylight.free()
	for y in 2:
		await check_line(y, PALE + RED)


func test_a_level_may_leave_the_tree_and_come_back():
	add(sprite(art), 0)
	add_swapped({}, 1)
	var crowd = add_crowd()
	crowd.y_sort_enabled = true
	crowd.add_member({}, Vector2(0, 2))
	await capture(viewport)
	viewport.remove_child(level)
	daylight.time_of_day = 0.0
	await capture(viewport)
	viewport.add_child(level)
	for y in 3:
		await check_line(y, night, CUBE)


func test_a_copy_or_a_reflection_is_lit_once():
	daylight.time_of_day = 0.0
	var node = add_swapped({hair = "red"}, 0).get_parent()
	add(sprite(art), 1).add_child(node.get_child(0).duplicate())
	await capture(viewport)
	add(node.duplicate(), 2)
	for y in 3:
		await check_line(y, preset("night", SKIN + RED + [OUTLINE]), CUBE)


func test_leaving_gives_everything_back():
	var plain = add(sprite(art), 0)
	var swapper = add_swapped({hair = "red"}, 1)
	add_crowd().add_member({}, Vector2(0, 2))
	daylight.time_of_day = 0.0
	await capture(viewport)
	check_equal(plain.material, null, "what a scene would save")
	swapper.free()
	await check_line(1, night, CUBE, "without its swapper")
	viewport.add_child(CanvasLayer.new())
	plain.reparent(viewport.get_child(-1))
	await check_line(0, COLORS)
	daylight.free()
	for y in 3:
		await check_line(y, COLORS)


func test_the_clock_runs_and_pauses():
	add_swapped({}, 0)
	daylight.day_seconds = 40.0
	daylight.advance(10.0)
	await check_line(0, PALETTES[3])
	daylight.advance(20.0)
	check_equal(daylight.time_of_day, 0.25, "the time")
	daylight.process_mode = Node.PROCESS_MODE_PAUSABLE
	get_tree().paused = true
	await capture(viewport)
	check_equal(daylight.time_of_day, 0.25, "the time while paused")
	get_tree().paused = false
	await capture(viewport)
	check(daylight.time_of_day > 0.25, "the clock stands still")


func test_statuses_and_flashes_keep_their_color_at_night():
	var swapper = add_swapped({}, 0)
	daylight.time_of_day = 0.0
	swapper.add_status("frozen", INF, null, 0.0)
	await check_line(0, preset("frozen", SOURCES))
	swapper.remove_status("frozen")
	swapper.add_status("angry", INF, {hair = "red"}, 0.0)
	await check_line(0, preset("night", SKIN) + RED)
	swapper.flash()
	await check_line(0, ["fff", "fff", "fff", "fff", "fff", "fff"])


func test_edges_follow_the_light_and_so_do_their_kept_ends():
	use_smooth_set()
	add_swapped({}, 0)
	daylight.time_of_day = 0.8
	await check_edges(viewport, 2)


func test_many_looks_in_a_crowd_all_catch_up():
	var crowd = add_crowd()
	for number in 900:
		crowd.add_member({skin = Color8(number % 30 * 8, number / 30 * 8, 90)}, Vector2(0, -9))
	crowd.add_member({}, Vector2.ZERO)
	await capture(viewport)
	daylight.day_palettes = ["frozen"]
	for wait in 3:
		await capture(viewport)
	await check_line(0, preset("frozen", SOURCES))


func test_mistakes_are_warned_of_in_the_editor_and_in_a_game():
	expect_message('No set in this level has a palette "nihgt"')
	add_swapped({}, 0).palette_set.palette_names = ["storm"]
	daylight.day_palettes = ["-1", "storm", "nihgt", "nihgt"]
	await capture(viewport)
	var warnings = daylight._get_configuration_warnings()
	check(warnings.size() == 1 and '"nihgt"' in warnings[0], warnings)
	var second = PaletteDaylight.new()
	level.add_child(second)
	check("another" in str(second._get_configuration_warnings()), "a second daylight")
	expect_message("The parent has another PaletteDaylight")
	await capture(viewport)
