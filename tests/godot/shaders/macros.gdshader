// Macros and conditions hide the art and a second fragment().
shader_type canvas_item;

#define ART TEXTURE
#define TAP(image, x) texture(image, UV + vec2(x, 0.0) * TEXTURE_PIXEL_SIZE)
#define SMEAR

#ifndef SMEAR
void fragment() { COLOR = vec4(1.0); }
#else
void fragment() { COLOR = max(TAP(ART, 0.0), TAP(ART, 1.0)); }
#endif
