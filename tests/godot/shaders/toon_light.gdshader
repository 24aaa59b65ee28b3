// It has a light() that reads the art.
shader_type canvas_item;

void light() {
	LIGHT = vec4(texture(TEXTURE, UV).bgr * 0.2 + COLOR.rgb * step(0.1, LIGHT_COLOR.r) * 0.2, LIGHT_COLOR.a);
}
