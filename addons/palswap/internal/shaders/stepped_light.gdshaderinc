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

float _palette_luma(vec3 color_) {
	return dot(color_, vec3(0.299, 0.587, 0.114));
}

// The light at the middle of a texel, so that the steps follow the art's pixels at any zoom.
float _palette_light_on(vec2 middle_, vec2 uv_, vec2 screen_uv_) {
	mat2 to_art_ = mat2(dFdx(uv_), dFdy(uv_));
	mat2 to_screen_ = mat2(dFdx(screen_uv_), dFdy(screen_uv_));
	vec2 pixels_ = determinant(to_art_) == 0.0 ? vec2(0.0) : inverse(to_art_) * (middle_ - uv_);
	vec4 sheet_ = textureLod(_palette_light_map, screen_uv_ + to_screen_ * pixels_, 0.0);
	return sheet_.a > 0.0 ? _palette_luma(sheet_.rgb) / PALSWAP_SHEET_GRAY : 1.0;
}

ivec2 _palette_ring(int row_) {
	highp vec4 bytes_ = round(texelFetch(_palette_rings, ivec2(0, row_), 0) * 255.0);
	return ivec2(bytes_.rb + 256.0 * bytes_.ga);
}

// `best_` holds a color, and how far that is from the brightness that is wanted.
void _palette_offer_step(inout vec4 best_, vec4 color_, float wanted_) {
	float miss_ = abs(_palette_luma(_palette_bytes(color_.rgb)) - wanted_);
	// The margin keeps a pixel in plain light from taking another color that is as bright.
	if (color_.a > 0.0 && miss_ < best_.a - 0.01) {
		best_ = vec4(color_.rgb, miss_);
	}
}

vec4 _palette_stepped(vec4 texel_, float light_) {
	int row_ = PALSWAP_ROW(texel_);
	vec4 color_ = _palette_row_in_daylight(texel_, row_);
	float own_ = _palette_luma(_palette_bytes(color_.rgb));
	// The darkest color stands for black. Dimming toward true black would soon leave only that color.
	float black_ = min(_palette_luma(_palette_bytes(_palette_darkest.rgb)), own_);
	float wanted_ = light_ < 1.0 ? mix(black_, own_, light_) : own_ * light_;
	vec4 best_ = vec4(color_.rgb, abs(own_ - wanted_));
	int steps_ = row_ < 0 ? 0 : _palette_ring(row_).y;
	for (int taken_ = 0; taken_ < steps_; taken_++) {
		row_ = _palette_ring(row_).x;
		_palette_offer_step(best_, PALSWAP_LIT_CELL(row_), wanted_);
	}
	if (light_ < 1.0) {
		_palette_offer_step(best_, _palette_darkest, wanted_);
	}
	return vec4(best_.rgb, color_.a);
}
