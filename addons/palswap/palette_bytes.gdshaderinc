// Recovers the bytes that an image file holds from a color that Godot has sampled.
#ifndef PALSWAP_BYTES_INCLUDED
#define PALSWAP_BYTES_INCLUDED

group_uniforms Internal;
/** Leave this as it is. When Godot turns colors linear it darkens this gray, which tells the shader. */
uniform vec4 _palette_gray : source_color = vec4(0.5, 0.5, 0.5, 1.0);
group_uniforms;

// Linear light to sRGB levels. The curved part is a polynomial in the fourth root, fitted to
// within 0.03 of a level, as pow() would cost more than the rest of a swap on some drivers.
vec3 _palette_levels(vec3 linear_) {
	vec3 root_ = sqrt(sqrt(linear_));
	vec3 curve_ = (((18.951 * root_ - 80.739) * root_ + 281.684) * root_ + 51.842) * root_ - 16.727;
	return mix(curve_, linear_ * (12.92 * 255.0), lessThan(linear_, vec3(0.0031308)));
}

// Each channel from 0 to 255, with HDR 2D on or off.
vec3 _palette_bytes(vec3 color_) {
	if (_palette_gray.r < 0.4) {
		return round(_palette_levels(color_));
	}
	return round(color_ * 255.0);
}

// The row that a pixel of indexed art holds, or -1 if there are not so many.
int _palette_encoded_row(vec4 color_, int rows_) {
	int row_ = int(dot(_palette_bytes(color_.rgb).rg, vec2(1.0, 256.0)));
	return row_ < rows_ ? row_ : -1;
}

#endif
