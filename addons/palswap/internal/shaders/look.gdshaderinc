// A look's colors for a texel, as in the day and as in the daylight that it is in. shader_features.gd
// says what the defines mean.
#ifndef PALSWAP_LOOK_INCLUDED
#define PALSWAP_LOOK_INCLUDED

#include "hash.gdshaderinc"
#include "pixel.gdshaderinc"
#ifdef PALSWAP_LIGHT
#include "grade.gdshaderinc"
#endif

uniform vec4 _palette_flash : source_color = vec4(0.0);
// How much of the look its statuses have, which keep their color in any light.
uniform float _palette_status_share = 0.0;

#ifdef PALSWAP_SMALL
#include "small_hash.gdshaderinc"

// SourceHash.MOST_SMALL_ROWS.
uniform vec4 _palette_day_colors[48] : source_color;
#ifdef PALSWAP_LIGHT
uniform vec4 _palette_lit_colors[48] : source_color;
#endif

#define PALSWAP_ROW(texel) _palette_look_up_small(texel)
#define PALSWAP_DAY_CELL(row) _palette_day_colors[row]
#define PALSWAP_LIT_CELL(row) _palette_lit_colors[row]
#else
#ifdef PALSWAP_ENCODED
#define PALSWAP_ROW(texel) _palette_encoded_row(texel, _palette_size.y)
#else
#define PALSWAP_ROW(texel) _palette_look_up(texel)
#endif
#define PALSWAP_DAY_CELL(row) texelFetch(_palette_cells, ivec2(1, row), 0)
#define PALSWAP_LIT_CELL(row) texelFetch(_palette_cells, ivec2(2, row), 0)
#endif

vec4 _palette_texel(sampler2D image_, vec2 uv_) {
	return PALETTE_TEXEL(image_, uv_);
}

vec4 _palette_row_by_day(vec4 texel_, int row_) {
	return row_ < 0 ? texel_ : _palette_replace(texel_, PALSWAP_DAY_CELL(row_), true);
}

vec4 _palette_row_in_daylight(vec4 texel_, int row_) {
#ifdef PALSWAP_LIGHT
	if (row_ < 0) {
		return vec4(_palette_graded(texel_.rgb, texel_, 0), texel_.a);
	}
	return _palette_replace(texel_, PALSWAP_LIT_CELL(row_), true);
#else
	return _palette_row_by_day(texel_, row_);
#endif
}

vec4 _palette_by_day(vec4 texel_) {
	return _palette_row_by_day(texel_, PALSWAP_ROW(texel_));
}

vec4 _palette_in_daylight(vec4 texel_) {
	return _palette_row_in_daylight(texel_, PALSWAP_ROW(texel_));
}

#ifdef PALSWAP_STEPPED
#include "stepped_light.gdshaderinc"

#define PALSWAP_LIGHT_AT(at) _palette_light_on(_palette_texel_center(at, textureSize(TEXTURE, 0)), UV, SCREEN_UV)
#define PALSWAP_LIT_AT(at) _palette_stepped(_palette_texel(TEXTURE, at), PALSWAP_LIGHT_AT(at))
#else
#define PALSWAP_LIT_AT(at) _palette_in_daylight(_palette_texel(TEXTURE, at))
#endif

#define PALSWAP_SWAP_AT(is_lit, at) (is_lit ? PALSWAP_LIT_AT(at) : _palette_by_day(_palette_texel(TEXTURE, at)))

#endif
