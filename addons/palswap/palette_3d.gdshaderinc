// The body of the spatial shaders that swap a sprite, one for each mix of a sprite's flags.
#ifdef PALSWAP_LOOK
#include "internal/shaders/look.gdshaderinc"
#else
#define PALETTE_OWN_VERTEX
#include "palette_hashed.gdshaderinc"
#endif

uniform sampler2D art : source_color, filter_nearest, repeat_disable;
uniform float alpha_scissor_threshold = 0.5;
uniform float alpha_hash_scale = 1.0;

void vertex() {
	// The sprite's modulate arrives in sRGB.
	if (!OUTPUT_IS_SRGB) {
		vec3 curve = pow((COLOR.rgb + 0.055) / 1.055, vec3(2.4));
		COLOR.rgb = mix(curve, COLOR.rgb / 12.92, lessThan(COLOR.rgb, vec3(0.04045)));
	}

#if defined(BILLBOARD) || defined(BILLBOARD_Y)
	// The main camera's, so that the sprite does not turn to face each light that casts a shadow.
	mat3 facing = mat3(MAIN_CAM_INV_VIEW_MATRIX);
#ifdef BILLBOARD_Y
	vec3 up = vec3(0.0, 1.0, 0.0);
	facing = mat3(normalize(cross(up, facing[2])), up, normalize(cross(facing[0], up)));
#endif
	MODELVIEW_MATRIX = VIEW_MATRIX * mat4(
			vec4(facing[0] * length(MODEL_MATRIX[0].xyz), 0.0),
			vec4(facing[1] * length(MODEL_MATRIX[1].xyz), 0.0),
			vec4(facing[2] * length(MODEL_MATRIX[2].xyz), 0.0),
			MODEL_MATRIX[3]);
	MODELVIEW_NORMAL_MATRIX = mat3(MODELVIEW_MATRIX);
#endif

#ifdef FIXED_SIZE
	// Grow by as much as the camera shrinks: with distance, or with an orthogonal view's height.
	bool is_orthogonal = PROJECTION_MATRIX[3][3] != 0.0;
	VERTEX *= is_orthogonal ? abs(1.0 / PROJECTION_MATRIX[1][1]) : -MODELVIEW_MATRIX[3].z;
#endif
}

void fragment() {
#define TEXTURE art
#ifdef PALSWAP_LOOK
	vec4 color = PALSWAP_PIXEL(true);
	color = vec4(mix(color.rgb, _palette_flash.rgb, _palette_flash.a), color.a) * COLOR;
#else
	vec4 color = PALETTE_SWAP_TINTED(COLOR);
#endif
	ALBEDO = color.rgb;
#ifdef TRANSPARENT
	ALPHA = color.a;
#ifdef ALPHA_SCISSOR
	ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
#endif
#ifdef ALPHA_HASH
	ALPHA_HASH_SCALE = alpha_hash_scale;
#endif
#endif
}
