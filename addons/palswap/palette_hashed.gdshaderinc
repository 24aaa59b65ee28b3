// palette.gdshaderinc at a cost that does not grow with the number of colors. Include this in its
// place, and put your shader in a PaletteSwapMaterial, which builds the lookup.
#ifndef PALSWAP_HASHED_INCLUDED
#define PALSWAP_HASHED_INCLUDED

#define PALSWAP_OWN_SWAP_COLORS
#include "palette.gdshaderinc"
#include "internal/shaders/hash.gdshaderinc"

vec4 swap_colors(vec4 color_) {
	// PaletteSwapMaterial puts a single pixel in palette_texture while its lookup is in force. If
	// anything else is there, a script has set the parameter directly, and only a scan is right.
	if (textureSize(palette_texture, 0).x > 1) {
		return _swap_colors(color_, palette_texture,
				palette_index, palette_flip_v, palette_offset_v, palette_alpha);
	}
	return _palette_swap_row(color_, _palette_look_up(color_), _palette_cells, _palette_size,
			palette_index, palette_flip_v, palette_offset_v, palette_alpha);
}

#endif
