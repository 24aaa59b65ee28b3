@tool
extends "../support/panel_suite.gd"
## The panel puts separated art in the place of the art as drawn.

const ORIGINAL = "res://art/ranger.png"
const SEPARATED = "res://separated/ranger/ranger.png"


func check_replaced(hero, shown_art, layers = []):
	var swapper = PaletteSwapper.new()
	swapper.palette_set = load("res://palettes/ranger.tres")
	swapper.look = {all = "blond"}
	swapper.layers = layers
	hero.add_child(swapper)
	await open(hero)
	await show_panel()
	panel._tabs.current_tab = 1
	await settle()
	check("ranger.png is not separated" in findings(), findings())
	await push("Use Separated Art")
	await settle()
	check_equal(findings(), "")
	check_equal(shown_art.call(bench.subject.node).resource_path, SEPARATED)
	await undo()
	await settle()
	check_equal(shown_art.call(bench.subject.node).resource_path, ORIGINAL)


func test_a_sprite():
	await check_replaced(sprite(load(ORIGINAL)), func(node): return node.texture)


func test_a_listed_layer():
	var body = Node2D.new()
	body.add_child(sprite(load(ORIGINAL)), true)
	await check_replaced(body, func(node): return node.get_child(0).texture, [^"../Sprite2D"])


func test_the_frames_of_an_animation():
	var frame = AtlasTexture.new()
	frame.atlas = load(ORIGINAL)
	frame.region = Rect2(0, 0, 16, 24)
	var hero = AnimatedSprite2D.new()
	hero.sprite_frames = SpriteFrames.new()
	hero.sprite_frames.add_frame("default", frame)
	await check_replaced(
		hero, func(node): return node.sprite_frames.get_frame_texture("default", 0).atlas
	)
