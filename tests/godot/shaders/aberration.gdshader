// Each channel from another place, one of them with a bias.
shader_type canvas_item;

void fragment() {
	vec2 shift = vec2(TEXTURE_PIXEL_SIZE.x, 0.0);
	COLOR.r = texture(TEXTURE, UV + shift, 0.0).r;
	COLOR.b = texture(TEXTURE, UV - shift).b;
}
