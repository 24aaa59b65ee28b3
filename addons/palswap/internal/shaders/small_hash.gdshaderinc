// The hash of a few colors as a uniform, which is quicker to read than a texture.
#ifndef PALSWAP_SMALL_HASH_INCLUDED
#define PALSWAP_SMALL_HASH_INCLUDED

#include "hash.gdshaderinc"

// For each of 256 slots: a source color, under a byte with its row plus one.
uniform highp ivec4 _palette_small_hash[64];

int _palette_look_up_small(vec4 color) {
	highp vec3 bytes = _palette_bytes(color.rgb);
	// What is brighter than white or darker than black would spill into another color's bits.
	highp int key = bytes == clamp(bytes, 0.0, 255.0) ? int(dot(bytes, vec3(1.0, 256.0, 65536.0))) : -1;
	int slot = int((uint(key) * _palette_multiplier) >> 24u);
	highp int entry = _palette_small_hash[slot >> 2][slot & 3];
	return (entry & 0xffffff) == key ? (entry >> 24) - 1 : -1;
}

#endif
