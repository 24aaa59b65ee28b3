#include "helper.gdshaderinc"

void fragment() {
	COLOR = inverted(TEXTURE, UV).bgra;
}
