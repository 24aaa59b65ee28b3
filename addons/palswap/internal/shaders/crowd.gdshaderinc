// The body of a crowd's shaders. A member's place comes in two parts, as Compatibility keeps only 11
// bits of each: in its custom data, or in a sorted crowd in how far UV is outside the texture.
#include "small_hash.gdshaderinc"
#include "srgb.gdshaderinc"
#ifdef PALSWAP_LIGHT
#include "grade.gdshaderinc"
#endif

// For each place: its column, its cube, its flash, its animation, and its lead in ticks.
uniform highp sampler2D records : filter_nearest;
// For each animation: its start, its length and whether it loops. Then a frame for each tick.
uniform highp sampler2D timeline : filter_nearest;
uniform int animation_count = 1;
uniform ivec2 grid = ivec2(1, 1);
uniform int tick = 0;
// How many colors a column has. _palette_cells holds each as it is shown, and then as by day.
uniform int look_size = 0;
uniform bool is_hash_small = false;

varying flat vec4 tint;
varying flat vec4 flash;
// Where its column starts, and which cube lights it.
varying flat ivec2 look;
#ifdef PALSWAP_LIGHT
varying vec4 lamp_color;
#endif

// Godot lets no function take both this texture and the others, whose hints differ.
#define PALSWAP_CELL_AT(at) texelFetch(_palette_cells, ivec2((at) & 4095, (at) >> 12), 0).rgb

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
	look.x = number_of(cell_of(records, record)) * 2 * look_size;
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
			row = _palette_look_up_small(texel);
		} else {
			row = _palette_look_up(texel);
		}
		bool is_listed = row >= 0 && look_size > 0;
		int cell = look.x + max(row, 0);
		vec3 color = is_listed ? PALSWAP_CELL_AT(cell) : texel.rgb;
#ifdef PALSWAP_LIGHT
		vec3 day = is_listed ? PALSWAP_CELL_AT(cell + look_size) : color;
		if (!is_listed) {
			color = _palette_graded(color, texel, look.y);
		}
		day = mix(_palette_under_lamp(day, color, look.y), flash.rgb, flash.a);
		lamp_color = vec4(day * tint.rgb, PALSWAP_HAS_NORMALS);
#endif
		COLOR = vec4(mix(color, flash.rgb, flash.a), texel.a) * tint;
	}
}

#ifdef PALSWAP_LIGHT
void light() {
	PALSWAP_LAMP(lamp_color);
}
#endif
