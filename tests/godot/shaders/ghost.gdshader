// It reads the screen.
shader_type canvas_item;

uniform sampler2D screen : hint_screen_texture, filter_nearest;

void fragment() { COLOR.rgb = mix(textureLod(screen, SCREEN_UV, 0.0).rgb, COLOR.rgb, 0.6); }
