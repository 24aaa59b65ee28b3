// Swaps pairs of colors picked in the inspector, with no texture to prepare.
shader_type canvas_item;

#include "palette_canvas.gdshaderinc"
#include "palette_nearest.gdshaderinc"

const int MAX_COLORS = 32;

/** The art's colors. A transparent one is an unused slot. */
uniform vec4 original_colors[MAX_COLORS] : source_color;
/** What each becomes. A transparent one keeps the original. */
uniform vec4 replace_colors[MAX_COLORS] : source_color;
/** How many slots to look at. Fewer is faster. */
uniform int color_count : hint_range(0, 32) = 32;
/** How far a pixel may be from an original color, with channels from 0 to 1. The nearest wins. */
uniform float tolerance : hint_range(0.0, 1.75, 0.001) = 0.0;
/** Multiplies the art's alpha by the replacement's. */
uniform bool palette_alpha = false;

vec4 swap_colors(vec4 color) {
	PaletteSearch search = _palette_start_search(color, tolerance);
	for (int row = 0; row < min(color_count, MAX_COLORS); row++) {
		_palette_offer(search, row, original_colors[row]);
	}
	if (search.row < 0) {
		return color;
	}
	vec4 source = vec4(original_colors[search.row].rgb, color.a);
	return _palette_replace(source, replace_colors[search.row], palette_alpha);
}

void fragment() {
	COLOR = PALETTE_SWAP;
}
