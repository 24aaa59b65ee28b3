// A PaletteDaylight's light on colors that have no row, by way of a cube of colors.
#ifndef PALSWAP_GRADE_INCLUDED
#define PALSWAP_GRADE_INCLUDED

#include "../../palette_bytes.gdshaderinc"

// Light.SIDE.
#define PALSWAP_CUBE 12

// The cube's slices side by side, over a line of colors that stay lit. A crowd has several, one below
// another. A cube is transparent if it changes nothing, and not quite opaque if some lamps do not add.
uniform sampler2D _palette_grade : source_color, filter_linear, repeat_disable, hint_default_transparent;

bool _palette_stays_lit(vec4 texel, int line) {
#ifdef PALSWAP_LIT_COLORS
	vec3 bytes = _palette_bytes(texel.rgb);
	for (int place = 0; place < PALSWAP_CUBE * PALSWAP_CUBE; place++) {
		vec4 lit = texelFetch(_palette_grade, ivec2(place, line), 0);
		if (lit.a == 0.0 || _palette_bytes(lit.rgb) == bytes) {
			return lit.a > 0.0;
		}
	}
#endif
	return false;
}

// `texel` is what `color` was before any tint.
vec3 _palette_graded(vec3 color, vec4 texel, int cube) {
	int top = cube * (PALSWAP_CUBE + 1);
	vec3 shown = clamp(color, 0.0, 1.0);
	vec3 place = _palette_bytes(shown) * (float(PALSWAP_CUBE - 1) / 255.0);
	float slice = min(floor(place.b), float(PALSWAP_CUBE - 2));
	vec2 size = vec2(textureSize(_palette_grade, 0));
	vec2 at = place.rg + vec2(slice * float(PALSWAP_CUBE), float(top)) + 0.5;
	vec4 near = textureLod(_palette_grade, at / size, 0.0);
	vec4 far = textureLod(_palette_grade, (at + vec2(float(PALSWAP_CUBE), 0.0)) / size, 0.0);
	if (near.a < 0.5 || _palette_stays_lit(texel, top + PALSWAP_CUBE)) {
		return color;
	}
	// What is brighter than white still glows.
	return mix(near.rgb, far.rgb, place.b - slice) + color - shown;
}

// What a white lamp gives to a pixel. In the dark, that is just what brings the day's color back.
vec3 _palette_under_lamp(vec3 day, vec3 lit, int cube) {
	vec3 change = abs(day - lit);
	float darkness = 4.0 * max(change.r, max(change.g, change.b)) / max(max(day.r, day.g), max(day.b, 0.001));
	float cube_alpha = texelFetch(_palette_grade, ivec2(0, cube * (PALSWAP_CUBE + 1)), 0).a;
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
