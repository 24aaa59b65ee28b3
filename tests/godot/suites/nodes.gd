extends "../support/suite.gd"
## Every kind of 2D node, with each way to swap, against the same node with baked art.

const SIZE = Vector2i(48, 48)

var sources = Art.colors(7, 1)
var palette = Art.columns([sources, Art.colors(7, 2)])
var art = Art.using(sources, Vector2i(16, 16))
var expected = baked(art, palette)


## Each is a material and the art for it.
func ways():
	var parameters = {palette_texture = Art.texture(palette)}
	var lists = {
		original_colors = PackedColorArray(sources),
		replace_colors = PackedColorArray(Art.colors(7, 2)),
	}
	var uv_image = {palette_texture = Art.texture(Art.columns([Art.colors(7, 2)]))}
	var uv_art = palswap("encode", art, Art.columns([sources]), ["--uv"])
	return [
		[shader_material("palette.gdshader", parameters), art],
		[swap_material(palette), art],
		[shader_material("palette_list.gdshader", lists), art],
		[shader_material("palette_indexed.gdshader", parameters), palswap("encode", art, palette)],
		[shader_material("palette_uv.gdshader", uv_image), uv_art],
	]


## `build` makes a node from a texture.
func check_node(build, tried = ways(), plain_material = null):
	for hdr in [false, true]:
		var plain = stage_built(build, plain_material, expected, hdr)
		var stages = tried.map(func(way): return stage_built(build, way[0], way[1], hdr))
		# Tiles and particles take a few frames to appear.
		await capture(plain)
		var wanted = await capture(plain)
		for place in tried.size():
			var shader = tried[place][0].shader.resource_path.get_file()
			# check_material() says why a tinted list has no exact counterpart under HDR 2D.
			if not (hdr and shader == "palette_list.gdshader"):
				check_pixels(picture_of(stages[place]), wanted, "%s, HDR %s" % [shader, hdr])
		for viewport in stages + [plain]:
			viewport.queue_free()


func stage_built(build, material, image, hdr):
	return stage(
		made(build.call(Art.texture(image)), {material = material, modulate = TINT}), SIZE, hdr
	)


func made(node, properties):
	for property in properties:
		node.set(property, properties[property])
	return node


func region_of(texture, rect):
	return made(AtlasTexture.new(), {atlas = texture, region = rect, filter_clip = true})


func test_sprite_frames_flipped_and_turned():
	var properties = {hframes = 2, frame = 1, flip_h = true, position = Vector2(24, 24)}
	properties.rotation_degrees = 90
	await check_node(func(texture): return made(sprite(texture), properties))


func test_animated_sprite_of_atlas_textures():
	var build = func(texture):
		var frames = SpriteFrames.new()
		frames.add_frame("default", region_of(texture, Rect2(0, 0, 8, 8)))
		frames.add_frame("default", region_of(texture, Rect2(5, 3, 8, 8)))
		return made(AnimatedSprite2D.new(), {sprite_frames = frames, frame = 1, centered = false})
	await check_node(build)


func test_tile_map_layer():
	var build = func(texture):
		var atlas = TileSetAtlasSource.new()
		made(atlas, {texture = texture, texture_region_size = Vector2i(8, 8)})
		var layer = made(
			TileMapLayer.new(), {tile_set = made(TileSet.new(), {tile_size = Vector2i(8, 8)})}
		)
		layer.tile_set.add_source(atlas, 0)
		for corner in [Vector2i(0, 0), Vector2i(1, 1)]:
			atlas.create_tile(corner)
			layer.set_cell(corner * 2, 0, corner)
		return layer
	await check_node(build)


func test_nine_patch_rect():
	var properties = {patch_margin_left = 4, patch_margin_top = 4, size = Vector2(40, 40)}
	properties.axis_stretch_horizontal = NinePatchRect.AXIS_STRETCH_MODE_TILE
	await check_node(
		func(texture): return made(NinePatchRect.new(), properties.merged({texture = texture}))
	)


func test_texture_rect():
	var properties = {stretch_mode = TextureRect.STRETCH_TILE, size = Vector2(40, 40)}
	await check_node(
		func(texture): return made(TextureRect.new(), properties.merged({texture = texture}))
	)


func test_polygon():
	var properties = {
		polygon = PackedVector2Array([Vector2(0, 0), Vector2(32, 0), Vector2(0, 32)]),
		color = Color(0.4, 1, 1),
	}
	await check_node(
		func(texture): return made(Polygon2D.new(), properties.merged({texture = texture}))
	)


func test_normal_map_under_a_light():
	var build = func(texture):
		var normals = Art.texture(Art.using(Art.colors(5, 3), Vector2i(16, 16), [255]))
		var node = sprite(
			made(CanvasTexture.new(), {diffuse_texture = texture, normal_texture = normals})
		)
		var glow = Art.texture(Art.using(["fc8"], Vector2i(32, 32), [255]))
		node.add_child(made(PointLight2D.new(), {texture = glow, height = 8.0}))
		node.add_child(made(CanvasModulate.new(), {color = Color(0.3, 0.3, 0.5)}))
		return node
	await check_node(build)


func test_the_children_of_a_canvas_group():
	var pictures = []
	for child in [sprite(art, swap_material(palette)), sprite(expected)]:
		var group = made(CanvasGroup.new(), {self_modulate = Color(1, 0.5, 1, 0.5)})
		group.add_child(child)
		pictures.append(await draw(group, SIZE))
	check_pixels(pictures[0], pictures[1])


## One particle that stands still, `phase` of the way through its flipbook.
func particle(texture, on_gpu, phase = 0.0):
	var node = GPUParticles2D.new() if on_gpu else CPUParticles2D.new()
	made(
		node,
		{
			texture = texture,
			amount = 1,
			lifetime = 100.0,
			preprocess = 0.2,
			position = Vector2(24, 24)
		}
	)
	var motion = {anim_offset_max = phase, anim_offset_min = phase, color = Color(0.4, 1, 1)}
	if on_gpu:
		node.process_material = made(
			ParticleProcessMaterial.new(), motion.merged({gravity = Vector3.ZERO})
		)
		return node
	return made(node, motion.merged({gravity = Vector2.ZERO}))


func test_particles():
	for on_gpu in [false, true]:
		await check_node(particle.bind(on_gpu))


func test_particle_flipbooks():
	for loops in [false, true]:
		var flipbook = {
			particles_anim_h_frames = 4, particles_anim_v_frames = 2, particles_anim_loop = loops
		}
		var plain = made(CanvasItemMaterial.new(), flipbook.merged({particles_animation = true}))
		var hashed = swap_material(palette)
		hashed.shader = load(addon + "palette_particles.gdshader")
		for parameter in flipbook:
			hashed.set_shader_parameter(parameter, flipbook[parameter])
		var bare = shader_material(
			hashed.shader, flipbook.merged({palette_texture = Art.texture(palette)})
		)
		for on_gpu in [false, true]:
			for phase in [0.7, 1.3]:
				await check_node(particle.bind(on_gpu, phase), [[hashed, art], [bare, art]], plain)


func test_a_swapper_on_a_flipbook_works_with_either_material():
	var flipbook = {particles_anim_h_frames = 4, particles_anim_v_frames = 2}
	var plain = made(CanvasItemMaterial.new(), flipbook.merged({particles_animation = true}))
	var palette_set = made(PaletteSet.new(), {texture = Art.texture(palette)})
	var build = func(texture):
		var node = particle(texture, false, 0.7)
		node.add_child(made(PaletteSwapper.new(), {palette_set = palette_set, look = {all = 0}}))
		return node
	var advised = shader_material("palette_particles.gdshader", flipbook)
	var viewports = [
		stage_built(build, advised, art, false),
		stage_built(particle.bind(false, 0.7), plain, expected, false),
	]
	await capture(viewports[0])
	check_pixels(await capture(viewports[0]), picture_of(viewports[1]))


func test_a_swap_on_a_canvas_group_is_reported():
	var swapped = CanvasGroup.new()
	swapped.add_child(PaletteSwapper.new())
	expect_message("A CanvasGroup cannot be swapped")
	add_child(swapped)

	var groups = [made(CanvasGroup.new(), {material = swap_material(palette)}), CanvasGroup.new()]
	for group in groups:
		expect_message("white box")
		await capture(stage(group, SIZE))
	groups[1].material = groups[0].material

	var own = swap_material(palette)
	own.shader = load(addon + "palette_screen.gdshader")
	groups[0].material = own
