// An outline, from the alpha of four neighbors.
shader_type canvas_item;

uniform vec4 line_color : source_color = vec4(1.0);
uniform float width : hint_range(0.0, 4.0) = 1.0;

void fragment() {
	vec2 size = TEXTURE_PIXEL_SIZE * width;
	float around = texture(TEXTURE, UV + vec2(-size.x, 0)).a + texture(TEXTURE, UV + vec2(size.x, 0)).a;
	around += texture(TEXTURE, UV + vec2(0, size.y)).a + texture(TEXTURE, UV - vec2(0, size.y)).a;
	vec4 own = texture(TEXTURE, UV);
	COLOR = mix(own, line_color, min(around, 1.0) - own.a * min(around, 1.0));
}
