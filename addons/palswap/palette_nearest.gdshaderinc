// Finds the nearest source color within a tolerance. Start a search, then offer it each row.
#ifndef PALSWAP_NEAREST_INCLUDED
#define PALSWAP_NEAREST_INCLUDED

#include "palette_bytes.gdshaderinc"

struct PaletteSearch {
	vec3 wanted;
	// The best so far, or -1, and the squared distance in levels that the next must beat.
	int row;
	float distance_squared;
};

PaletteSearch _palette_start_search(vec4 color, float within) {
	// The margin lets a tolerance of n/255 reach n levels however the division was rounded.
	float reach = max(within, 0.0) * 255.0 + 0.001;
	vec3 wanted = _palette_bytes(clamp(color.rgb, 0.0, 1.0));
	return PaletteSearch(wanted, -1, floor(reach * reach) + 1.0);
}

void _palette_offer(inout PaletteSearch search, int row, vec4 source) {
	vec3 difference = _palette_bytes(source.rgb) - search.wanted;
	float distance_squared = dot(difference, difference);
	if (source.a > 0.0 && distance_squared < search.distance_squared) {
		search.row = row;
		search.distance_squared = distance_squared;
	}
}

#endif
