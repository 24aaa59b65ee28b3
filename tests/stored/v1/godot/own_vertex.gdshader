shader_type canvas_item;

#define PALETTE_OWN_VERTEX
#include "res://addons/palswap/palette_hashed.gdshaderinc"

varying vec4 tint;

void vertex() {
	tint = COLOR;
}

void fragment() {
	COLOR = PALETTE_SWAP_TINTED(tint);
}
