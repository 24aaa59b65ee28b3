extends "../support/suite.gd"
## The example scene, with its files as Godot imports them.

const SCREEN = Vector2i(1152, 648)

var slime = Art.of(load(addon + "example/slime.png"))
var palettes = Art.of(load(addon + "example/slime_palettes.png"))
var scene = load(addon + "example/example.tscn").instantiate()
var viewport = stage(scene, SCREEN)


## The first slime of a parent, at rest and at the size it was drawn.
func first_slime(parent) -> Image:
	var child = scene.get_node(parent + "/Slime1")
	check(child.use_parent_material, "the child uses its parent's material")
	child.stop()
	var corner = Vector2i(child.global_position) - Vector2i(72, 72)
	var picture = (await capture(viewport)).get_region(Rect2i(corner, Vector2i(144, 144)))
	picture.resize(24, 24, Image.INTERPOLATE_NEAREST)
	return picture


func check_parent(parent, parameters):
	var picture = await first_slime(parent)
	var expected = picture.duplicate()
	expected.blend_rect(baked(slime, palettes, parameters), Rect2i(0, 0, 24, 24), Vector2i.ZERO)
	check_pixels(picture, expected, parent)


func hold(parent, seconds):
	var player = scene.get_node(parent + "/AnimationPlayer")
	check(player.is_playing(), "the animation plays by itself")
	player.speed_scale = 0
	player.seek(seconds, true)


func test_variants():
	for index in [0, 3]:
		hold("A", index * 0.95 + 0.1)
		await check_parent("A", {palette_index = index})


func test_flip():
	await check_parent("B", {palette_index = 1, palette_flip_v = true})


func test_animated_offset():
	for offset in [1, 4]:
		hold("C", offset * 0.2 + 0.1)
		await check_parent("C", {palette_index = 7, palette_offset_v = offset})


func test_outline():
	await check_parent("D", {palette_index = 5})
	var picture = await first_slime("D")
	var top = slime.get_region(Rect2i(12, 0, 1, 24)).get_used_rect().position.y
	check_equal(picture.get_pixel(12, top - 1).to_html(), "ffe063ff", "the outline")
	check(picture.get_pixel(12, top - 2).to_html() != "ffe063ff", "the outline is one pixel wide")
