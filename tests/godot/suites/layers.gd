extends "../support/level_suite.gd"
## A swapper shows its look on the layers that it lists, and each keeps its own material.

const NO_RED = "shader_type canvas_item; void fragment() { COLOR.r = 0.0; }"

var body = Node2D.new()
var swapper = PaletteSwapper.new()


func _ready():
	super()
	swapper.palette_set = palette_set
	swapper.look = {hair = "green"}
	swapper.layers = ["../Skin", "../Hat"]
	body.add_child(swapper)
	for y in 3:
		add(sprite(art), y, body).name = ["Skin", "Hat", "Sword"][y]
	add(body, 0)


func test_each_layer_keeps_its_own_material():
	await check_line(1, SKIN + GREEN)
	body.get_node("Hat").material = shader_material(compile(NO_RED))
	await check_line(0, SKIN + GREEN)
	await check_line(1, (SKIN + GREEN).map(func(own): return Color(own) * Color.CYAN))
	await check_line(2, COLORS)
	body.get_node("Hat").material = null
	swapper.flash(Color.RED)
	await check_line(1, ["f00", "f00"])


func test_layers_come_and_go():
	await capture(viewport)
	swapper.layers.remove_at(0)
	swapper.layers.append(^"../Sword")
	await check_line(0, COLORS)
	await check_line(2, SKIN + GREEN)
	expect_message('"../Hat" in Layers is not the path')
	body.get_node("Hat").free()
	swapper.look = {hair = "red"}
	await check_line(2, SKIN + RED)
	check_equal(swapper._get_configuration_warnings().size(), 1, "the number of warnings")
	add(sprite(art), 1, body).name = "Hat"
	await check_line(1, SKIN + RED, 0, "a new hat")
	level.remove_child(body)
	level.add_child(body)
	await check_line(2, SKIN + RED, 0, "from a pool")
	swapper.free()
	await check_line(2, COLORS)


func test_layers_follow_the_day_unless_they_stay_lit():
	daylight.time_of_day = 0.0
	await check_line(1, preset("night", SKIN + GREEN))
	body.get_node("Hat").add_to_group("stays_lit")
	await check_line(0, preset("night", SKIN + GREEN))
	await check_line(1, SKIN + GREEN)


func test_a_copy_of_the_swapper_leaves_the_first_ones_layers_alone():
	var corpse = add(sprite(art), 4)
	corpse.add_child(swapper.duplicate())
	await check_line(4, SKIN + GREEN)
	corpse.free()
	await check_line(0, SKIN + GREEN)


func test_a_layer_keeps_its_look_through_a_move_and_a_new_name():
	var hand = add(Node2D.new(), 0, body)
	hand.name = "Hand"
	var hat = body.get_node("Hat")
	hat.name = "Cap"
	await check_line(1, SKIN + GREEN)
	hat.reparent(hand)
	await check_line(1, SKIN + GREEN, 0, "moved")
	swapper.layers = ["../Skin", "../Hand/Cap"]
	await capture(viewport)
	hat.free()
	add(sprite(art), 3, hand).name = "Cap"
	await check_line(3, SKIN + GREEN, 0, "replaced")


func test_a_layers_own_swapper_comes_first_and_a_ghosts_last():
	var own = PaletteSwapper.new()
	own.palette_set = palette_set
	own.look = {hair = "red"}
	body.get_node("Hat").add_child(own)
	var ghost = own.duplicate()
	ghost.layers = ["../../Skin"]
	body.get_node("Sword").add_child(ghost)
	await check_line(0, SKIN + GREEN)
	swapper.look = {skin = "tan"}
	await check_line(1, SKIN + RED)
	own.free()
	ghost.free()
	for y in 2:
		await check_line(y, TAN + HAIR)
