// Swaps the colors of any CanvasItem. Put it in a ShaderMaterial and set the palette texture.
shader_type canvas_item;

#include "palette.gdshaderinc"

void fragment() {
	COLOR = PALETTE_SWAP;
}
