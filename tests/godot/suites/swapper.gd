extends "../support/look_suite.gd"
## Looks, and the material that shows them.

const USER_SHADER = """shader_type canvas_item;
#include "res://addons/palswap/%s.gdshaderinc"
uniform float strength = 0.0;
void fragment() { COLOR = PALETTE_SWAP; COLOR.a *= strength; }
"""


func test_ramps_are_chosen_on_their_own():
	for hdr in [false, true]:
		var swapper = swapper_with({"skin": "pale", &"hair": 0}, sprite(art), hdr)
		await check_shows(swapper, PALE + GREEN)
		swapper.look = JSON.parse_string('{"hair": 1, "skin": -1}')
		await check_shows(swapper, SKIN + RED)
		swapper.look["hair"] = "black"
		await check_shows(swapper, SKIN + ["000", HAIR[1], "404040"], "a sparse palette")
		swapper.look = {hair = "red", all = 0}
		await check_shows(swapper, TAN + RED, "a ramp over a whole palette")


func test_a_bare_texture_is_a_set():
	palette_set = PaletteSet.new()
	palette_set.texture = load(addon + "example/slime_palettes.png")
	art = Art.of(load(addon + "example/slime.png"))
	var expected = baked(art, Art.of(palette_set.texture), {palette_index = 2})
	await check_stage(swapper_with({all = 2}).get_viewport(), expected)
	check_equal(palette_set.get_choices(), range(8))


func test_palette_alpha():
	var swapper = swapper_with({hair = "black"})
	swapper.palette_alpha = true
	await check_shows(swapper, SKIN + ["000", NONE, "404040"])


func test_layers_that_use_the_parents_material():
	var body = Node2D.new()
	body.add_child(sprite(art))
	body.get_child(0).use_parent_material = true
	await check_shows(swapper_with({skin = "tan"}, body), TAN + HAIR)


func test_a_parent_that_draws_nothing_is_reported():
	var body = CharacterBody2D.new()
	body.add_child(sprite(art))
	body.get_child(0).name = "Skin"
	expect_message('Move this under "Skin"')
	var swapper = swapper_with({skin = "tan"}, body)
	await check_shows(swapper, SOURCES)
	check_equal(swapper._get_configuration_warnings().size(), 1, "the number of warnings")


func test_a_flash_without_a_set_is_reported():
	palette_set = null
	expect_message("once this has a Palette Set")
	swapper_with({}).flash()


func test_unknown_names_list_the_known_ones():
	expect_message('no ramp "hat". The ramps are: all, skin, hair.')
	expect_message('"hair" has no palette "blue". Its palettes are: green, red, black, dusk.')
	var swapper = swapper_with({hat = 0, hair = "blue", skin = "tan"})
	await check_shows(swapper, TAN + HAIR)
	for wrong in [4, -2, 0.5, null, "", [0]]:
		expect_message('"skin" has no palette')
		swapper.look = {skin = wrong}
		await check_shows(swapper, SKIN + HAIR)


func test_a_name_that_only_a_ramp_has_points_to_that_ramp():
	expect_message('Did you mean the look {"hair": "red"}?')
	expect_message('Did you mean the look {"skin": "tan"}?')
	swapper_with({all = "red"}).add_status("tan")


func test_changing_the_set_updates_every_node():
	var swappers = [swapper_with({hair = "red"}), swapper_with({hair = 1, skin = 0})]
	await check_shows(swappers[0], SKIN + RED)
	var original = palette_set.texture
	palette_set.set_color(3, 1, Color("123456"))
	check_equal(palette_set.get_color(3, 1), Color("123456"), "the cell")
	await check_shows(swappers[0], SKIN + [RED[0], "123456", RED[2]])
	await check_shows(swappers[1], TAN + [RED[0], "123456", RED[2]])
	check_equal(original.get_image().get_pixel(2, 3), Color(RED[1]), "the texture it was given")

	palette_set.texture = original
	original.set_image(
		Art.columns([SOURCES + [OUTLINE], PALE + RED + [NONE], TAN + GREEN + ["fff"]])
	)
	await check_shows(swappers[0], SKIN + GREEN)
	palette_set.ramps[1].row_count = 4
	await check_shows(swappers[0], SKIN + GREEN, "a longer ramp", "fff")


func test_instances_share_nothing():
	var shared = shader_material(compile(USER_SHADER % "palette"), {strength = 1.0})
	var first = swapper_with({hair = "red"}, sprite(art, shared))
	first.name = "Swapper"
	first.owner = first.get_parent()
	var scene = PackedScene.new()
	scene.pack(first.owner)
	var copies = [scene.instantiate(), scene.instantiate(), first.owner.duplicate()]
	for copy in copies:
		stage(copy, art.get_size())
	copies[0].get_node("Swapper").look["hair"] = "green"
	copies[2].get_node("Swapper").flash()
	await check_shows(copies[0], SKIN + GREEN)
	await check_shows(copies[1], SKIN + RED)
	await check_shows(first, SKIN + RED)


func test_drives_a_users_shader_and_gives_it_back():
	for include in ["palette", "palette_hashed"]:
		var parameters = {strength = 1.0, palette_index = 1, palette_flip_v = true}
		var mine = shader_material(compile(USER_SHADER % include), parameters)
		var node = sprite(art, mine)
		var swapper = swapper_with({hair = "green"}, node)
		await check_shows(node, SKIN + GREEN)
		swapper.flash(Color.RED)
		await check_shows(node, ["f00", "f00", "f00", "f00", "f00"], include, "f00")
		swapper.free()
		check_equal(node.material, mine)
		await check_shows(node, SOURCES)


func test_drives_the_addons_own_materials():
	var texture = Art.columns([SOURCES] + PALETTES)
	var encoded = palswap("encode", Art.strip(SOURCES), texture)
	var outlined = swap_material(texture, 1)
	outlined.shader = compile(USER_SHADER % "palette_hashed")
	outlined.set_shader_parameter("strength", 1.0)
	for material in [shader_material("palette.gdshader"), swap_material(texture, 1), outlined]:
		await check_shows(swapper_with({hair = "green"}, sprite(art, material)), SKIN + GREEN)
	var indexed = sprite(encoded, shader_material("palette_indexed.gdshader"))
	await check_shows(swapper_with({hair = "green"}, indexed), SKIN + GREEN, "indexed", NONE)


func test_a_look_without_a_set_is_reported():
	palette_set = null
	expect_message("A look shows only once this has a Palette Set")
	await check_shows(swapper_with({hair = "red"}), SOURCES)


func test_a_preset_stands_where_a_palette_does():
	palette_set.kept_colors = ["#" + SOURCES[0]]
	var swapper = swapper_with({all = "gold"})
	await check_shows(swapper, [SOURCES[0]] + preset("gold", SOURCES.slice(1)))
	swapper.look = {hair = "frozen"}
	await check_shows(swapper, SKIN + preset("frozen", HAIR))
	swapper.flash_palettes(["flash"])
	await check_shows(swapper, [SOURCES[0], "fff", "fff", "fff", "fff"])
	swapper.reset()
	swapper.look = {}
	swapper.day_palettes = ["night"]
	await check_shows(swapper, preset("night", SOURCES))


func test_one_from_a_pool_is_reset():
	var swapper = swapper_with({hair = "red"})
	swapper.add_status("poison", INF, null, 0.0)
	swapper.blend_to({hair = "green"}, 9.0)
	swapper.flash()
	swapper.blend = 0.6
	var node = swapper.get_parent()
	var viewport = node.get_viewport()
	viewport.remove_child(node)
	swapper.reset()
	viewport.add_child(node)
	await check_shows(swapper, SKIN + GREEN)
	check(not (swapper.has_status("poison") or swapper.is_processing()), "an effect is left")


func test_a_status_with_a_wrong_name_is_not_present():
	expect_message('no palette or preset "posion"')
	var swapper = swapper_with({})
	swapper.add_status("posion")
	check(not swapper.has_status("posion"), "it is present")


func test_baking_keeps_a_normal_map():
	var lit = CanvasTexture.new()
	lit.diffuse_texture = Art.texture(art)
	lit.normal_texture = Art.texture(Art.strip(["8080ff"]))
	var copy = palette_set.bake(lit, {hair = "red"})
	check_equal(
		[copy.normal_texture, Art.of(lit.diffuse_texture).get_data()],
		[lit.normal_texture, art.get_data()]
	)
	check_pixels(Art.of(copy.diffuse_texture), Art.strip(SKIN + RED + [OUTLINE]))


func test_follows_a_new_parent():
	var swapper = swapper_with({hair = "red"})
	var nodes = [swapper.get_parent(), sprite(art)]
	stage(nodes[1], art.get_size())
	swapper.reparent(nodes[1])
	await check_shows(nodes[0], SOURCES)
	await check_shows(nodes[1], SKIN + RED)


func test_five_thousand_swappers():
	var pixel = Art.texture(Art.strip([HAIR[0]]))
	var crowd = Node2D.new()
	for place in 5000:
		var node = sprite(pixel)
		node.position = Vector2(place % 100, place / 100)
		var swapper = PaletteSwapper.new()
		swapper.palette_set = palette_set
		swapper.look = {hair = place % 3}
		node.add_child(swapper)
		crowd.add_child(node)
	var expected = Art.paint(
		Vector2i(100, 50), func(x, y): return Color(PALETTES[(y * 100 + x) % 3][2])
	)
	await check_stage(stage(crowd, Vector2i(100, 50)), expected)


func test_changing_looks_leaves_nothing_behind():
	var swapper = swapper_with({})
	var used = []
	for turn in 3:
		for change in 300:
			swapper.look = {hair = Color.hex((turn * 300 + change) * 0x3b2d00 + 0xff)}
			swapper.advance(0.0)
		await capture(swapper.get_viewport())
		used.append(
			[Performance.get_monitor(Performance.OBJECT_COUNT), OS.get_static_memory_usage()]
		)
	check_equal(used[2][0], used[1][0], "the number of objects")
	check(used[2][1] - used[1][1] < 4096, "memory grew: %s" % [used])
