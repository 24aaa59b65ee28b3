vec4 inverted(sampler2D art, vec2 uv) {
	vec4 color = texture(art, uv);
	return vec4(1.0 - color.rgb, color.a);
}
