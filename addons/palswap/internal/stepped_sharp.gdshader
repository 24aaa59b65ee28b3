// The shader of a PaletteSwapper with Stepped Light and Sharp Bilinear on.
shader_type canvas_item;

#define PALSWAP_SHARP_BILINEAR
#define PALSWAP_STEPPED_LIGHT
#include "../palette_hashed.gdshaderinc"

void fragment() {
	COLOR = PALETTE_SWAP;
}
