extends "../support/suite.gd"
## What the first release saved, drew and dealt. See tests/first_release/godot/README.md.
## This also runs from exported packs, so what it expects is read from the repository.

const FOLDER = "res://first_release/"

var level = load(FOLDER + "level.tscn").instantiate()


func _ready():
	level.process_mode = Node.PROCESS_MODE_DISABLED


func _exit_tree():
	if level.get_parent() == null:
		level.free()


func recorded(file) -> String:
	return OS.get_environment("REPOSITORY").path_join("tests/first_release/godot/" + file)


func picture(file) -> Image:
	var image = Image.load_from_file(recorded(file))
	image.convert(Image.FORMAT_RGBA8)
	return image


func test_the_scene_draws_the_same():
	var expected = picture("level.png")
	level.get_node("Space").free()
	var crowd = level.get_node("Crowd")
	var dealer = PaletteDealer.new(crowd.palette_set, 7)
	for member in 8:
		crowd.add_member(dealer.deal(), Vector2(16 * member, 0))
		crowd.set_member_animation(member, member, member)
	var viewport = stage(level, expected.get_size())
	level.propagate_call("advance", [0.4])
	check_pixels(await capture(viewport), expected)


## Two of the renderers shift the colors of any Sprite3D, so both sides are drawn as one.
func test_the_sprite_3d_draws_the_same():
	var spaces = [level.get_node("Space"), level.get_node("Space").duplicate()]
	spaces[0].owner = null
	level.remove_child(spaces[0])
	var plain = spaces[1].get_node("Sprite3D")
	plain.get_node("PaletteSwap3D").free()
	plain.texture = Art.texture(picture("sprite_3d.png"))
	await check_alike(spaces, plain.texture.get_size())


func test_a_seed_deals_the_same():
	var deals = JSON.parse_string(FileAccess.get_file_as_string(recorded("deals.json")))
	check_equal(deals.size(), 6, "the number of deals")
	for deal in deals:
		var dealer = PaletteDealer.new(load(FOLDER + deal.set), deal.seed.to_int())
		var looks = deal.looks.map(func(_look): return dealer.deal())
		check_equal(JSON.stringify(looks), JSON.stringify(deal.looks), deal.seed)
