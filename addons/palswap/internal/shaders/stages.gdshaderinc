// What shader_rewriter.gd puts around the vertex(), fragment() and light() of a game's shader.
//
// The shader works on the look's colors as they are by day. What it then draws is lit: exactly where
// it is still the look's own pixel, through the cube where the shader has made another color, and
// in between where it has changed the pixel a little.

// palswap's own includes may be in the game's shader too. These are the ones that are in both.
#include "hash.gdshaderinc"
#include "pixel.gdshaderinc"

#if defined(PALSWAP_LOOK)
#include "look.gdshaderinc"
#elif defined(PALSWAP_LIGHT)
#include "grade.gdshaderinc"
#endif

varying vec4 _palette_node_tint;

#ifdef PALSWAP_LIGHT
#define PALSWAP_GRADED(color) _palette_graded(color, texture(TEXTURE, UV), 0)
#else
#define PALSWAP_GRADED(color) color
#endif

#define PALSWAP_MADE(color) mix(PALSWAP_GRADED(color), color, _palette_status_share)
#ifdef PALSWAP_STEPPED
#define PALSWAP_OTHER(color) (PALSWAP_MADE(color) * PALSWAP_LIGHT_AT(UV))
#else
#define PALSWAP_OTHER(color) PALSWAP_MADE(color)
#endif

#ifdef PALSWAP_LOOK
#if defined(PALSWAP_SHARP_BILINEAR) || defined(PALSWAP_STEPPED)
#define PALSWAP_READ_DAY vec4 _palette_own = PALSWAP_PIXEL(false) * _palette_node_tint;
#define PALSWAP_READ_LIT vec4 _palette_lit = PALSWAP_PIXEL(true) * _palette_node_tint;
#else
// The same, with one lookup for both.
#define PALSWAP_READ_DAY vec4 _palette_art = _palette_texel(TEXTURE, UV); int _palette_row = PALSWAP_ROW(_palette_art); \
		vec4 _palette_own = _palette_row_by_day(_palette_art, _palette_row) * _palette_node_tint; \
		_palette_own.a *= sign(COLOR.a);
#define PALSWAP_READ_LIT vec4 _palette_lit = _palette_row_in_daylight(_palette_art, _palette_row) * _palette_node_tint;
#endif
// In some blend modes, even the color of a transparent pixel shows.
#define PALSWAP_FLASHED(color) mix(color, _palette_flash.rgb * _palette_node_tint.rgb, _palette_flash.a * sign(COLOR.a))
#if !defined(PALSWAP_LIGHT) && !defined(PALSWAP_STEPPED)
#define PALSWAP_SHOWN COLOR.rgb
#elif defined(PALSWAP_PLAIN)
#define PALSWAP_SHOWN _palette_lit.rgb
#else
#define PALSWAP_LIKENESS (1.0 - smoothstep(0.05, 0.3, distance(COLOR.rgb, _palette_own.rgb)))
#define PALSWAP_SHOWN (PALSWAP_OTHER(COLOR.rgb) + (_palette_lit.rgb - PALSWAP_OTHER(_palette_own.rgb)) * PALSWAP_LIKENESS)
#endif
#else
#define PALSWAP_FLASHED(color) color
#ifdef PALSWAP_TILES
// A tile's material is lit wherever it is used, but for a layer that tile_materials.gd has marked.
// A fade or a tint leaves that mark in some channel.
#define PALSWAP_IS_MARKED any(lessThan(abs(_palette_node_tint - 1.002), vec4(0.0015)))
#define PALSWAP_SHOWN (PALSWAP_IS_MARKED ? COLOR.rgb : PALSWAP_GRADED(COLOR.rgb))
#else
#define PALSWAP_SHOWN PALSWAP_GRADED(COLOR.rgb)
#endif
#endif

#if defined(PALSWAP_LIGHT) && !defined(PALSWAP_STEPPED)
varying vec4 _palette_lamp_color;

#define PALSWAP_WRITE vec3 _palette_shown = PALSWAP_FLASHED(PALSWAP_SHOWN); \
		_palette_lamp_color = vec4(_palette_under_lamp(PALSWAP_FLASHED(COLOR.rgb), _palette_shown, 0), \
				PALSWAP_HAS_NORMALS); \
		COLOR.rgb = _palette_shown;
#else
#define PALSWAP_WRITE COLOR.rgb = PALSWAP_FLASHED(PALSWAP_SHOWN);
#endif
