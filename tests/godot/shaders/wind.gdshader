// Only a vertex().
shader_type canvas_item;

uniform float amount = 2.0;

void vertex() { VERTEX.x += amount * (1.0 - UV.y) * 0.9; }
