// It reads the art somewhere else.
shader_type canvas_item;

void fragment() {
	COLOR = texture(TEXTURE, vec2(UV.x + floor(sin(UV.y * 9.0) * 2.0) * TEXTURE_PIXEL_SIZE.x, UV.y));
}
