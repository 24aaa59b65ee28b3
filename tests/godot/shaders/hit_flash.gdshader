// A hit flash, with the usual name for its color.
shader_type canvas_item;

uniform vec4 flash_color : source_color = vec4(1.0, 0.2, 0.2, 1.0);
uniform float amount = 0.4;

void fragment() {
	vec4 color = texture(TEXTURE, UV);
	color.rgb = mix(color.rgb, flash_color.rgb, amount);
	COLOR = color;
}
