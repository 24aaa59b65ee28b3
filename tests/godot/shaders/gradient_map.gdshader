// Lightness picks a color from another texture.
shader_type canvas_item;

uniform sampler2D other : source_color, filter_nearest;

void fragment() {
	float lightness = dot(COLOR.rgb, vec3(0.299, 0.587, 0.114));
	COLOR.rgb = texture(other, vec2(lightness, 0.5)).rgb;
}
