// It adds its colors.
shader_type canvas_item;

render_mode blend_add;

group_uniforms Glow;
uniform float amount : hint_range(0, 2) = 0.8;
group_uniforms;

void fragment() { COLOR = vec4(texture(TEXTURE, UV).rgb * amount, COLOR.a); }
