// It works on COLOR alone, and its comments mention void fragment() { and }.
shader_type canvas_item;

/* void vertex() {
   texture(TEXTURE, UV) } */
void fragment ( )
{
	// }
	COLOR.rgb = vec3(dot(COLOR.rgb, vec3(0.3, 0.59, 0.11)));
}
