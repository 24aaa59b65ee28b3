// A dissolve, by a noise texture that must not be swapped.
shader_type canvas_item;

uniform sampler2D other : filter_nearest, repeat_enable;
uniform float amount = 0.3;

void fragment() {
	float level = texture(other, UV).g;
	if (level < amount) {
		discard;
	}
	COLOR.rgb += step(level, amount + 2e-1) * vec3(0.5, 0.25, 0.0);
}
