// Swaps particles whose texture is a flipbook. That is otherwise the job of a CanvasItemMaterial,
// whose place this takes, so it has the same three settings.
shader_type canvas_item;

#define PALETTE_OWN_VERTEX
#include "palette_hashed.gdshaderinc"
#include "internal/shaders/flipbook.gdshaderinc"

varying vec4 tint;

void vertex() {
	tint = COLOR;
	_palette_turn_flipbook(VERTEX, UV, INSTANCE_CUSTOM.z);
}

void fragment() {
	COLOR = PALETTE_SWAP_TINTED(tint);
}
