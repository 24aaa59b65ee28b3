// Turns a swap_colors() into a one-line fragment() for a CanvasItem:
//
//     COLOR = PALETTE_SWAP;
//
// By the time fragment() runs, COLOR is the texel times the node's tint, and matches no source
// color. So the tint is kept aside in vertex(), and applied after the swap.
#ifndef PALSWAP_CANVAS_INCLUDED
#define PALSWAP_CANVAS_INCLUDED

#include "palette_base.gdshaderinc"

#ifdef PALSWAP_STEPPED_LIGHT
#define PALSWAP_SWAP_AT(at) _palette_swap_in_light(PALETTE_TEXEL(TEXTURE, at), \
		_palette_light_on(_palette_texel_center(at, textureSize(TEXTURE, 0)), UV, SCREEN_UV))
#else
#define PALSWAP_SWAP_AT(at) swap_colors(PALETTE_TEXEL(TEXTURE, at))
#endif

#ifdef PALSWAP_SHARP_BILINEAR
#include "internal/sharp_bilinear.gdshaderinc"
#else
// Where the incoming alpha is 0 it stays 0, which keeps the hole in a NinePatchRect.
#define PALETTE_SWAP_TINTED(tint) (PALSWAP_SWAP_AT(UV) * (tint) * vec4(1.0, 1.0, 1.0, sign(COLOR.a)))
#endif

// A shader with its own vertex() defines PALETTE_OWN_VERTEX, keeps COLOR in a varying, and passes
// that to PALETTE_SWAP_TINTED. Forgetting to is then a compile error, not an invisible sprite.
#ifndef PALETTE_OWN_VERTEX
varying vec4 palette_tint;

void vertex() {
	palette_tint = COLOR;
}

#define PALETTE_SWAP PALETTE_SWAP_TINTED(palette_tint)
#endif

#endif
