extends "../support/suite.gd"
## PaletteSwap3D, against the same sprite with baked art and Godot's own material.

const SIZE = Vector2i(64, 64)

var sources = Art.colors(7, 1)
var palette = Art.columns([sources, Art.colors(7, 2), Art.colors(7, 3)])
var arts = [Art.using(sources, Vector2i(8, 8)), Art.using(sources, Vector2i(6, 4))]


func swap_under(parent):
	var swap = PaletteSwap3D.new()
	swap.palette_texture = Art.texture(palette)
	swap.palette_index = 1
	parent.add_child(swap)
	return parent


func swapper_under(parent):
	var swapper = PaletteSwapper.new()
	swapper.palette_set = PaletteSet.new()
	swapper.palette_set.texture = Art.texture(palette)
	swapper.look = {all = 1}
	parent.add_child(swapper)
	return swapper


func baked_texture(image):
	return Art.texture(baked(image, palette, {palette_index = 1}))


func world_with(node):
	node.pixel_size = 0.1
	node.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	var viewport = stage(node, SIZE)
	var camera = Camera3D.new()
	viewport.add_child(camera)
	camera.look_at_from_position(Vector3(0.31, 0.43, 1.07), Vector3(0.013, 0.007, 0))
	viewport.add_child(DirectionalLight3D.new())
	return viewport


func still(texture):
	var node = Sprite3D.new()
	node.texture = texture
	return node


func check_worlds(worlds, what = ""):
	check_pixels(await capture(worlds[0]), await capture(worlds[1]), what)


func test_follows_the_sprites_flags():
	var nodes = [swap_under(still(Art.texture(arts[0]))), still(baked_texture(arts[0]))]
	var worlds = nodes.map(world_with)
	await check_worlds(worlds)
	for change in [
		["modulate", Color(1, 0.5, 0.75, 0.8)],
		["scale", Vector3(1.5, 0.8, 1)],
		["billboard", BaseMaterial3D.BILLBOARD_ENABLED],
		["billboard", BaseMaterial3D.BILLBOARD_FIXED_Y],
		["fixed_size", true],
		["alpha_cut", SpriteBase3D.ALPHA_CUT_DISCARD],
		["shaded", true],
		["alpha_cut", SpriteBase3D.ALPHA_CUT_OPAQUE_PREPASS],
		["material_override", null],
		["texture", null],
	]:
		for node in nodes:
			node.set(change[0], change[1])
		if change[0] == "texture":
			nodes[0].texture = Art.texture(arts[1])
			nodes[1].texture = baked_texture(arts[1])
		await check_worlds(worlds, str(change))


func test_follows_the_current_frame():
	await check_frames(swap_under)
	await check_frames(swapper_under)


func check_frames(add_swap):
	var nodes = []
	for textures in [arts.map(Art.texture), arts.map(baked_texture)]:
		var node = AnimatedSprite3D.new()
		node.sprite_frames = SpriteFrames.new()
		var region = AtlasTexture.new()
		region.atlas = textures[0]
		region.region = Rect2(2, 1, 4, 6)
		for texture in textures + [region]:
			node.sprite_frames.add_frame("default", texture)
		nodes.append(node)
	add_swap.call(nodes[0])
	var worlds = nodes.map(world_with)
	for frame in 3:
		for node in nodes:
			node.frame = frame
		await check_worlds(worlds, "frame %d" % frame)


func test_leaves_the_sprite_as_it_found_it():
	var nodes = [swap_under(still(Art.texture(arts[0]))), still(Art.texture(arts[0]))]
	var worlds = nodes.map(world_with)
	await capture(worlds[0])
	check_equal(nodes[0].material_override, null, "what a scene would save")
	nodes[0].get_child(0).free()
	await check_worlds(worlds)


func test_warns_where_it_cannot_work():
	expect_message("child of a Sprite3D")
	add_child(PaletteSwap3D.new())
	expect_message("Material Override")
	var node = swap_under(still(Art.texture(arts[0])))
	node.material_override = StandardMaterial3D.new()
	add_child(node)


func test_a_swapper_tells_once_of_an_override_that_comes_later():
	var node = still(Art.texture(arts[0]))
	node.add_child(PaletteSwapper.new())
	node.get_child(0).palette_set = PaletteSet.new()
	node.get_child(0).palette_set.texture = Art.texture(palette)
	var world = world_with(node)
	await capture(world)
	expect_message("Material Override")
	for material in [StandardMaterial3D.new(), null, StandardMaterial3D.new()]:
		node.material_override = material
		await capture(world)


func test_a_swapper_does_in_3d_what_it_does_in_2d():
	var palette_set = PaletteSet.new()
	palette_set.texture = Art.texture(palette)
	palette_set.add_cycle("all", 2.0)
	var nodes = [still(Art.texture(arts[0])), still(null), sprite(arts[0])]
	var worlds = nodes.slice(0, 2).map(world_with) + [stage(nodes[2], arts[0].get_size())]
	for node in nodes.slice(0, 2):
		node.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		node.alpha_cut = SpriteBase3D.ALPHA_CUT_DISCARD
	var opaque = Art.using(sources, arts[0].get_size(), [255, 255, 0])
	for node in [nodes[0], nodes[2]]:
		node.texture = Art.texture(opaque)
		node.add_child(PaletteSwapper.new())
		node.add_child(PaletteDaylight.new())
		node.process_mode = Node.PROCESS_MODE_DISABLED
		node.get_child(0).palette_set = palette_set
	var seen = {}
	for call in [
		["set", ["look", {all = 0}]],
		["blend_to", [{all = Color.ORANGE}, 0.6]],
		["add_status", ["poison"]],
		["set_time_of_day", [0.9]],
		["flash", [Color.RED, 0.5]],
	]:
		for node in [nodes[0], nodes[2]]:
			if call[0] == "set_time_of_day":
				node.get_child(1).time_of_day = call[1][0]
			else:
				node.get_child(0).callv(call[0], call[1])
			node.get_child(0).advance(0.3)
		var flat = await capture(worlds[2])
		seen[flat.get_data()] = true
		nodes[1].texture = Art.texture(flat)
		await check_worlds(worlds, str(call))
	check_equal(seen.size(), 5, "the number of different pictures")
	nodes[0].get_child(0).free()
	nodes[1].texture = nodes[0].texture
	await check_worlds(worlds, "without the swapper")


func test_sharp_bilinear_equals_the_baked_sprite_under_the_same_filter():
	var nodes = [still(Art.texture(arts[0])), still(baked_texture(arts[0]))]
	var swappers = nodes.map(swapper_under)
	swappers[1].look = {}
	swappers[1].palette_set.texture = Art.texture(Art.columns([["f0f"], ["f0f"]]))
	for swapper in swappers:
		swapper.sharp_bilinear = true
	await check_worlds(nodes.map(world_with))


func test_sharp_bilinear_softens_only_the_borders_of_texels():
	var node = still(Art.texture(Art.using(sources, Vector2i(8, 8), [255])))
	var swapper = swapper_under(node)
	var world = world_with(node)
	var hard = (await capture(world)).get_data().to_int32_array()
	swapper.sharp_bilinear = true
	var soft = (await capture(world)).get_data().to_int32_array()
	var shown = hard.size() - hard.count(0)
	var changed = range(hard.size()).filter(func(at): return hard[at] != soft[at]).size()
	check(changed > shown / 10 and changed < shown * 0.7, "%d of %d changed" % [changed, shown])
	expect_message("does nothing in 3D")
	swapper.stepped_light = true
	await capture(world)
