extends "../support/suite.gd"
## Logs deals from sets stored in every way, for a server's pack and a client's to agree on.

const SCENES = [
	"res://first_release/level.tscn",
	"res://addons/palswap/example/village/village.tscn",
	"res://tests/scenes/inner_sets.tscn",
]


func test_every_set_in_the_scenes_deals():
	var sets = {}
	for path in SCENES:
		var scene = load(path).instantiate()
		add_child(scene)
		await get_tree().process_frame
		for swapper in scene.find_children("*", "PaletteSwapper"):
			sets[swapper.palette_set] = true
	check_equal(sets.size(), 7, "the number of sets")
	# The village's scenery has only lights, which are never dealt.
	sets.erase(load(SCENES[1].replace("tscn", "tres")))
	for palette_set in sets:
		var dealer = PaletteDealer.new(palette_set, 7)
		var looks = range(8).map(func(_number): return dealer.deal())
		check(not looks[0].is_empty(), "%s deals nothing" % palette_set.resource_path)
		printerr("DEALT ", looks, palette_set.get_colors(looks[0]))


func test_art_is_still_stripped_and_a_set_made_of_it_says_so():
	var is_server = OS.has_feature("dedicated_server")
	var palette_set = PaletteSet.new()
	palette_set.texture = load("res://first_release/hero.png")
	check_equal(palette_set.texture is PlaceholderTexture2D, is_server, "being stripped")
	if is_server:
		expect_message("set the texture and the set to Keep")
		check_equal(palette_set.get_palette_count(), 0)
