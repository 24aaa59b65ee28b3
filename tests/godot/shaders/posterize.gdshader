// An instance uniform, a switch and other operators.
shader_type canvas_item;

instance uniform int levels = 3;

void fragment() {
	uint bits = 0x1u;
	bits <<= 1u;
	switch (levels) {
		case 0: break;
		default: COLOR.rgb = floor(COLOR.rgb * float(levels * int(bits)) + 1.0e-3) / 6.0f; break;
	}
}
