// It reads whole texels.
shader_type canvas_item;

void fragment() {
	ivec2 at = ivec2(UV * vec2(textureSize(TEXTURE, 0)));
	COLOR = texelFetch(TEXTURE, (at >> 1) << 1, 0);
}
