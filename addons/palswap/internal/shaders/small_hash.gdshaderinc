// The hash of a few colors as a uniform, which is quicker to read than a texture.
#ifndef PALSWAP_SMALL_HASH_INCLUDED
#define PALSWAP_SMALL_HASH_INCLUDED

#include "hash.gdshaderinc"

// For each of 256 slots: a source color, under a byte with its row plus one.
uniform highp ivec4 _palette_small_hash[64];

int _palette_look_up_small(vec4 color_) {
	highp vec3 bytes_ = _palette_bytes(color_.rgb);
	// What is brighter than white or darker than black would spill into another color's bits.
	highp int key_ = bytes_ == clamp(bytes_, 0.0, 255.0) ? int(dot(bytes_, vec3(1.0, 256.0, 65536.0))) : -1;
	int slot_ = int((uint(key_) * _palette_multiplier) >> 24u);
	highp int entry_ = _palette_small_hash[slot_ >> 2][slot_ & 3];
	return (entry_ & 0xffffff) == key_ ? (entry_ >> 24) - 1 : -1;
}

#endif
