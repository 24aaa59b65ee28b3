extends "../support/look_suite.gd"
## A node's material is the game's, and the look shows through it as if the art were baked.

const FOLDER = "res://tests/shaders/"
const HEAD = "shader_type canvas_item;"
const LOOK = {skin = "pale", hair = "green"}
const SIZE = Vector2i(36, 28)

var small_art = Art.paint(
	Vector2i(16, 12),
	func(x, y):
		var is_inside = x > 1 and x < 13 and y > 1 and y < 10 and (x * y) % 7 != 0
		return Color((SOURCES + [OUTLINE])[(x + y / 2) % 6]) if is_inside else Color(0, 0, 0, 0)
)
var noise = Art.texture(Art.using(Art.colors(20, 5) + SOURCES, Vector2i(16, 12), [255]))


## A node with a swapper and one with baked art, each on a stage with a backdrop and a lamp.
func pair_with(material, hdr = false, make = sprite) -> Array:
	var nodes = [
		make.call(Art.texture(small_art)), make.call(palette_set.bake(Art.texture(small_art), LOOK))
	]
	var swapper = PaletteSwapper.new()
	swapper.palette_set = palette_set
	swapper.look = LOOK
	nodes[0].add_child(swapper)
	for node in nodes:
		node.material = material
		node.scale = Vector2(2, 2)
		node.modulate = Color.WHITE if hdr else TINT
		var backdrop = ColorRect.new()
		backdrop.color = Color("304050")
		backdrop.size = SIZE
		var lamp = DirectionalLight2D.new()
		lamp.energy = 0.2
		for part in [lamp, node]:
			backdrop.add_child(part)
		stage(backdrop, SIZE, hdr)
	return nodes


## Within a level, as a driver may round a uniform's color otherwise than a texture's.
func check_pair(nodes, what):
	await RenderingServer.frame_post_draw
	var pictures = nodes.map(func(node): return picture_of(node.get_viewport()))
	var is_near = pictures[0].compute_image_metrics(pictures[1], false).max <= 1.0
	check_pixels(pictures[1] if is_near else pictures[0], pictures[1], what)


func corpus_material(file) -> ShaderMaterial:
	return shader_material(load(FOLDER + file + ".gdshader"), {other = noise})


func corpus() -> Array:
	var files = Array(DirAccess.get_files_at(FOLDER)).filter(
		func(own): return own.ends_with("shader")
	)
	return files.map(func(own): return own.get_basename())


func test_every_shader_of_the_corpus():
	var files = corpus()
	check(files.size() >= 20, "the corpus is short")
	var sheet = Image.create_empty(SIZE.x * 6, SIZE.y * 5, false, Image.FORMAT_RGBA8)
	for file in files:
		for hdr in [true, false]:
			var material = corpus_material(file)
			var nodes = pair_with(material, hdr)
			await check_pair(nodes, "%s, HDR %s" % [file, hdr])
			check_equal(nodes[0].material, material, "the node's material")
			var at = SIZE * Vector2i(files.find(file) % 6, files.find(file) / 6)
			sheet.blit_rect(picture_of(nodes[0].get_viewport()), Rect2i(Vector2i.ZERO, SIZE), at)
			for node in nodes:
				node.get_viewport().free()
	sheet.save_png(scratch + "/corpus.png")


## A daylight of no strength changes no color, and yet has all its code in the shader.
func test_every_shader_of_the_corpus_at_night():
	for file in corpus():
		var nodes = pair_with(corpus_material(file))
		var daylight = PaletteDaylight.new()
		daylight.time_of_day = 0.0
		daylight.strength = 0.0
		nodes[0].add_sibling(daylight)
		await check_pair(nodes, file)
		for node in nodes:
			node.get_viewport().free()


## On Forward+ and Mobile, Godot takes a parameter or a local for a uniform of the same name.
func test_no_name_in_the_includes_is_one_that_a_game_would_use():
	var shown = ["swap_colors", "flash_color"]
	var declared = RegEx.create_from_string(
		r"\b(?:float|u?int|bool|[iub]?vec\d|mat\d|sampler\dD) (\w+)"
	)
	var files = ["palette", "palette_base", "palette_bytes", "palette_canvas", "palette_hashed"]
	files = files.map(func(own): return own + ".gdshaderinc")
	for file in DirAccess.get_files_at(addon + "internal/shaders"):
		if file.ends_with("inc") and file.get_basename() not in ["crowd", "flipbook", "srgb"]:
			files.append("internal/shaders/" + file)
	for file in files:
		var code = RegEx.create_from_string("//.*").sub(load(addon + file).code, "", true)
		for found in declared.search_all(code):
			var own = found.get_string(1)
			var is_ours = own.begins_with("_") or own.begins_with("palette_") or own.ends_with("_")
			check(is_ours or own in shown, "%s has %s" % [file, own])


func test_the_include_beside_a_vertex_function_or_a_flash_color():
	var include = '#include "%spalette.gdshaderinc"\n' % addon
	var wind = "void vertex() { VERTEX.x += 2.0; COLOR.g *= 0.5; }\n"
	var flash = "uniform vec4 flash_color = vec4(1.0);\n"
	var dim = "COLOR.rgb *= flash_color.rgb;"
	for case in [[wind, null], [wind, ""], [flash, dim], [wind + flash, dim], ["", null]]:
		var stages = ["COLOR = PALETTE_SWAP;", ""].map(
			func(first):
				return "void fragment() { %s %s }" % [first, case[1]] if case[1] != null else ""
		)
		var nodes = pair_with(null)
		if case[0]:
			# Godot says these of the game's own material, which is not what is drawn.
			expect_message("Redefinition of")
			expect_message("Shader compilation failed")
			if RenderingServer.get_rendering_device():
				expect_message('"version" is null')
		var codes = [HEAD + "\n" + include + case[0] + stages[0], HEAD + case[0] + stages[1]]
		for place in 2:
			var parameters = {flash_color = Vector4(1.0, 0.5, 0.25, 1.0)}
			nodes[place].material = shader_material(compile(codes[place]), parameters)
		await check_pair(nodes, str(case))


func test_a_set_too_large_for_uniforms():
	var more = Art.colors(100, 1)
	palette_set.texture = Art.texture(
		Art.columns([SOURCES + more] + PALETTES.map(func(own): return own + more))
	)
	for file in ["outline", "blur", "another_swap"]:
		await check_pair(pair_with(corpus_material(file)), file)


func test_a_visual_shader():
	var shader = VisualShader.new()
	shader.set_mode(Shader.MODE_CANVAS_ITEM)
	var nodes = [
		VisualShaderNodeTexture.new(), VisualShaderNodeTexture.new(), VisualShaderNodeColorOp.new()
	]
	nodes[0].source = VisualShaderNodeTexture.SOURCE_2D_TEXTURE
	nodes[1].texture = noise
	for place in nodes.size():
		shader.add_node(VisualShader.TYPE_FRAGMENT, nodes[place], Vector2.ZERO, place + 2)
	for link in [[2, 0, 4, 0], [3, 0, 4, 1], [4, 0, 0, 0]]:
		shader.connect_nodes.callv([VisualShader.TYPE_FRAGMENT] + link)
	await get_tree().process_frame
	await check_pair(pair_with(shader_material(shader)), "a visual shader")


func test_a_canvas_item_material_in_every_mode():
	var material = CanvasItemMaterial.new()
	var nodes = pair_with(material)
	for blend in 4:
		for light in 3:
			material.blend_mode = blend
			material.light_mode = light
			await get_tree().process_frame
			await check_pair(nodes, "blend mode %d, light mode %d" % [blend, light])


func test_a_flipbook_of_particles():
	var material = CanvasItemMaterial.new()
	material.particles_animation = true
	material.particles_anim_h_frames = 2
	var particles = func(texture):
		var node = CPUParticles2D.new()
		node.texture = texture
		node.amount = 1
		node.lifetime = 100.0
		node.gravity = Vector2.ZERO
		node.position = SIZE / 2
		node.anim_offset_min = 0.6
		node.anim_offset_max = 0.6
		return node
	var nodes = pair_with(material, false, particles)
	for rows in [1, 2]:
		material.particles_anim_v_frames = rows
		await capture(nodes[0].get_viewport())
		await check_pair(nodes, "%d rows" % rows)


func test_the_game_sets_changes_and_clears_its_material_in_any_frame():
	var nodes = pair_with(null)
	var shared = corpus_material("hit_flash")
	var deeds = [
		func(node): node.material = shared,
		func(_node): shared.set_shader_parameter("amount", 0.8),
		func(node): node.set_indexed("material:shader_parameter/flash_color", Color.BLUE),
		func(_node): shared.set_shader_parameter("amount", null),
		func(_node): shared.shader = compile(load(FOLDER + "wave.gdshader").code),
		func(_node): shared.shader.code = load(FOLDER + "gray.gdshader").code,
		func(node): node.material = shared.duplicate(),
		func(node): node.material.shader = null,
		func(node): node.material = null,
		func(node): node.material = node.material,
	]
	for place in deeds.size():
		await get_tree().process_frame
		for node in nodes:
			deeds[place].call(node)
		await check_pair(nodes, "deed %d" % place)
	check_equal(nodes[0].material, null, "the material")


func test_an_array_that_is_changed_in_place():
	var code = HEAD + "uniform float parts[2]; void fragment() { COLOR.r *= parts[1]; }"
	for parts in [[1.0, 1.0], PackedFloat32Array([1.0, 1.0])]:
		var material = shader_material(compile(code), {parts = parts})
		var nodes = pair_with(material)
		await check_pair(nodes, "at first")
		parts[1] = 0.2
		material.set_shader_parameter("parts", parts)
		await check_pair(nodes, "afterward")


func test_a_corpse_keeps_the_look_and_a_borrowed_material_draws_the_art():
	var swapper = swapper_with({hair = "red"}, sprite(art, corpus_material("wind")))
	swapper.get_parent().material.set_shader_parameter("amount", 0.0)
	var others = [sprite(art), sprite(art, swapper.get_parent().material)]
	others[0].add_child(swapper.duplicate())
	for node in others:
		stage(node, art.get_size())
	swapper.get_parent().free()
	await check_shows(others[0], SKIN + RED)
	await check_shows(others[1], SOURCES)


func test_a_layer_shows_its_own_look_through_its_parents_material():
	var layer = func(texture):
		var node = sprite(texture)
		node.use_parent_material = true
		return node
	var nodes = pair_with(null, false, layer)
	var deeds = [
		func(node): node.get_parent().material = corpus_material("gray"),
		func(node): node.get_parent().material = corpus_material("hit_flash"),
		func(node): node.get_parent().material.set_shader_parameter("amount", 0.8),
		func(node): node.use_parent_material = false,
		func(node): node.use_parent_material = true,
		func(node): node.get_parent().material = null,
	]
	for place in deeds.size():
		await get_tree().process_frame
		for node in nodes:
			deeds[place].call(node)
		await check_pair(nodes, "deed %d" % place)
	deeds[0].call(nodes[0])
	deeds[0].call(nodes[1])
	nodes[0].get_child(0).free()
	nodes[1].texture = nodes[0].texture
	await check_pair(nodes, "with no swapper")


func test_a_swapper_that_replaces_another_keeps_its_look():
	for hair in ["green", "red"]:
		var old = swapper_with({hair = hair})
		var fresh = old.duplicate()
		fresh.look = {hair = "red"}
		old.add_sibling(fresh)
		old.queue_free()
		await check_shows(fresh, SKIN + RED)


func test_a_flash_covers_what_a_shader_draws():
	var swapper = swapper_with({}, sprite(art, corpus_material("gray")))
	swapper.flash(Color.RED)
	await check_shows(swapper, ["f00", "f00", "f00", "f00", "f00"], "", "f00")


func test_a_flash_leaves_what_is_transparent_alone_in_any_blend_mode():
	var material = CanvasItemMaterial.new()
	material.blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA
	var nodes = pair_with(material)
	nodes[0].get_child(0).flash(Color.RED, 100.0)
	var pictures = [await capture(nodes[0].get_viewport()), picture_of(nodes[1].get_viewport())]
	check_equal(pictures[0].get_pixel(0, 0), pictures[1].get_pixel(0, 0), "the corner")
	check(pictures[0].get_pixel(4, 4).r > 0.9, "it does not flash")


func test_a_read_that_cannot_be_swapped_is_reported():
	var reads = {
		"textureProj(TEXTURE, vec3(UV, 1.0))": "reads the art with textureProj()",
		"textureLod(TEXTURE, UV, 2.0)": "blurs the art with textureLod()",
	}
	for read in reads:
		var code = HEAD + "void fragment() { COLOR.a = %s.a; }" % read
		var node = sprite(art, shader_material(compile(code)))
		node.name = "Odd"
		expect_message("Odd: The look does not show in full, as its shader " + reads[read])
		await check_shows(swapper_with({hair = "red"}, node), SKIN + RED)
