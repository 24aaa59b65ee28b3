// It takes no light.
shader_type canvas_item;

render_mode unshaded;

void fragment() { COLOR.rgb *= 1.2; }
