// Swaps the colors of any CanvasItem. Put it in a ShaderMaterial and set the palette texture.
shader_type canvas_item;

#define PALSWAP_NO_FLASH
#include "palette.gdshaderinc"

void fragment() {
	COLOR = PALETTE_SWAP;
}
