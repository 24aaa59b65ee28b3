// The hash of a few colors as a uniform, which is quicker to read than a texture. It takes 4 KiB of
// each material, so only those that draw many sprites have it.
#ifndef PALSWAP_SMALL_HASH_INCLUDED
#define PALSWAP_SMALL_HASH_INCLUDED

#include "../palette_hashed.gdshaderinc"

// For each slot: a source color under a byte with its row plus one, and the pixel that replaces it.
uniform highp ivec2 _palette_small_hash[256];

// A color's row or else -1, and its new pixel.
ivec2 _palette_look_up_small(vec4 color) {
	highp vec3 bytes = _palette_bytes(color.rgb);
	// What is brighter than white or darker than black would spill into another color's bits.
	highp int key = bytes == clamp(bytes, 0.0, 255.0) ? int(dot(bytes, vec3(1.0, 256.0, 65536.0))) : -1;
	highp ivec2 entry = _palette_small_hash[int((uint(key) * _palette_multiplier) >> 24u)];
	return ivec2((entry.x & 0xffffff) == key ? (entry.x >> 24) - 1 : -1, entry.y);
}

#endif
