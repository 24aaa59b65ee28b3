extends "../support/suite.gd"
## The phone's driver must have the fault that it stands for, or no suite could fail on it.

const READER = """shader_type canvas_item;
uniform highp sampler2D numbers : filter_nearest;
void fragment() {
	bool is_whole = texelFetch(numbers, ivec2(0), 0).r == 4097.0;
	COLOR = is_whole ? vec4(0.0, 1.0, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
}
"""


func test_only_the_phone_loses_the_precision_of_a_float_texture():
	var is_phone = OS.get_cmdline_user_args()[1] == "phone"
	# Godot says so once as it makes the texture, and once as it fills it.
	for _time in 2 if is_phone else 0:
		expect_message("converting to RGHalf")
	var numbers = Image.create_empty(1, 1, false, Image.FORMAT_RGF)
	numbers.fill(Color(4097.0, 0.0, 0.0))
	var material = shader_material(compile(READER), {numbers = Art.texture(numbers)})
	var viewport = stage(sprite(Art.strip(["fff"]), material), Vector2i(2, 2))
	await check_stage(viewport, Art.strip(["f00" if is_phone else "0f0"]))
