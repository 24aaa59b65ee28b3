// Where it reads depends on what it read.
shader_type canvas_item;

void fragment() {
	COLOR = texture(TEXTURE, UV + vec2(step(0.4, texture(TEXTURE, UV).g), 0.0) * TEXTURE_PIXEL_SIZE);
}
