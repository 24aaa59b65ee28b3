// The shader of PaletteCrowd. Each member's custom data holds its number, in two parts because
// Compatibility keeps only 11 bits of each, then its row of the sheet and its first frame.
shader_type canvas_item;

#define PALETTE_OWN_VERTEX
#include "../palette_hashed.gdshaderinc"

uniform ivec2 frames = ivec2(1, 1);
uniform int frames_played = 0;
// How many colors a look has. _palette_cells holds the members' looks end to end, 4,096 a line.
uniform int look_size = 0;

varying vec4 tint;
varying flat int look_start;

void vertex() {
	tint = COLOR;
	ivec4 member = ivec4(round(INSTANCE_CUSTOM));
	look_start = (member.x + member.y * 1024) * look_size;
	ivec2 frame = ivec2((member.w + frames_played) % frames.x, member.z % frames.y);
	UV = (UV + vec2(frame)) / vec2(frames);
}

void fragment() {
	vec4 color = PALETTE_TEXEL(TEXTURE, UV);
	int row = _palette_look_up(color);
	if (row >= 0 && row < look_size) {
		int cell = look_start + row;
		color.rgb = texelFetch(_palette_cells, ivec2(cell & 4095, cell >> 12), 0).rgb;
	}
	COLOR = color * tint;
}
