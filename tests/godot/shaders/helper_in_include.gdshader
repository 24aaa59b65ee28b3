// Its helper is in an include.
shader_type canvas_item;

#include "helper.gdshaderinc"

void fragment() { COLOR = inverted(TEXTURE, UV); }
