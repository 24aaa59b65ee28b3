// Uniforms with everyday names, and locals that hide Godot's own functions.
shader_type canvas_item;

uniform vec4 color : source_color = vec4(1.0, 0.5, 0.5, 1.0);
uniform float size = 0.25;
uniform float curve = 1.0;
uniform int row = 1;
uniform float place = 1.0;

void fragment() {
	vec4 texture = texture(TEXTURE, UV);
	float distance = length(UV - 0.5);
	float mix = distance < size ? curve : 0.0;
	float sign = float(row) * place;
	COLOR.rgb = texture.rgb * (1.0 - mix) + color.rgb * mix * sign;
}
