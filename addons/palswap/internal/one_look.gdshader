// The shader of many swappers that show one look. It fetches nothing but the art.
shader_type canvas_item;

#include "small_hash.gdshaderinc"
#include "srgb.gdshaderinc"

vec4 swapped(vec4 color) {
	highp ivec2 found = _palette_look_up_small(color);
	if (found.x < 0) {
		return PALSWAP_UNLISTED(color);
	}
	vec4 cell = vec4((ivec4(found.y) >> ivec4(0, 8, 16, 24)) & ivec4(255)) / 255.0;
	return _palette_replace(color, vec4(_palette_from_srgb(cell.rgb), cell.a), true);
}

void fragment() {
	// Much of a sprite is empty, and so is the hole in a NinePatchRect.
	if (COLOR.a == 0.0) {
		discard;
	} else {
		COLOR = swapped(PALETTE_TEXEL(TEXTURE, UV)) * palette_tint;
	}
}
