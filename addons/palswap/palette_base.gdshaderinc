// The swap rule as plain functions. This file declares no uniforms, so any shader can include it,
// of any type, and swap with as many palettes as it likes.
//
// Parameters and locals end in an underscore in all that a game's shader may include. On Forward+ and
// Mobile, Godot would take them for a uniform of the same name.
#ifndef PALSWAP_BASE_INCLUDED
#define PALSWAP_BASE_INCLUDED

// The texel under `uv`, whatever the filter: a blend of two texels would match no source color.
// This is a macro because Godot logs an error when TEXTURE is passed to a function.
#define PALETTE_TEXEL(art, uv) (_palette_needs_fetch(uv, textureSize(art, 0)) \
		? texelFetch(art, ivec2((uv) * vec2(textureSize(art, 0))), 0) \
		: textureLod(art, _palette_texel_center(uv, textureSize(art, 0)), 0.0))

// Sampling a texel's center is faster on some drivers, and follows the node's repeat mode. But far
// along a side that is no power of two, rounding lets in a trace of the next texel.
bool _palette_needs_fetch(vec2 uv_, ivec2 size_) {
	return (size_ & (size_ - 1)) * (size_ >> 9) != ivec2(0) && floor(uv_) == vec2(0.0);
}

vec2 _palette_texel_center(vec2 uv_, ivec2 size_) {
	return (floor(uv_ * vec2(size_)) + 0.5) / vec2(size_);
}

// Column 0 holds the source colors, so a texture has one palette less than it has columns.
bool _palette_exists(int index_, ivec2 size_) {
	return index_ >= 0 && index_ < size_.x - 1;
}

// The row whose cell a source color takes, once the palette is flipped and then shifted down.
int _palette_cell_row(int row_, int rows_, bool flip_, int offset_) {
	// GLSL leaves % undefined for negative numbers.
	int shift_ = offset_ >= 0 ? offset_ % rows_ : rows_ - 1 - (-(offset_ + 1)) % rows_;
	int shifted_ = row_ >= shift_ ? row_ - shift_ : row_ - shift_ + rows_;
	return flip_ ? rows_ - 1 - shifted_ : shifted_;
}

// What a pixel becomes, given the palette cell for its source color.
vec4 _palette_replace(vec4 color_, vec4 cell_, bool use_alpha_) {
	if (use_alpha_) {
		// Rounded to a byte, as it is in a baked file.
		return vec4(cell_.rgb, round(color_.a * cell_.a * 255.0) / 255.0);
	}
	return cell_.a > 0.0 ? vec4(cell_.rgb, color_.a) : color_;
}

// Swaps a texel whose row has been found. A row of -1 means that it has none.
vec4 _palette_swap_row(vec4 color_, int row_, sampler2D palette_, ivec2 size_,
		int index_, bool flip_, int offset_, bool use_alpha_) {
	if (row_ < 0 || !_palette_exists(index_, size_)) {
		return color_;
	}
	ivec2 cell_ = ivec2(index_ + 1, _palette_cell_row(row_, size_.y, flip_, offset_));
	return _palette_replace(color_, texelFetch(palette_, cell_, 0), use_alpha_);
}

// The same for a texel that only stands for its row's source color, which it takes first.
vec4 _palette_swap_as_source(
		vec4 color_, int row_, sampler2D palette_, int index_, bool flip_, int offset_, bool use_alpha_) {
	vec4 source_ = texelFetch(palette_, ivec2(0, max(row_, 0)), 0);
	if (row_ < 0 || source_.a == 0.0) {
		return color_;
	}
	return _palette_swap_row(vec4(source_.rgb, color_.a), row_, palette_, textureSize(palette_, 0),
			index_, flip_, offset_, use_alpha_);
}

// Finds a texel's row by scanning the source colors. Declare `palette_` with the source_color hint:
// then it turns linear along with the art under HDR 2D, and the two still compare equal.
int _palette_scan(vec4 color_, sampler2D palette_) {
	int rows_ = textureSize(palette_, 0).y;
	for (int row_ = 0; row_ < rows_; row_++) {
		vec4 source_ = texelFetch(palette_, ivec2(0, row_), 0);
		// The two darkest levels are 0.0003 apart in linear light, so this tells all 256 apart.
		if (source_.a > 0.0 && all(lessThan(abs(source_.rgb - color_.rgb), vec3(0.0001)))) {
			return row_;
		}
	}
	return -1;
}

// Swaps one untinted texel. It is swapped once, so red does not turn blue and then back to red.
vec4 _swap_colors(vec4 color_, sampler2D palette_, int index_, bool flip_, int offset_, bool use_alpha_) {
	int row_ = _palette_scan(color_, palette_);
	return _palette_swap_row(color_, row_, palette_, textureSize(palette_, 0),
			index_, flip_, offset_, use_alpha_);
}

#endif
