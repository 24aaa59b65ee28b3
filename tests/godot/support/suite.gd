@tool
extends Node
## What every suite needs: checks, a stage to draw on, and the command as the judge of pixels.

const Art = preload("art.gd")
## No level times these lies halfway between two, where either rounding would be right.
const TINT = Color(1, 0.8, 0.6, 0.8)

var checks = 0
var scratch = OS.get_environment("SCRATCH")
## The add-on's folder, which one test moves.
var addon = PaletteSet.new().get_script().resource_path.get_base_dir() + "/"


func check(passed, what):
	checks += 1
	if not passed:
		printerr("FAILED %s: %s" % [name, what])


func check_equal(actual, expected, what = ""):
	check(actual == expected, "%s is %s, not %s" % [what, actual, expected])


## Announces a warning or error, which must then be logged before the test ends.
func expect_message(text):
	checks += 1
	printerr("EXPECT ", text)


## No tolerance. A failure leaves both pictures beside the log.
func check_pixels(actual: Image, expected: Image, what = ""):
	check(not expected.is_invisible(), "%s: nothing was expected" % what)
	if actual.get_data() == expected.get_data():
		return
	var stem = scratch.path_join("%s-%d" % [name, checks])
	actual.save_png(stem + "-actual.png")
	expected.save_png(stem + "-expected.png")
	for y in expected.get_height():
		for x in expected.get_width():
			var pair = [actual.get_pixel(x, y).to_html(), expected.get_pixel(x, y).to_html()]
			if pair[0] != pair[1]:
				check(false, "%s: (%d, %d) is %s, not %s" % ([what, x, y] + pair))
				return
	check(false, "%s: the sizes differ" % what)


func stage(node: Node, size: Vector2i, hdr = false) -> SubViewport:
	var viewport = SubViewport.new()
	viewport.size = size
	viewport.use_hdr_2d = hdr
	viewport.transparent_bg = true
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	viewport.add_child(node)
	add_child(viewport)
	return viewport


func capture(viewport: SubViewport) -> Image:
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	return picture_of(viewport)


## What a stage showed in the last frame, as sRGB bytes.
func picture_of(viewport: SubViewport) -> Image:
	var picture = viewport.get_texture().get_image()
	if picture.get_format() == Image.FORMAT_RGBA8:
		return picture
	var is_linear = RenderingServer.get_rendering_device() != null
	return Art.paint(
		picture.get_size(),
		func(x, y):
			var color = picture.get_pixel(x, y)
			if not is_linear or color.a == 0.0:
				return color
			return Color(color / color.a, color.a).linear_to_srgb()
	)


## Draws a node once, and frees it.
func draw(node: Node, size: Vector2i, hdr = false) -> Image:
	var viewport = stage(node, size, hdr)
	var picture = await capture(viewport)
	viewport.queue_free()
	return picture


func sprite(art, material = null) -> Sprite2D:
	var node = Sprite2D.new()
	node.centered = false
	node.texture = Art.texture(art) if art is Image else art
	node.material = material
	return node


## Checks that a stage shows what a plain sprite of `expected` would.
func check_stage(viewport: SubViewport, expected: Image, what = ""):
	var plain = await draw(sprite(expected), viewport.size, viewport.use_hdr_2d)
	check_pixels(await capture(viewport), plain, what)


## Checks a material on a sprite that is filtered, enlarged and tinted, with HDR 2D off and on.
## Drivers turn textures linear less precisely than uniforms, so there the tint does not rescale.
func check_material(art: Image, material: Material, expected: Image, what = ""):
	var size = art.get_size() * 2
	for case in [[false, TINT], [true, Color.WHITE], [true, Color(1, 0, 1, 0.8)]]:
		var nodes = [sprite(art, material), sprite(expected)]
		nodes[0].texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
		for node in nodes:
			node.modulate = case[1]
			node.scale = Vector2(2, 2)
		await check_alike(nodes, size, case[0], "%s, %s" % [what, case])


## Draws two nodes at once, the second as the first should look, and frees them.
func check_alike(nodes: Array, size: Vector2i, hdr = false, what = ""):
	var viewports = nodes.map(stage.bind(size, hdr))
	check_pixels(await capture(viewports[0]), picture_of(viewports[1]), what)
	for viewport in viewports:
		viewport.queue_free()


func swap_material(palette, index = 0) -> PaletteSwapMaterial:
	var material = PaletteSwapMaterial.new()
	material.palette_texture = Art.texture(palette) if palette is Image else palette
	material.palette_index = index
	return material


## `shader` is a Shader, or a file of the add-on.
func shader_material(shader, parameters = {}) -> ShaderMaterial:
	var material = ShaderMaterial.new()
	material.shader = load(addon + shader) if shader is String else shader
	for parameter in parameters:
		material.set_shader_parameter(parameter, parameters[parameter])
	return material


func compile(code: String) -> Shader:
	var shader = Shader.new()
	shader.code = code
	return shader


## Runs a subcommand that takes art and a palette, and returns the image that it writes.
func palswap(subcommand: String, art: Image, palette: Image, flags = []) -> Image:
	var paths = ["art.png", "palette.png", "out.png"].map(scratch.path_join)
	art.save_png(paths[0])
	palette.save_png(paths[1])
	DirAccess.remove_absolute(paths[2])
	var arguments = [subcommand, paths[0], "--palette", paths[1], "-o", paths[2]] + flags
	var output = []
	var status = OS.execute(OS.get_environment("PALSWAP"), arguments, output, true)
	check_equal(status, 0, "the status of palswap, which said %s," % [output])
	var result = Image.load_from_file(paths[2])
	result.convert(Image.FORMAT_RGBA8)
	return result


## What the command bakes for these shader parameters.
func baked(art: Image, palette: Image, parameters = {}) -> Image:
	var flags = [
		"--index=%d" % parameters.get("palette_index", 0),
		"--offset=%d" % parameters.get("palette_offset_v", 0),
		"--tolerance=%s" % parameters.get("tolerance", 0),
	]
	if parameters.get("palette_flip_v"):
		flags.append("--flip")
	if parameters.get("palette_alpha"):
		flags.append("--palette-alpha")
	return palswap("apply", art, palette, flags)
