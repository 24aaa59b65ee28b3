@tool
extends "../support/panel_suite.gd"
## Which nodes the panel takes for the layers of a character. Each keeps its own material.

const NO_RED = "shader_type canvas_item; void fragment() { COLOR.r = 0.0; }"


## Adds a sprite to the right of its siblings. Its file has its name.
func add_part(body, title, colors, material = null) -> Sprite2D:
	var part = sprite(await import(title + ".png", Art.strip(colors)), material)
	part.name = title
	part.position.x = body.get_child_count()
	body.add_child(part)
	return part


func make_palettes(body) -> Node:
	body = await open(body)
	await push("Make Palettes")
	# The new texture is imported in between, which settle() does not see.
	for _try in 100:
		if bench.draft == null:
			await settle()
	return body


func paint_all_white():
	for row in bench.draft.sources.size():
		await click(grid, grid.rect_of(row, -1).get_center())
		await paint("fff")


func swapper_of(layers, colors) -> PaletteSwapper:
	var swapper = PaletteSwapper.new()
	swapper.palette_set = PaletteSet.new()
	swapper.palette_set.texture = await import(colors[0] + ".png", Art.columns([SKIN, colors]))
	swapper.look = {all = 0}
	swapper.layers = layers
	return swapper


func test_the_game_may_give_a_layer_a_material():
	var body = CharacterBody2D.new()
	await add_part(body, "Skin", [SKIN[0]])
	body = await make_palettes(body)
	await paint_all_white()
	check_equal(await shown(1), ["ffffff"])
	body.get_node("Skin").material = shader_material(compile(NO_RED))
	check_equal(await shown(1), ["00ffff"], "the look under the game's shader")
	await save()
	var text = FileAccess.get_file_as_string(path_of("level.tscn"))
	check('layers = [NodePath("../Skin")]' in text and "use_parent_material" not in text, text)


func test_the_only_sprite_has_a_shader():
	var body = CharacterBody2D.new()
	await add_part(body, "Skin", [SKIN[0]], shader_material(compile(NO_RED)))
	await make_palettes(body)
	await paint_all_white()
	check_equal(await shown(1), ["00ffff"])


func test_a_layer_with_a_material_is_collected_unless_that_swaps():
	var body = CharacterBody2D.new()
	await add_part(body, "Skin", [SKIN[0]], CanvasItemMaterial.new())
	await add_part(body, "Weapon", [SHIRT[0]])
	var palette = await import("palette.png", Art.columns([SKIN, SHIRT]))
	await add_part(body, "Pet", [SKIN[1]], swap_material(palette))
	(await add_part(body, "Horse", [SKIN[2]])).add_child(await swapper_of([], SHIRT))
	await make_palettes(body)
	check_equal(bench.subject.swap.layers, [^"../Skin", ^"../Weapon"])
	await paint_all_white()
	check_equal(await shown(4), ["ffffff", "ffffff", SHIRT[1], SHIRT[2]])
	check_equal(findings(), "")


func test_the_layers_of_a_canvas_group():
	var group = CanvasGroup.new()
	await add_part(group, "Skin", [SKIN[0]])
	group = await make_palettes(group)
	await paint_all_white()
	# Godot draws no group in a viewport as small as that of shown().
	var picture = await draw(group.duplicate(), Vector2i(64, 64))
	check_equal([picture.get_pixel(0, 0), findings()], [Color.WHITE, ""])


func test_it_opens_on_no_hidden_sprite_and_no_particles():
	var body = CharacterBody2D.new()
	(await add_part(body, "Slash", SHIRT)).hide()
	for particles in [CPUParticles2D.new(), GPUParticles2D.new()]:
		particles.texture = await import("Dust.png", Art.strip(SKIN + SHIRT))
		particles.emitting = false
		body.add_child(particles, true)
	await add_part(body, "Skin", [SKIN[0]])
	body = await make_palettes(body)
	check_equal(bench.subject.swap.layers, [^"../Slash", ^"../Skin"])
	check_equal([panel._art._menu.text, findings()], ["Skin.png", ""])

	bench.subject.swap.layers += [^"../CPUParticles2D"]
	body.hide()
	await select(body)
	check_equal(bench.sheets.size(), 3, "the number of sheets, with particles listed by hand,")
	check_equal(bench.main_texture, body.get_node("Skin").texture, "a hidden character's sprite")


func test_it_opens_on_the_sprite_that_is_drawn_largest():
	var body = CharacterBody2D.new()
	(await add_part(body, "Weapon", SHIRT)).scale *= 0.3
	await add_part(body, "Skin", [SKIN[0]])
	await make_palettes(body)
	check_equal(panel._art._menu.text, "Skin.png")


func test_shadows_are_left_out():
	var body = CharacterBody2D.new()
	for title in ["Shadows", "Dropshadow", "Shadow2D", "shadow_sprite_2"]:
		await add_part(body, title, ["123456"])
	await add_part(body, "ShadowKnight", [SKIN[0]])
	await add_part(body, "Sword", [SHIRT[0]])
	await make_palettes(body)
	await paint_all_white()
	check_equal(await shown(), ["123456", "123456", "123456", "123456", "ffffff", "ffffff"])
	check_equal([bench.draft.sources.size(), findings()], [2, ""])


func test_a_shadow_is_never_the_only_art():
	var body = CharacterBody2D.new()
	await add_part(body, "Shadow", [SKIN[0]])
	await make_palettes(body)
	await paint_all_white()
	check_equal(await shown(1), ["ffffff"])


func test_a_layer_leads_to_the_swapper_that_it_shows():
	var body = Node2D.new()
	(await add_part(body, "Linked", [SKIN[0]])).use_parent_material = true
	var hat = await add_part(body, "Hat", [SKIN[1]])
	(await add_part(hat, "Feather", [SKIN[2]])).use_parent_material = true
	await add_part(body, "Sword", [SKIN[0]])
	body.add_child(await swapper_of([^"../Hat"], SHIRT), true)
	body.add_child(await swapper_of(["../Sword"], ["ff0000", "00ff00", "0000ff"]), true)
	body = await open(body)
	await show_panel()
	for path in ["Linked", "Hat", "Hat/Feather"]:
		await select(body.get_node(path))
		check_equal(bench.subject.swap, body.get_child(3), path)
		var titles = bench.stack.map(func(sheet): return sheet.title())
		check_equal([titles, findings()], [["Linked.png", "Hat.png", "Feather.png"], ""], path)
	await select(body.get_node("Sword"))
	bench.refresh()
	check_equal(bench.subject.swap, body.get_child(4), "the second swapper")
