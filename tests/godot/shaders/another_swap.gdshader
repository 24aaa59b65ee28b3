// A swap of its own, whose uniforms have the names of ours.
shader_type canvas_item;

uniform sampler2D palette_texture : source_color, filter_nearest, hint_default_black;
uniform int palette_index = 5;

void fragment() {
	COLOR.rgb = mix(COLOR.rgb, texelFetch(palette_texture, ivec2(0), 0).rgb, float(palette_index) / 20.0);
}
