// From sRGB to the colors that a shader works in, which are linear under HDR 2D and in 3D.
#ifndef PALSWAP_SRGB_INCLUDED
#define PALSWAP_SRGB_INCLUDED

#include "../../palette_bytes.gdshaderinc"

vec3 _palette_from_srgb(vec3 color) {
	if (_palette_gray.r >= 0.4) {
		return color;
	}
	vec3 curve = pow((color + 0.055) / 1.055, vec3(2.4));
	return mix(curve, color / 12.92, lessThan(color, vec3(0.04045)));
}

#endif
