// Swaps all that is drawn before it. Put it on a ColorRect that fills a CanvasLayer.
// The screen holds lit and blended colors, so each takes the nearest source color.
shader_type canvas_item;
// What is on the screen has been lit already.
render_mode unshaded;

#define PALSWAP_OWN_SWAP_COLORS
#include "palette.gdshaderinc"
#include "palette_nearest.gdshaderinc"

/** How far a pixel may be from a source color, with channels from 0 to 1. 1.75 takes them all. */
uniform float tolerance : hint_range(0.0, 1.75, 0.001) = 1.75;
uniform sampler2D screen : hint_screen_texture, filter_nearest;

vec4 swap_colors(vec4 color) {
	ivec2 size = textureSize(palette_texture, 0);
	if (!_palette_exists(palette_index, size)) {
		return color;
	}
	PaletteSearch search = _palette_start_search(color, tolerance);
	for (int row = 0; row < size.y; row++) {
		_palette_offer(search, row, texelFetch(palette_texture, ivec2(0, row), 0));
	}
	return _palette_swap_as_source(color, search.row, palette_texture,
			palette_index, palette_flip_v, palette_offset_v, palette_alpha);
}

void fragment() {
	COLOR = swap_colors(textureLod(screen, SCREEN_UV, 0.0)) * palette_tint;
}
