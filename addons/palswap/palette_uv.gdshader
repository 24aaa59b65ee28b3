// For art whose red and green are the U and V of a cell in an image. `palswap encode --uv` makes it.
shader_type canvas_item;

#include "palette_bytes.gdshaderinc"
#include "palette_canvas.gdshaderinc"

/** Any image of up to 128 pixels a side. To swap, assign another of the same size. */
uniform sampler2D palette_texture : source_color, filter_nearest, hint_default_transparent;
/** Multiplies the art's alpha by the cell's. */
uniform bool palette_alpha = false;

vec4 swap_colors(vec4 color) {
	ivec2 size = textureSize(palette_texture, 0);
	ivec2 address = ivec2(_palette_bytes(color.rgb).rg);
	// Half a level is added, as a cell's corner may have been rounded down into the cell before.
	// At 128 cells a center can be rounded up as far, so there it is a shade less than half.
	ivec2 cell = min(((2 * address + 1) * size - size / 128) / 510, size - 1);
	return _palette_replace(color, texelFetch(palette_texture, cell, 0), palette_alpha);
}

void fragment() {
	COLOR = PALETTE_SWAP;
}
