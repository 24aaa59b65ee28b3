// A PaletteDaylight's light on colors that have no row, by way of a cube of colors.
#ifndef PALSWAP_GRADE_INCLUDED
#define PALSWAP_GRADE_INCLUDED

#include "srgb.gdshaderinc"

// Light.SIDE.
const int PALETTE_CUBE = 12;

group_uniforms Internal;
/** Set by PaletteDaylight: the cube's slices side by side, over a line of colors that stay lit. */
uniform sampler2D _palette_grade : filter_linear, repeat_disable, hint_default_transparent;
group_uniforms;

bool _palette_stays_lit(vec4 texel, int line) {
	vec3 bytes = _palette_bytes(texel.rgb);
	for (int place = 0; place < PALETTE_CUBE * PALETTE_CUBE; place++) {
		vec4 lit = texelFetch(_palette_grade, ivec2(place, line), 0);
		if (lit.a == 0.0 || round(lit.rgb * 255.0) == bytes) {
			return lit.a > 0.0;
		}
	}
	return false;
}

// `texel` is what `color` was before any tint. A crowd has several cubes, one below another.
vec4 _palette_graded(vec4 color, vec4 texel, int cube) {
	int top = cube * (PALETTE_CUBE + 1);
	vec3 shown = clamp(color.rgb, 0.0, 1.0);
	vec3 place = clamp(_palette_to_srgb(shown), 0.0, 1.0) * float(PALETTE_CUBE - 1);
	float slice = min(floor(place.b), float(PALETTE_CUBE - 2));
	vec2 size = vec2(textureSize(_palette_grade, 0));
	vec2 at = place.rg + vec2(slice * float(PALETTE_CUBE), float(top)) + 0.5;
	vec4 near = textureLod(_palette_grade, at / size, 0.0);
	vec4 far = textureLod(_palette_grade, (at + vec2(float(PALETTE_CUBE), 0.0)) / size, 0.0);
	if (near.a < 0.5 || _palette_stays_lit(texel, top + PALETTE_CUBE)) {
		return color;
	}
	// What is brighter than white still glows.
	vec3 graded = _palette_from_srgb(mix(near.rgb, far.rgb, place.b - slice));
	return vec4(graded + color.rgb - shown, color.a);
}

#endif
