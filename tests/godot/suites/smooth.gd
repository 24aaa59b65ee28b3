extends "../support/suite.gd"
## What `palswap build` made of support/smooth.toml.

const LOOKS = {named = {coat = "red", belt = "white"}, picked = {coat = "#2e8b57"}}

var palette_set = load("res://palettes/art.tres")
var art = load("res://art.png")


func check_swapper(properties, baked_name):
	var swapper = PaletteSwapper.new()
	swapper.palette_set = palette_set
	for property in properties:
		swapper.set(property, properties[property])
	var nodes = [sprite(art), sprite(load("res://baked/%s.png" % baked_name))]
	nodes[0].add_child(swapper)
	await check_alike(nodes, art.get_size(), false, properties)


func test_looks_draw_as_they_are_baked():
	for look in LOOKS:
		await check_swapper({look = LOOKS[look]}, look)


func test_blends_and_the_time_of_day_carry_the_edges():
	await check_swapper({look = LOOKS.named, blend_look = LOOKS.picked, blend = 1.0}, "picked")
	await check_swapper({day_palettes = PackedStringArray(["night"])}, "night")


func test_the_set_is_saved_in_the_format_that_holds_it():
	check_equal([palette_set.format_version, palette_set.color_rules], [2, 2])
	ResourceSaver.save(palette_set, "user://copy.tres")
	var copy = load("user://copy.tres")
	check_equal(copy.get_colors(LOOKS.picked), palette_set.get_colors(LOOKS.picked))
