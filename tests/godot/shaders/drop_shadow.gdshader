// A shadow behind the art, with a struct.
shader_type canvas_item;

struct Shadow { vec2 offset; vec4 color; };

void fragment() {
	Shadow shadow = Shadow(vec2(2.0, 1.0), vec4(0.0, 0.0, 0.2, 0.6));
	float covered = texture(TEXTURE, UV - shadow.offset * TEXTURE_PIXEL_SIZE).a;
	COLOR = mix(shadow.color * covered, COLOR, COLOR.a);
}
