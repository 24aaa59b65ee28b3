// For art that holds rows of a palette texture in place of colors: red + 256 × green.
// `palswap encode` makes it. A palette index of -1 shows the source colors.
shader_type canvas_item;

#define PALSWAP_OWN_SWAP_COLORS
#include "palette.gdshaderinc"
#include "palette_bytes.gdshaderinc"

vec4 swap_colors(vec4 color) {
	int row = _palette_encoded_row(color, textureSize(palette_texture, 0).y);
	return _palette_swap_as_source(color, row, palette_texture,
			palette_index, palette_flip_v, palette_offset_v, palette_alpha);
}

void fragment() {
	COLOR = PALETTE_SWAP;
}
