extends "../support/suite.gd"
## The add-on against what examples/crowd_at_dusk.rs baked beside the project.


func test_a_dealt_crowd_at_dusk():
	var villagers = load(addon + "example/village/villager.tres")
	var art = load(addon + "example/village/villager.png")
	var dealer = PaletteDealer.new(villagers, 7)
	for number in 20:
		var swapper = PaletteSwapper.new()
		swapper.palette_set = villagers
		swapper.look = dealer.deal()
		var daylight = PaletteDaylight.new()
		daylight.time_of_day = 0.75
		var path = ProjectSettings.globalize_path("res://../crowd/villager_%d.png" % number)
		var nodes = [Node2D.new(), sprite(Image.load_from_file(path))]
		nodes[0].add_child(daylight)
		nodes[0].add_child(sprite(art))
		nodes[0].get_child(1).add_child(swapper)
		await check_alike(nodes, art.get_size(), false, swapper.look)
