// Its fragment() is in an include, which includes another.
shader_type canvas_item;

#include "fragment.gdshaderinc"
