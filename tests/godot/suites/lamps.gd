extends "../support/level_suite.gd"
## Lamps undo a daylight's night.


func _ready():
	super()
	daylight.time_of_day = 0.0


func lamp() -> PointLight2D:
	var node = PointLight2D.new()
	node.texture = Art.texture(Art.paint(Vector2i(64, 64), func(_x, _y): return Color.WHITE))
	return add(node, 0)


func test_a_white_lamp_brings_the_days_colors_back():
	art = Art.strip(SOURCES + ["e0c080"])
	add(sprite(art), 0)
	add_tiles(1)
	add_swapped({}, 2)
	add_crowd().add_member({}, Vector2(0, 3))
	add(sprite(art, shader_material(load("res://tests/shaders/wind.gdshader"), {amount = 0.0})), 4)
	var torch = lamp()
	for blend_mode in [Light2D.BLEND_MODE_ADD, Light2D.BLEND_MODE_MIX, Light2D.BLEND_MODE_ADD]:
		torch.blend_mode = blend_mode
		for y in 5:
			await check_line(y, SOURCES + ["e0c080"], 2, "in blend mode %d" % blend_mode)
		torch.add_to_group("stays_lit")


func test_a_lamp_is_right_beside_other_lamps_and_a_canvas_modulate():
	add(sprite(art), 0)
	add_crowd().add_member({}, Vector2(0, 1))
	lamp()
	var others = [lamp(), lamp()]
	others[0].blend_mode = Light2D.BLEND_MODE_SUB
	others[0].position.x = 5000
	others[1].blend_mode = Light2D.BLEND_MODE_MIX
	others[1].enabled = false
	var darkness = add(CanvasModulate.new(), 0)
	for color in [Color.WHITE, Color(0.3, 0.3, 0.5), Color.BLACK]:
		darkness.color = color
		for y in 2:
			await check_line(y, COLORS, 2, "under %s" % color)


func test_lamps_and_normal_maps_work_as_ever_where_the_light_changes_nothing():
	daylight.strength = 0.0
	var bumpy = CanvasTexture.new()
	bumpy.diffuse_texture = Art.texture(art)
	bumpy.normal_texture = Art.texture(Art.strip(["8080ff", "c080e0", "4090e0"]))
	add(sprite(art), 0)
	add(sprite(bumpy), 1)
	var flat = "shader_type canvas_item; void fragment() { NORMAL_MAP = vec3(0.5, 0.5, 1.0); }"
	add(sprite(art, shader_material(compile(flat))), 2)
	var torch = lamp()
	torch.energy = 0.4
	torch.height = 4.0
	add(DirectionalLight2D.new(), 0).energy = 0.3
	var lit = await capture(viewport)
	daylight.free()
	for y in 3:
		await check_line(y, range(6).map(func(x): return lit.get_pixel(x, y)), 1)


func test_a_lamp_burns_out_no_status_no_lit_color_and_no_dawn():
	daylight.lit_colors = [Color(COLORS[1])]
	add(sprite(art), 0)
	add_swapped({}, 1).add_status("frozen", INF, null, 0.0)
	lamp()
	for time in [0.0, 0.25, 0.7]:
		daylight.time_of_day = time
		await check_line(0, COLORS, 2, "at %s" % time)
		await check_line(1, preset("frozen", SOURCES), 2, "at %s" % time)
