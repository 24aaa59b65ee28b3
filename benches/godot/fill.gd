extends SceneTree
## The cost of a pixel, as a multiple of a plain sprite's, and the time to spawn 5,000 materials.
## A frame's cost is the processor's time over all threads, the software driver's included.

const Art = preload("res://tests/support/art.gd")
const Clock = preload("clock.gd")

const SIDE = 1024
const LAYERS = 4
const ROUNDS = 5
## A slow way gets one frame a round, and a fast one as many as fit.
const ROUND_MILLISECONDS = 300
## The usual palette shader, which looks at every row for every pixel.
const FULL_SCAN = """
shader_type canvas_item;
uniform sampler2D palette_texture : source_color, filter_nearest;
void fragment() {
	vec4 art = COLOR;
	for (int row = 0; row < textureSize(palette_texture, 0).y; row++) {
		if (distance(art.rgb, texelFetch(palette_texture, ivec2(0, row), 0).rgb) < 0.0001) {
			COLOR.rgb = texelFetch(palette_texture, ivec2(1, row), 0).rgb;
		}
	}
}
"""
## The least that a lookup can do: it fetches the art, a slot and a cell, and fails under a tint.
const BARE_LOOKUP = """
shader_type canvas_item;
#include "res://addons/palswap/palette_hashed.gdshaderinc"
void fragment() {
	COLOR = texelFetch(_palette_cells, ivec2(1, _palette_look_up(COLOR)), 0);
}
"""


func _initialize():
	_run.call_deferred()


func _run():
	var stages = {}
	for count in [8, 256]:
		var sources = Art.colors(count, 1)
		var art = Art.using(sources, Vector2i(256, 256), [255])
		var palette = Art.texture(Art.columns([sources, Art.colors(count, 2)]))
		var hashed = PaletteSwapMaterial.new()
		hashed.palette_texture = palette
		var bare = hashed.duplicate()
		bare.shader = _compile(BARE_LOOKUP)
		var palette_set = PaletteSet.new()
		palette_set.texture = palette
		var materials = {
			"plain sprite": null,
			"PaletteSwapper": palette_set,
			"PaletteSwapMaterial": hashed,
			"three fetches alone": bare,
			"palette.gdshader": _material(load("res://addons/palswap/palette.gdshader"), palette),
			"full scan": _material(_compile(FULL_SCAN), palette),
		}
		for way in materials:
			stages[[way, count]] = _stage(art, materials[way])
		await _check_agreement(
			materials.keys().slice(1).map(func(way): return stages[[way, count]])
		)

	# The ways take turns, and each keeps its best round, so a busy moment favors none.
	var best = {}
	for turn in ROUNDS:
		for key in stages:
			best[key] = minf(best.get(key, INF), await _frame_time(stages[key]))
	print("RESULT ", RenderingServer.get_current_rendering_method())
	for key in stages:
		var ratio = best[key] / best[["plain sprite", key[1]]]
		print("RESULT   %-20s %4d colors %8.1f ms %6.2f × plain" % (key + [best[key], ratio]))
	_time_spawning()
	quit()


func _compile(code):
	var shader = Shader.new()
	shader.code = code
	return shader


func _material(shader, palette):
	var material = ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter("palette_texture", palette)
	return material


func _stage(art, material):
	var viewport = SubViewport.new()
	viewport.size = Vector2i(SIDE, SIDE)
	for layer in LAYERS:
		var sprite = Sprite2D.new()
		sprite.texture = Art.texture(art)
		sprite.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		sprite.centered = false
		sprite.scale = Vector2(viewport.size) / Vector2(art.get_size())
		if material is PaletteSet:
			sprite.add_child(PaletteSwapper.new())
			sprite.get_child(0).palette_set = material
			sprite.get_child(0).look = {all = 0}
		else:
			sprite.material = material
		viewport.add_child(sprite)
	root.add_child(viewport)
	return viewport


func _check_agreement(viewports):
	for viewport in viewports:
		await _frame_time(viewport)
		if (
			viewport.get_texture().get_image().get_data()
			!= viewports[0].get_texture().get_image().get_data()
		):
			push_error("the ways draw different pixels")


## In milliseconds. Reading the picture back waits for the driver to finish.
func _frame_time(viewport):
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var start = Clock.used().x
	var frames = 0
	while Clock.used().x - start < ROUND_MILLISECONDS and frames < 5:
		frames += 1
		await RenderingServer.frame_post_draw
	viewport.get_texture().get_image()
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	return (Clock.used().x - start) / frames


func _time_spawning():
	var palette = Art.texture(Art.columns([Art.colors(256, 3), Art.colors(256, 4)]))
	var start = Time.get_ticks_usec()
	for place in 5000:
		var sprite = Sprite2D.new()
		sprite.texture = palette
		sprite.material = PaletteSwapMaterial.new()
		sprite.material.palette_texture = palette
		root.add_child(sprite)
	print(
		(
			"RESULT   5,000 sprites with a material each spawn in %d ms"
			% ((Time.get_ticks_usec() - start) / 1000.0)
		)
	)
