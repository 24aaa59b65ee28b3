extends "../support/level_suite.gd"
## A daylight reaches what a CanvasModulate would and nothing else.

const WATER = """shader_type canvas_item;
uniform sampler2D screen : hint_screen_texture;
void fragment() { COLOR.rgb += texture(screen, SCREEN_UV).rgb * 0.0; }
"""

var night = preset("night", COLORS)


func _ready():
	super()
	daylight.time_of_day = 0.0


func picture_rect() -> TextureRect:
	var rect = TextureRect.new()
	rect.texture = Art.texture(art)
	return rect


func test_controls_and_any_material_are_reached():
	add(picture_rect(), 0)
	add(sprite(art, CanvasItemMaterial.new()), 1)
	add(sprite(art, shader_material(compile(WATER))), 2)
	add(sprite(art), 0, add(Control.new(), 3))
	add_swapped({}, 0, add(Control.new(), 4))
	add(sprite(art), 6, viewport)
	var water = add(ColorRect.new(), 5)
	water.color = COLORS[1]
	water.size = Vector2.ONE
	for y in 5:
		await check_line(y, night, CUBE)
	await check_line(5, [night[1]], CUBE)
	await check_line(6, night, CUBE, "beside the level")


func test_what_is_beside_a_level_is_left_alone_if_that_is_hidden_or_asks_so():
	add(sprite(art), 0, viewport)
	add_swapped({}, 1, viewport)
	for switch in [[level, "visible"], [daylight, "whole_canvas"]]:
		for is_on in [false, true]:
			switch[0].set(switch[1], is_on)
			for y in 2:
				await check_line(y, night if is_on else COLORS, CUBE * int(is_on), switch[1])


func test_the_outermost_daylight_that_wants_the_canvas_has_it():
	add(sprite(art), 0, viewport)
	add(sprite(art), 1)
	var inner = PaletteDaylight.new()
	inner.day_palettes = ["-1"]
	add(Node2D.new(), 2).add_child(inner)
	await check_line(0, night, CUBE)
	daylight.whole_canvas = false
	await check_line(0, COLORS)
	await check_line(1, night, CUBE)
	inner.day_palettes = ["night"]
	await check_line(0, night, CUBE, "under the inner one")


func test_a_daylight_keeps_its_reach_when_it_is_saved_or_copied():
	daylight.owner = level
	for reach in [true, false]:
		var scene = PackedScene.new()
		scene.pack(level)
		var loaded = scene.instantiate()
		stage(loaded, Vector2i.ONE)
		check_equal(loaded.get_child(0).whole_canvas, reach, "loaded")
		var copy = daylight.duplicate()
		check_equal(copy.whole_canvas, reach, "copied")
		copy.free()
		daylight.whole_canvas = false


func test_both_players_of_a_split_screen():
	var other = stage(Node2D.new(), viewport.size)
	daylight.whole_canvas = false
	add(sprite(art), 0, viewport)
	add_swapped({}, 1, other)
	await capture(other)
	other.world_2d = viewport.world_2d
	await get_tree().process_frame
	for y in 2:
		await check_line(y, night, CUBE)
	check_pixels(await capture(other), picture_of(viewport), "the other half")


func test_a_3d_level_leaves_its_ui_alone():
	daylight.free()
	var world = Node3D.new()
	world.add_child(PaletteDaylight.new())
	world.get_child(0).time_of_day = 0.0
	viewport.add_child(world)
	add(picture_rect(), 0, world)
	await check_line(0, COLORS)


func test_a_node_may_join_and_leave_the_lit_group_at_any_time():
	var holder = add(sprite(art), 0)
	add_swapped({}, 1, holder)
	await check_line(1, night, CUBE)
	for colors in [COLORS, night]:
		holder.call("add_to_group" if colors == COLORS else "remove_from_group", "stays_lit")
		for y in 2:
			await check_line(y, colors, CUBE)


func test_a_layer_stays_lit_and_keeps_its_parents_look_and_material():
	var swapper = add_swapped({hair = "red"}, 0)
	var bare = add(sprite(art), 2)
	var layers = [swapper.get_parent(), bare].map(func(own): return add(sprite(art), 1, own))
	for layer in layers:
		layer.use_parent_material = true
	await check_line(3, night, CUBE)
	for layer in layers:
		layer.add_to_group("stays_lit")
	await check_line(0, preset("night", SKIN + RED))
	await check_line(1, SKIN + RED)
	await check_line(3, COLORS)
	swapper.look = {hair = "green"}
	var code = "shader_type canvas_item; void fragment() { COLOR.rb = vec2(0.0); }"
	bare.material = shader_material(compile(code))
	await check_line(1, SKIN + GREEN)
	await check_line(3, COLORS.map(func(own): return Color(own) * Color.GREEN))
	layers[0].use_parent_material = false
	await check_line(1, COLORS)
	layers[0].use_parent_material = true
	layers[0].remove_from_group("stays_lit")
	await check_line(1, preset("night", SKIN + GREEN))
	daylight.free()
	bare.material = null
	await check_line(1, SKIN + GREEN)
	await check_line(3, COLORS)


func test_a_crowd_keeps_its_looks_when_it_is_given_a_material():
	var crowd = add_crowd()
	crowd.add_member({hair = "red"}, Vector2.ZERO)
	await capture(viewport)
	expect_message("A crowd draws with its own shader")
	for material in [CanvasItemMaterial.new(), null]:
		crowd.material = material
		await check_line(0, preset("night", SKIN + RED))


func test_a_hud_that_shares_a_tiles_material_or_its_tile_set_stays_bright():
	var tiles = add_tiles(0)
	var material = shader_material(compile("shader_type canvas_item; void vertex() {}"))
	tiles.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).material = material
	var hud = CanvasLayer.new()
	level.add_child(hud)
	add(sprite(art, material), 1, hud)
	add_tiles(2, hud).tile_set = tiles.tile_set
	await check_line(0, night, CUBE)
	add(sprite(art), 3, hud).material = material
	for y in [1, 2, 3]:
		await check_line(y, COLORS)
	hud.get_child(1).modulate.a = 0.8
	await check_line(2, COLORS.map(func(own): return Color(own) * 0.8), 1, "faded")


func test_strength_and_tint():
	add(sprite(art), 0)
	add_swapped({}, 1)
	daylight.strength = 0.0
	daylight.tint = Color.BLUE
	await check_line(1, COLORS, 1)
	daylight.tint = Color.WHITE
	daylight.strength = 2.0
	await check_line(0, preset("night", night), CUBE)
	await check_line(1, preset("night", night).slice(0, 5))
	daylight.strength = 1.0
	daylight.tint = Color(0.5, 0.5, 1.0)
	for y in 2:
		await check_line(y, night.map(func(own): return Color(own) * daylight.tint), CUBE)
	daylight.time_of_day = 0.5
	await check_line(0, COLORS)


func test_a_deep_night_brightens_no_color():
	var colors = Art.colors(200, 3) + ["ff0000", "c00000", "804000", "ff00ff"]
	viewport.size = Vector2i(colors.size(), 1)
	add(sprite(Art.strip(colors)), 0)
	var before = await capture(viewport)
	for strength in [1.5, 2.0, 3.0]:
		daylight.strength = strength
		var deeper = await capture(viewport)
		for x in colors.size():
			check(deeper.get_pixel(x, 0).v <= before.get_pixel(x, 0).v + 0.02, str(colors[x]))
		before = deeper


func test_a_node_with_no_texture_stays_lit_by_its_own_color():
	daylight.lit_colors = [Color.WHITE, Color(COLORS[1])]
	for y in 2:
		var rect = add(ColorRect.new(), y)
		rect.color = COLORS[y]
		rect.size = Vector2.ONE
	await check_line(0, [night[0]], CUBE)
	await check_line(1, [COLORS[1]])


func test_a_status_keeps_its_color_through_a_shader_that_changes_it():
	var swapper = add_swapped({}, 0)
	var code = "shader_type canvas_item; void fragment() { COLOR.rgb *= 0.8; }"
	swapper.get_parent().material = shader_material(compile(code))
	swapper.add_status("burning", INF, null, 0.0)
	var burning = preset("burning", SOURCES)
	await check_line(0, burning.map(func(own): return Color(Color(own) * 0.8, 1.0)), 1)


func test_a_painted_status_lights_only_its_own_rows_through_a_shader_too():
	palette_set.palette_names = ["", "", "angry"]
	var code = "shader_type canvas_item; void fragment() { COLOR.rgb *= 0.995; }"
	for y in 2:
		var swapper = add_swapped({}, y)
		swapper.get_parent().material = shader_material(compile(code)) if y else null
		swapper.add_status("angry", INF, null, 0.0)
		await check_line(y, night.slice(0, 2) + ["000000", night[3], "404040"], 2 * y)


func test_a_tile_is_bright_at_noon_though_a_cave_has_its_material():
	daylight.time_of_day = 0.5
	var tiles = add_tiles(0)
	var material = shader_material(compile("shader_type canvas_item; void vertex() {}"))
	tiles.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).material = material
	add_tiles(1, add(PaletteZone.new(), 0, tiles)).tile_set = tiles.tile_set
	await check_line(0, COLORS)
	await check_line(1, night, CUBE)
	daylight.time_of_day = 0.0
	await check_line(0, night, CUBE)


func test_a_painted_palette_shows_through_a_shader_where_that_leaves_the_art_alone():
	var code = "shader_type canvas_item; void fragment() { if (UV.x > 0.8) COLOR = vec4(1.0); }"
	add_swapped({}, 0).get_parent().material = shader_material(compile(code))
	daylight.time_of_day = 0.75
	await check_line(0, PALETTES[3])
	await check_line(0, PALETTES[3] + preset("dusk", ["fff"]), CUBE)
