extends "../support/suite.gd"
## What `palswap build` made of support/slots.toml, whose hair and boots have one color.

const BROWN = "7d4529"
const SKIN = "eaae88"

var palette_set = load("res://slots/palettes/hero.tres")
var art = load("res://slots/encoded/hero.png")


func test_the_set_has_two_equal_colors():
	check_equal(palette_set.get_problems(), PackedStringArray())
	check_equal(palette_set.get_color(1, -1), Color(BROWN))
	check_equal(palette_set.get_color(3, -1), Color(BROWN))


func test_they_swap_apart():
	for case in [
		[{}, BROWN, BROWN],
		[{hair = "blond"}, "e3b547", BROWN],
		[{boots = "green"}, BROWN, "30a030"],
		[{hair = "blond", boots = "green"}, "e3b547", "30a030"],
	]:
		for hdr in [false, true]:
			var swapper = PaletteSwapper.new()
			swapper.palette_set = palette_set
			swapper.look = case[0]
			var node = sprite(art, shader_material("palette_indexed.gdshader"))
			node.add_child(swapper)
			var expected = sprite(Art.strip([case[1], SKIN, case[2], "00000000"]))
			await check_alike([node, expected], art.get_size(), hdr, str(case))
