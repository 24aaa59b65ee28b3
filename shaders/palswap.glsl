// palswap's swap rule, for GLSL ES 1.00 and 3.00 and desktop GLSL from 1.20. License: MIT-0.
//
//     color = palswap(texture(art, uv), palettes, palettes_size, 2.0) * tint;
//
// Column 0 of the palette texture holds the source colors, and column n + 1 holds palette n. Give
// both textures nearest filtering, no mipmaps and no sRGB decoding, and the palette texture straight
// alpha. mediump is enough for up to 256 rows and columns, and more need highp.
//
// For premultiplied art, define PALSWAP_PREMULTIPLIED. Such art has lost precision where it is
// translucent, so a pixel there may take the row of a source color that is very near its own.

#ifndef PALSWAP_SAMPLE
#if __VERSION__ >= 130
#define PALSWAP_SAMPLE texture
#else
#define PALSWAP_SAMPLE texture2D
#endif
#endif

// size is that of the palette texture, in pixels. An index out of range leaves the art as drawn.
vec4 palswap(vec4 pixel, sampler2D palettes, vec2 size, float index) {
    if (pixel.a == 0.0 || index < 0.0 || index + 1.0 >= size.x) return pixel;
#ifdef PALSWAP_PREMULTIPLIED
    float scale = pixel.a;
#else
    float scale = 1.0;
#endif
    // GLSL ES 1.00 wants a constant bound, and 1,024 is the most source colors.
    for (int row = 0; row < 1024; row++) {
        if (float(row) >= size.y) break;
        float y = float(row) + 0.5;
        vec4 source = PALSWAP_SAMPLE(palettes, vec2(0.5, y) / size);
        // Premultiplying may round by half a level, and unequal colors are a whole one apart.
        bool is_equal = all(lessThan(abs(source.rgb * scale - pixel.rgb), vec3(0.7 / 255.0)));
        if (is_equal && source.a > 0.0) {
            vec4 cell = PALSWAP_SAMPLE(palettes, vec2(index + 1.5, y) / size);
            return cell.a > 0.0 ? vec4(cell.rgb * scale, pixel.a) : pixel;
        }
    }
    return pixel;
}
