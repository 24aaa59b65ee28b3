// The shader of a PaletteCrowd.
shader_type canvas_item;

#include "crowd.gdshaderinc"
