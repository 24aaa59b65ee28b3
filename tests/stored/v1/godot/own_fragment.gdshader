shader_type canvas_item;

#include "res://addons/palswap/palette.gdshaderinc"

void fragment() {
	vec4 texel = PALETTE_TEXEL(TEXTURE, UV);
	vec4 plain = _swap_colors(texel, palette_texture,
			palette_index, palette_flip_v, palette_offset_v, palette_alpha);
	vec4 swapped = PALETTE_SWAP;
	COLOR = vec4(swapped.r, swap_colors(texel).g, flash_color(plain).b, texel.a * palette_tint.a);
}
