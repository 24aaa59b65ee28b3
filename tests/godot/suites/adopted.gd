extends "../support/suite.gd"
## What `palswap adopt` and `palswap build` made of a slime and two copies of it.

var palette_set = load("res://palettes/slime.tres")
var art = load("res://enemies/slime.png")


func test_each_palette_draws_its_copy():
	check_equal(palette_set.get_problems(), PackedStringArray())
	for palette in ["red", "blue"]:
		var swapper = PaletteSwapper.new()
		swapper.palette_set = palette_set
		swapper.look = {"all": palette}
		var nodes = [sprite(art), sprite(load("res://%s.png" % palette))]
		nodes[0].add_child(swapper)
		await check_alike(nodes, art.get_size(), false, palette)
