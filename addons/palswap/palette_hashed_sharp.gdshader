// The shader of a PaletteSwapMaterial with Sharp Bilinear on.
shader_type canvas_item;

#define PALSWAP_SHARP_BILINEAR
#include "palette_hashed.gdshaderinc"

void fragment() {
	COLOR = PALETTE_SWAP;
}
