// Light that stays in the palette, for look.gdshaderinc. Of the colors in its ramp, a
// pixel takes the one that is nearest to as bright as the light would have made it.
//
// A light() function sees one light at a time, and two steps added together are no step. So Godot
// lights a gray sheet instead, in a viewport of its own, and this reads the total from there.
render_mode unshaded;

// The sheet's gray. It leaves room for light that is brighter than day.
#define PALSWAP_SHEET_GRAY 0.4

group_uniforms Internal;
/** Set by PaletteSwapper: the lit sheet, which covers the screen. */
uniform sampler2D _palette_light_map : filter_linear, repeat_disable, hint_default_transparent;
/** Set by PaletteSwapper: for each row, the next of its ramp and the ramp's length, in two bytes each. */
uniform highp sampler2D _palette_rings : filter_nearest, hint_default_transparent;
/** Set by PaletteSwapper: the darkest color of the look, in which every ramp ends. */
uniform vec4 _palette_darkest : source_color = vec4(0.0);
group_uniforms;

float _palette_luma(vec3 color) {
	return dot(color, vec3(0.299, 0.587, 0.114));
}

// The light at the middle of a texel, so that the steps follow the art's pixels at any zoom.
float _palette_light_on(vec2 middle, vec2 uv, vec2 screen_uv) {
	mat2 to_art = mat2(dFdx(uv), dFdy(uv));
	mat2 to_screen = mat2(dFdx(screen_uv), dFdy(screen_uv));
	vec2 pixels = determinant(to_art) == 0.0 ? vec2(0.0) : inverse(to_art) * (middle - uv);
	vec4 sheet = textureLod(_palette_light_map, screen_uv + to_screen * pixels, 0.0);
	return sheet.a > 0.0 ? _palette_luma(sheet.rgb) / PALSWAP_SHEET_GRAY : 1.0;
}

ivec2 _palette_ring(int row) {
	highp vec4 bytes = round(texelFetch(_palette_rings, ivec2(0, row), 0) * 255.0);
	return ivec2(bytes.rb + 256.0 * bytes.ga);
}

// `best` holds a color, and how far that is from the brightness that is wanted.
void _palette_offer_step(inout vec4 best, vec4 color, float wanted) {
	float miss = abs(_palette_luma(_palette_bytes(color.rgb)) - wanted);
	// The margin keeps a pixel in plain light from taking another color that is as bright.
	if (color.a > 0.0 && miss < best.a - 0.01) {
		best = vec4(color.rgb, miss);
	}
}

vec4 _palette_stepped(vec4 texel, float light) {
	int row = PALSWAP_ROW(texel);
	vec4 color = _palette_row_in_daylight(texel, row);
	float own = _palette_luma(_palette_bytes(color.rgb));
	// The darkest color stands for black. Dimming toward true black would soon leave only that color.
	float black = min(_palette_luma(_palette_bytes(_palette_darkest.rgb)), own);
	float wanted = light < 1.0 ? mix(black, own, light) : own * light;
	vec4 best = vec4(color.rgb, abs(own - wanted));
	int steps = row < 0 ? 0 : _palette_ring(row).y;
	for (int taken = 0; taken < steps; taken++) {
		row = _palette_ring(row).x;
		_palette_offer_step(best, PALSWAP_LIT_CELL(row), wanted);
	}
	if (light < 1.0) {
		_palette_offer_step(best, _palette_darkest, wanted);
	}
	return vec4(best.rgb, color.a);
}
