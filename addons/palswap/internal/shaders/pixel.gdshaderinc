// PALSWAP_PIXEL(is_lit) is a node's pixel before its tint. Whoever includes this defines
// PALSWAP_SWAP_AT(is_lit, uv), which swaps one texel.
#ifndef PALSWAP_PIXEL_INCLUDED
#define PALSWAP_PIXEL_INCLUDED

#include "../../palette_base.gdshaderinc"

#ifdef PALSWAP_SHARP_BILINEAR
#include "sharp_bilinear.gdshaderinc"

#define PALSWAP_CORNER(x, y) _palette_neighbor(UV, textureSize(TEXTURE, 0), vec2(x, y))

// The hole in a NinePatchRect is where the incoming alpha is 0 though the texture's is not.
#define PALSWAP_PIXEL(is_lit) (_palette_blend(_palette_shares(UV, textureSize(TEXTURE, 0)), mat4( \
		PALSWAP_SWAP_AT(is_lit, PALSWAP_CORNER(-1.0, -1.0)), \
		PALSWAP_SWAP_AT(is_lit, PALSWAP_CORNER(1.0, -1.0)), \
		PALSWAP_SWAP_AT(is_lit, PALSWAP_CORNER(-1.0, 1.0)), \
		PALSWAP_SWAP_AT(is_lit, PALSWAP_CORNER(1.0, 1.0)))) \
		* vec4(1.0, 1.0, 1.0, COLOR.a == 0.0 && texture(TEXTURE, UV).a > 0.0 ? 0.0 : 1.0))
#else
// Where the incoming alpha is 0 it stays 0, which keeps the hole in a NinePatchRect.
#define PALSWAP_PIXEL(is_lit) (PALSWAP_SWAP_AT(is_lit, UV) * vec4(1.0, 1.0, 1.0, sign(COLOR.a)))
#endif

#endif
