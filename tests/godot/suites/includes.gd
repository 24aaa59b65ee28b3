extends "../support/suite.gd"
## Users' own shaders, built on the includes.

const SIZE = Vector2i(8, 8)
const HEADER = 'shader_type canvas_item;\n%s\n#include "res://addons/palswap/%s.gdshaderinc"\n'

var sources = Art.colors(5, 1)
var palette = Art.columns([sources, Art.colors(5, 2), Art.colors(5, 3)])
var art = Art.using(sources, SIZE)


func check_shader(code, parameters, expected, tint = Color.WHITE):
	var nodes = [sprite(art, shader_material(compile(code), parameters)), sprite(expected)]
	for node in nodes:
		node.modulate = tint
	await check_alike(nodes, SIZE)


func test_swap_colors():
	var body = "void fragment() { COLOR = swap_colors(texture(TEXTURE, UV)); }"
	var parameters = {palette_texture = Art.texture(palette), palette_index = 1}
	await check_shader(HEADER % ["", "palette"] + body, parameters, baked(art, palette, parameters))


func test_an_own_vertex_function_keeps_the_tint():
	var code = HEADER % ["#define PALETTE_OWN_VERTEX", "palette"]
	code += "varying vec4 tint;\nvoid vertex() { tint = COLOR; }\n"
	code += "void fragment() { COLOR = PALETTE_SWAP_TINTED(tint); }"
	await check_shader(code, {palette_texture = Art.texture(palette)}, baked(art, palette), TINT)


func test_the_base_takes_everything_as_arguments():
	var code = HEADER % ["", "palette_base"] + "uniform sampler2D mine : source_color;\n"
	code += "void fragment() { COLOR = _swap_colors(COLOR, mine, 1, true, -2, false); }"
	var parameters = {palette_index = 1, palette_flip_v = true, palette_offset_v = -2}
	await check_shader(code, {mine = Art.texture(palette)}, baked(art, palette, parameters))
	check_equal(compile(code).get_shader_uniform_list().size(), 1, "the number of uniforms")
