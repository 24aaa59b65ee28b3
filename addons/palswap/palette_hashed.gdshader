// The shader of PaletteSwapMaterial.
shader_type canvas_item;

#include "palette_hashed.gdshaderinc"

void fragment() {
	COLOR = PALETTE_SWAP;
}
