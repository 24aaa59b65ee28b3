// Turns a swap_colors() into a one-line fragment() for a CanvasItem:
//
//     COLOR = PALETTE_SWAP;
//
// By the time fragment() runs, COLOR is the texel times the node's tint, and matches no source
// color. So the tint is kept aside in vertex(), and applied after the swap.
#ifndef PALSWAP_CANVAS_INCLUDED
#define PALSWAP_CANVAS_INCLUDED

#include "internal/shaders/pixel.gdshaderinc"

#define PALSWAP_SWAP_AT(is_lit, at) swap_colors(PALETTE_TEXEL(TEXTURE, at))
#define PALETTE_SWAP_TINTED(tint) (PALSWAP_PIXEL(false) * (tint))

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
