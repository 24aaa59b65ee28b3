// A PaletteDaylight's light on colors that have no row, by way of a cube of colors.
#ifndef PALSWAP_GRADE_INCLUDED
#define PALSWAP_GRADE_INCLUDED

#include "../../palette_bytes.gdshaderinc"

// Light.SIDE.
#define PALSWAP_CUBE 12

// The cube, then a slice of colors that stay lit, and then one with what a lamp's light is put on. A
// crowd has several, side by side. A cube is transparent if it changes nothing.
uniform highp sampler3D _palette_grade : source_color, filter_linear, repeat_disable;
uniform float _palette_cube_count = 1.0;

bool _palette_stays_lit(vec3 color_, int cube_) {
#ifdef PALSWAP_LIT_COLORS
	vec3 bytes_ = _palette_bytes(color_);
	for (int place_ = 0; place_ < PALSWAP_CUBE * PALSWAP_CUBE; place_++) {
		ivec3 at_ = ivec3(cube_ * PALSWAP_CUBE + place_ % PALSWAP_CUBE, place_ / PALSWAP_CUBE, PALSWAP_CUBE);
		vec4 lit_ = texelFetch(_palette_grade, at_, 0);
		if (lit_.a == 0.0 || _palette_bytes(lit_.rgb) == bytes_) {
			return lit_.a > 0.0;
		}
	}
#endif
	return false;
}

// `texel_` is what `color_` was before any tint.
vec3 _palette_graded(vec3 color_, vec4 texel_, int cube_) {
	float side_ = float(PALSWAP_CUBE);
	vec3 shown_ = clamp(color_, 0.0, 1.0);
	vec3 place_ = _palette_bytes(shown_) * ((side_ - 1.0) / 255.0) + 0.5;
	place_.r += float(cube_) * side_;
	vec4 graded_ = textureLod(_palette_grade, place_ / vec3(side_ * _palette_cube_count, side_, side_ + 2.0), 0.0);
	// A node with no texture has a white one, and is the color of its tint.
	vec3 drawn_ = texel_.rgb == vec3(1.0) ? color_ : texel_.rgb;
	// What is brighter than white still glows.
	return graded_.a < 0.5 || _palette_stays_lit(drawn_, cube_) ? color_ : graded_.rgb + color_ - shown_;
}

// What a white lamp gives to a pixel. In the dark, that is just what brings the day's color back.
vec3 _palette_under_lamp(vec3 day_, vec3 lit_, int cube_) {
	vec3 base_ = texelFetch(_palette_grade, ivec3(cube_ * PALSWAP_CUBE, 0, PALSWAP_CUBE + 1), 0).rgb;
	return day_ - lit_ * base_;
}

// For fragment(). Art with no normal map gets a flat one of 4×4 pixels, once a shader names NORMAL.
#ifdef PALSWAP_OWN_NORMALS
#define PALSWAP_HAS_NORMALS 1.0
#else
#define PALSWAP_HAS_NORMALS float(textureSize(NORMAL_TEXTURE, 0) != ivec2(4))
#endif

// The body of a light() that does as Godot does, for pixels of some color. Its alpha is the above.
#define PALSWAP_LAMP(color) LIGHT = vec4(LIGHT_COLOR.rgb * color.rgb * (LIGHT_IS_DIRECTIONAL ? 1.0 : LIGHT_ENERGY) \
		* (color.a > 0.5 || NORMAL.z < 0.9999 ? max(dot(NORMAL, LIGHT_DIRECTION), 0.0) : 1.0), LIGHT_COLOR.a)

#endif
