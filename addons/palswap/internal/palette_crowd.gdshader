// The shader of PaletteCrowd. A member's place comes in two parts, as Compatibility keeps only 11
// bits of each: in its custom data, or in a sorted crowd in how far UV is outside the texture.
shader_type canvas_item;

#define PALETTE_OWN_VERTEX
#include "small_hash.gdshaderinc"
#include "srgb.gdshaderinc"

// For each place: its column, its cube, its flash, its animation, and its lead in ticks.
uniform highp sampler2D records : filter_nearest;
// For each animation: its start, its length and whether it loops. Then a frame for each tick.
uniform highp sampler2D timeline : filter_nearest;
uniform int animation_count = 1;
uniform ivec2 grid = ivec2(1, 1);
uniform int tick = 0;
// How many colors a column has. _palette_cells holds the columns end to end.
uniform int look_size = 0;
uniform bool is_hash_small = false;

varying flat vec4 tint;
varying flat vec4 flash;
// Where its column starts, and which cube lights it.
varying flat ivec2 look;

vec4 cell_of(sampler2D ribbon, int at) {
	return texelFetch(ribbon, ivec2(at & 4095, at >> 12), 0);
}

int number_of(vec4 cell) {
	ivec4 bytes = ivec4(round(cell * 255.0));
	return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

int frame_of(int animation, int ticks) {
	int header = animation % animation_count * 3;
	int count = number_of(cell_of(timeline, header + 1));
	bool loops = cell_of(timeline, header + 2).r > 0.0;
	// GLSL leaves % undefined for negative numbers.
	int looped = ticks >= 0 ? ticks % count : count - 1 - (-(ticks + 1)) % count;
	int start = number_of(cell_of(timeline, header));
	return number_of(cell_of(timeline, start + (loops ? looped : clamp(ticks, 0, count - 1))));
}

void vertex() {
	ivec2 corner = ivec2(round(UV));
	ivec2 place = ivec2(round(INSTANCE_CUSTOM.xy)) + corner / 2;
	int record = (place.x + place.y * 1024) * 5;
	tint = COLOR;
	look.x = number_of(cell_of(records, record)) * look_size;
	look.y = number_of(cell_of(records, record + 1));
	vec4 stored = cell_of(records, record + 2);
	flash = vec4(_palette_from_srgb(stored.rgb), stored.a);
	int lead = number_of(cell_of(records, record + 4));
	int frame = frame_of(number_of(cell_of(records, record + 3)), tick + lead);
	UV = vec2(corner % 2 + ivec2(frame % grid.x, frame / grid.x)) / vec2(grid);
}

void fragment() {
	// The crowd sets its filter to Nearest, so this is the texel that Godot has already read.
	vec4 texel = texture(TEXTURE, UV);
	if (texel.a == 0.0) {
		discard;
	} else {
		int row;
		if (is_hash_small) {
			row = _palette_look_up_small(texel).x;
		} else {
			row = _palette_look_up(texel);
		}
		int cell = look.x + max(row, 0);
		vec3 listed = texelFetch(_palette_cells, ivec2(cell & 4095, cell >> 12), 0).rgb;
#ifdef PALSWAP_GRADED
		if (row < 0 || look_size == 0) {
			texel = _palette_graded(texel, texel, look.y);
		}
#endif
		vec3 color = row >= 0 && look_size > 0 ? listed : texel.rgb;
		COLOR = vec4(mix(color, flash.rgb, flash.a), texel.a) * tint;
	}
}
