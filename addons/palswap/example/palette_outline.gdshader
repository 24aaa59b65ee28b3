// Your own effect on top of a swap. The art needs a transparent pixel around it for the outline.
shader_type canvas_item;

#include "../palette.gdshaderinc"

uniform vec4 outline_color : source_color = vec4(1.0);

void fragment() {
	COLOR = PALETTE_SWAP;

	vec2 across = vec2(TEXTURE_PIXEL_SIZE.x, 0.0);
	vec2 down = vec2(0.0, TEXTURE_PIXEL_SIZE.y);
	float neighbors = PALETTE_TEXEL(TEXTURE, UV - across).a + PALETTE_TEXEL(TEXTURE, UV + across).a
			+ PALETTE_TEXEL(TEXTURE, UV - down).a + PALETTE_TEXEL(TEXTURE, UV + down).a;
	if (PALETTE_TEXEL(TEXTURE, UV).a == 0.0 && neighbors > 0.0) {
		COLOR = outline_color * palette_tint;
	}
}
