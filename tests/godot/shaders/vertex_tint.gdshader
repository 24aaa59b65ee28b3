// A vertex() that changes the tint, after the fragment() that uses a varying of it.
shader_type canvas_item;

varying flat float half_lit;

void fragment() { COLOR.b *= half_lit; }

void vertex() {
	half_lit = 0.6;
	COLOR.g *= 0.8;
}
