// The art in one palette, with selected rows outlined and unlisted colors striped.
shader_type canvas_item;

#include "../../palette_hashed.gdshaderinc"

// After the source colors and the palette, a column that is opaque where a row is selected.
const int SELECTION_COLUMN = 2;

uniform float line_width = 1.0;

bool is_selected(vec4 texel) {
	int row = texel.a > 0.0 ? _palette_look_up(texel) : -1;
	return row >= 0 && texelFetch(_palette_cells, ivec2(SELECTION_COLUMN, row), 0).a > 0.0;
}

#define IS_SELECTED_AT(uv) (floor(uv) == vec2(0.0) && is_selected(PALETTE_TEXEL(TEXTURE, uv)))

void fragment() {
	vec2 reach = fwidth(UV) * line_width;
	vec2 slant = vec2(reach.x, -reach.y);
	float band = floor((FRAGCOORD.x + FRAGCOORD.y) / (3.0 * line_width));
	vec4 texel = PALETTE_TEXEL(TEXTURE, UV);
	COLOR = swap_colors(texel);
	if (texel.a > 0.0 && _palette_look_up(texel) < 0) {
		COLOR = mod(band, 2.0) < 1.0 ? vec4(1.0, 0.0, 1.0, 1.0) : vec4(texel.rgb, 1.0);
	} else if (is_selected(texel)) {
		bool is_inside = IS_SELECTED_AT(UV + reach) && IS_SELECTED_AT(UV - reach)
				&& IS_SELECTED_AT(UV + slant) && IS_SELECTED_AT(UV - slant);
		if (!is_inside) {
			COLOR = vec4(vec3(mod(band, 2.0)), 1.0);
		}
	}
}
