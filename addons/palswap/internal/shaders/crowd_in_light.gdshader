// The shader of a PaletteCrowd while a daylight changes its colors.
shader_type canvas_item;

#define PALSWAP_LIGHT
#define PALSWAP_LIT_COLORS
#include "crowd.gdshaderinc"
