// The swap rule as plain functions. This file declares no uniforms, so any shader can include it,
// of any type, and swap with as many palettes as it likes.
#ifndef PALSWAP_BASE_INCLUDED
#define PALSWAP_BASE_INCLUDED

// The texel under `uv`, whatever the filter: a blend of two texels would match no source color.
// This is a macro because Godot logs an error when TEXTURE is passed to a function.
#define PALETTE_TEXEL(art, uv) (_palette_needs_fetch(uv, textureSize(art, 0)) \
		? texelFetch(art, ivec2((uv) * vec2(textureSize(art, 0))), 0) \
		: textureLod(art, _palette_texel_center(uv, textureSize(art, 0)), 0.0))

// Sampling a texel's center is faster on some drivers, and follows the node's repeat mode. But far
// along a side that is no power of two, rounding lets in a trace of the next texel.
bool _palette_needs_fetch(vec2 uv, ivec2 size) {
	return (size & (size - 1)) * (size >> 9) != ivec2(0) && floor(uv) == vec2(0.0);
}

vec2 _palette_texel_center(vec2 uv, ivec2 size) {
	return (floor(uv * vec2(size)) + 0.5) / vec2(size);
}

// Column 0 holds the source colors, so a texture has one palette less than it has columns.
bool _palette_exists(int index, ivec2 size) {
	return index >= 0 && index < size.x - 1;
}

// The row whose cell a source color takes, once the palette is flipped and then shifted down.
int _palette_cell_row(int row, int rows, bool flip, int offset) {
	// GLSL leaves % undefined for negative numbers.
	int shift = offset >= 0 ? offset % rows : rows - 1 - (-(offset + 1)) % rows;
	int shifted = row >= shift ? row - shift : row - shift + rows;
	return flip ? rows - 1 - shifted : shifted;
}

// What a pixel becomes, given the palette cell for its source color.
vec4 _palette_replace(vec4 color, vec4 cell, bool use_alpha) {
	if (use_alpha) {
		// Rounded to a byte, as it is in a baked file.
		return vec4(cell.rgb, round(color.a * cell.a * 255.0) / 255.0);
	}
	return cell.a > 0.0 ? vec4(cell.rgb, color.a) : color;
}

// Swaps a texel whose row has been found. A row of -1 means that it has none.
vec4 _palette_swap_row(vec4 color, int row, sampler2D palette, ivec2 size,
		int index, bool flip, int offset, bool use_alpha) {
	if (row < 0 || !_palette_exists(index, size)) {
		return color;
	}
	ivec2 cell = ivec2(index + 1, _palette_cell_row(row, size.y, flip, offset));
	return _palette_replace(color, texelFetch(palette, cell, 0), use_alpha);
}

// The same for a texel that only stands for its row's source color, which it takes first.
vec4 _palette_swap_as_source(
		vec4 color, int row, sampler2D palette, int index, bool flip, int offset, bool use_alpha) {
	vec4 source = texelFetch(palette, ivec2(0, max(row, 0)), 0);
	if (row < 0 || source.a == 0.0) {
		return color;
	}
	return _palette_swap_row(vec4(source.rgb, color.a), row, palette, textureSize(palette, 0),
			index, flip, offset, use_alpha);
}

// Finds a texel's row by scanning the source colors. Declare `palette` with the source_color hint:
// then it turns linear along with the art under HDR 2D, and the two still compare equal.
int _palette_scan(vec4 color, sampler2D palette) {
	int rows = textureSize(palette, 0).y;
	for (int row = 0; row < rows; row++) {
		vec4 source = texelFetch(palette, ivec2(0, row), 0);
		// The two darkest levels are 0.0003 apart in linear light, so this tells all 256 apart.
		if (source.a > 0.0 && all(lessThan(abs(source.rgb - color.rgb), vec3(0.0001)))) {
			return row;
		}
	}
	return -1;
}

// Swaps one untinted texel. It is swapped once, so red does not turn blue and then back to red.
vec4 _swap_colors(vec4 color, sampler2D palette, int index, bool flip, int offset, bool use_alpha) {
	int row = _palette_scan(color, palette);
	return _palette_swap_row(color, row, palette, textureSize(palette, 0),
			index, flip, offset, use_alpha);
}

#endif
