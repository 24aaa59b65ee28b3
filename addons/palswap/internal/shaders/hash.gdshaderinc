// A perfect hash: a multiplier was found that sends each source color to a slot of its own. So one
// fetch and one comparison find the row.
#ifndef PALSWAP_HASH_INCLUDED
#define PALSWAP_HASH_INCLUDED

#include "../../palette_bytes.gdshaderinc"

group_uniforms Internal;
/** Set by palswap: the palette texture, at one pixel a color. */
uniform sampler2D _palette_cells : source_color, filter_nearest, hint_default_transparent;
/** Set by palswap: its size, which costs less to be told than to ask for. */
uniform ivec2 _palette_size;
/** Set by palswap: 256 slots a line, each with red, green, and the row plus one. */
uniform highp sampler2D _palette_slots : filter_nearest;
/** Set by palswap. */
uniform uint _palette_multiplier;
/** Set by palswap. */
uniform uint _palette_shift;
group_uniforms;

int _palette_look_up(vec4 color_) {
	highp vec3 bytes_ = _palette_bytes(color_.rgb);
	highp uint key_ = uint(int(dot(bytes_, vec3(1.0, 256.0, 65536.0))));
	highp int slot_ = int((key_ * _palette_multiplier) >> _palette_shift);
	// The sampler has no source_color hint, so these bytes stay as they are under HDR 2D.
	highp vec4 entry_ = round(texelFetch(_palette_slots, ivec2(slot_ & 255, slot_ >> 8), 0) * 255.0);
	// The slot itself vouches for blue, unless that is brighter than white or darker than black.
	bool is_match_ = entry_.rg == bytes_.rg && key_ >> 24u == 0u;
	return is_match_ ? int(entry_.b + 256.0 * entry_.a) - 1 : -1;
}

#endif
