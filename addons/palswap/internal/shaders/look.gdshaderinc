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

vec4 _palette_texel(sampler2D image, vec2 uv) {
	return PALETTE_TEXEL(image, uv);
}

vec4 _palette_row_by_day(vec4 texel, int row) {
	return row < 0 ? texel : _palette_replace(texel, PALSWAP_DAY_CELL(row), true);
}

vec4 _palette_row_in_daylight(vec4 texel, int row) {
#ifdef PALSWAP_LIGHT
	if (row < 0) {
		return vec4(_palette_graded(texel.rgb, texel, 0), texel.a);
	}
	return _palette_replace(texel, PALSWAP_LIT_CELL(row), true);
#else
	return _palette_row_by_day(texel, row);
#endif
}

vec4 _palette_by_day(vec4 texel) {
	return _palette_row_by_day(texel, PALSWAP_ROW(texel));
}

vec4 _palette_in_daylight(vec4 texel) {
	return _palette_row_in_daylight(texel, PALSWAP_ROW(texel));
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
