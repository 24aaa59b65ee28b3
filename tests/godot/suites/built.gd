extends "../support/suite.gd"
## What `palswap build` made of support/built.toml.

const FOLDER = "res://built/out/"
const STEM = FOLDER + "a _hero_ _ 龍"

var palette_set = load(STEM + ".tres")
var manifest = JSON.parse_string(FileAccess.get_file_as_string(STEM + ".json"))
var hero = load("res://built/hero.png")


func test_names_are_text():
	check_equal(palette_set.get_problems(), PackedStringArray())
	check_equal(palette_set.get_choices("skin/'s"), ['tone "\\n"_1', 'tone "\\n"_2'])
	check_equal(palette_set.get_choices(), ["night", "[1] ; = é"])
	check_equal(palette_set.cycles[0].direction, PaletteCycle.Direction.PING_PONG)


func test_each_palette_draws_as_it_is_baked():
	var variants = manifest.sprites[0].baked
	check_equal(variants.size(), 5)
	for variant in variants:
		var swapper = PaletteSwapper.new()
		swapper.palette_set = palette_set
		swapper.cycling = false
		swapper.look = {variant.ramp if variant.ramp else PaletteSet.ALL: variant.palette}
		var nodes = [sprite(hero), sprite(load(FOLDER + variant.path))]
		nodes[0].add_child(swapper)
		await check_alike(nodes, hero.get_size(), false, variant.path)


func test_encoded_art_draws_as_it_is_baked():
	var art = load(FOLDER + manifest.sprites[0].encoded)
	var index = int(manifest.palettes[0].index)
	var parameters = {palette_texture = palette_set.texture, palette_index = index}
	var encoded = sprite(art, shader_material("palette_indexed.gdshader", parameters))
	var night = sprite(load(FOLDER + manifest.sprites[0].baked[0].path))
	await check_alike([encoded, night], art.get_size())


func test_a_baked_deal_is_what_the_dealer_deals():
	var project = ProjectSettings.globalize_path("res://built/palswap.toml")
	var out = scratch.path_join("{index}.png")
	var arguments = ["apply", "--palette", project, "--deal", "6", "--seed", "7", "-o", out]
	check_equal(OS.execute(OS.get_environment("PALSWAP"), arguments), 0)
	var dealer = PaletteDealer.new(palette_set, 7)
	for index in 6:
		var swapper = PaletteSwapper.new()
		swapper.palette_set = palette_set
		swapper.cycling = false
		swapper.look = dealer.deal()
		var nodes = [sprite(hero), sprite(Image.load_from_file(out.format({index = index})))]
		nodes[0].add_child(swapper)
		await check_alike(nodes, hero.get_size(), false, str(swapper.look))
