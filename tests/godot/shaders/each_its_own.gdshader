// A glow that each node sets for itself, worked out through a struct.
shader_type canvas_item;

instance uniform vec4 glow : source_color = vec4(1.0, 0.5, 0.2, 0.4);

struct Sample {
	vec4 color;
	float share;
};

Sample sample_of(sampler2D image, vec2 at, float share) {
	return Sample(textureLod(image, at, 0.0), share);
}

void fragment() {
	Sample own = sample_of(TEXTURE, UV, glow.a);
	COLOR.rgb = mix(own.color.rgb, glow.rgb, own.share);
}
