// Palette swapping for your own shader:
//
//     shader_type canvas_item;
//     #include "res://addons/palswap/palette.gdshaderinc"
//
//     void fragment() {
//         COLOR = PALETTE_SWAP;
//     }
//
// PALETTE_SWAP is the node's pixel, swapped and then tinted. swap_colors() swaps any other texel.
#ifndef PALSWAP_INCLUDED
#define PALSWAP_INCLUDED

#include "palette_base.gdshaderinc"
#include "palette_canvas.gdshaderinc"

/** One pixel a color. The left column holds the art's colors, and each other column a palette. */
uniform sampler2D palette_texture : source_color, filter_nearest, hint_default_transparent;
/** 0 is the second column. -1 shows the art as drawn. */
uniform int palette_index = 0;
/** Mirrors the palette top to bottom. */
uniform bool palette_flip_v = false;
/** Shifts the palette down by this many rows, wrapping. Animate it to cycle colors. */
uniform int palette_offset_v = 0;
/** Multiplies the art's alpha by the palette's. When off, a transparent cell keeps the color. */
uniform bool palette_alpha = false;

// A PaletteSwapper flashes all that a shader draws, so this has nothing to add.
vec4 flash_color(vec4 color_) {
	return color_;
}

// The includes that find a pixel's row in another way bring their own.
#ifndef PALSWAP_OWN_SWAP_COLORS
vec4 swap_colors(vec4 color_) {
	return _swap_colors(color_, palette_texture,
			palette_index, palette_flip_v, palette_offset_v, palette_alpha);
}
#endif

#endif
