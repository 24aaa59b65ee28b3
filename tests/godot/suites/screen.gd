extends "../support/suite.gd"
## palette_screen.gdshader, against the command run on a picture of the screen.

# Compatibility has no screen texture at 40 pixels or less.
const SIZE = Vector2i(48, 48)

var palette = Art.columns([Art.colors(9, 1) + ["00000000"], Art.colors(9, 2) + ["fff"]])


func check_screen(parameters):
	for hdr in [false, true]:
		var scene = sprite(Art.using(Art.colors(1000, 3) + Art.colors(9, 1), SIZE, [255]))
		var viewport = stage(scene, SIZE, hdr)
		# Under HDR 2D a tint would give colors between two levels, which may round either way.
		scene.modulate = Color.WHITE if hdr else Color(1, 0.8, 0.9)
		var before = await capture(viewport)

		var cover = ColorRect.new()
		cover.size = SIZE
		var all = parameters.merged({palette_texture = Art.texture(palette)})
		cover.material = shader_material("palette_screen.gdshader", all)
		var layer = CanvasLayer.new()
		layer.add_child(cover)
		viewport.add_child(layer)
		var is_off = parameters.get("palette_index") == -1
		var expected = (
			before if is_off else baked(before, palette, parameters.merged({tolerance = 1.75}))
		)
		await check_stage(viewport, expected, "%s, HDR %s" % [parameters, hdr])


func test_every_color_takes_the_nearest():
	await check_screen({})


func test_tolerance_flip_and_offset():
	await check_screen({tolerance = 0.25, palette_flip_v = true, palette_offset_v = 3})


func test_index_minus_one_turns_it_off():
	await check_screen({palette_index = -1})
