// A PaletteDaylight's light on colors that have no row, by way of a cube of colors.
#ifndef PALSWAP_GRADE_INCLUDED
#define PALSWAP_GRADE_INCLUDED

#include "../../palette_bytes.gdshaderinc"

// Light.SIDE.
#define PALSWAP_CUBE 12

// The cube, and behind it a slice of colors that stay lit. A crowd has several, side by side. A cube
// is transparent if it changes nothing, and not quite opaque if some lamps do not add.
uniform highp sampler3D _palette_grade : source_color, filter_linear, repeat_disable;
uniform float _palette_cube_count = 1.0;

bool _palette_stays_lit(vec4 texel, int cube) {
#ifdef PALSWAP_LIT_COLORS
	vec3 bytes = _palette_bytes(texel.rgb);
	for (int place = 0; place < PALSWAP_CUBE * PALSWAP_CUBE; place++) {
		ivec3 at = ivec3(cube * PALSWAP_CUBE + place % PALSWAP_CUBE, place / PALSWAP_CUBE, PALSWAP_CUBE);
		vec4 lit = texelFetch(_palette_grade, at, 0);
		if (lit.a == 0.0 || _palette_bytes(lit.rgb) == bytes) {
			return lit.a > 0.0;
		}
	}
#endif
	return false;
}

// `texel` is what `color` was before any tint.
vec3 _palette_graded(vec3 color, vec4 texel, int cube) {
	float side = float(PALSWAP_CUBE);
	vec3 shown = clamp(color, 0.0, 1.0);
	vec3 place = _palette_bytes(shown) * ((side - 1.0) / 255.0) + 0.5;
	place.r += float(cube) * side;
	vec4 graded = textureLod(_palette_grade, place / vec3(side * _palette_cube_count, side, side + 1.0), 0.0);
	// What is brighter than white still glows.
	return graded.a < 0.5 || _palette_stays_lit(texel, cube) ? color : graded.rgb + color - shown;
}

// What a white lamp gives to a pixel. In the dark, that is just what brings the day's color back.
vec3 _palette_under_lamp(vec3 day, vec3 lit, int cube) {
	vec3 change = abs(day - lit);
	float darkness = 4.0 * max(change.r, max(change.g, change.b)) / max(max(day.r, day.g), max(day.b, 0.001));
	float cube_alpha = texelFetch(_palette_grade, ivec3(cube * PALSWAP_CUBE, 0, 0), 0).a;
	return cube_alpha > 0.5 && cube_alpha < 1.0 ? day : day - lit * min(darkness, 1.0);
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
