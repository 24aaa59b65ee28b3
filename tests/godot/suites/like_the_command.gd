extends "../support/suite.gd"
## Rules that exist twice, on more random cases than the vectors hold.

const Draft = preload("res://addons/palswap/editor/model/draft.gd")
const Guess = preload("res://addons/palswap/editor/rules/guess.gd")
const PaletteEdits = preload("res://addons/palswap/editor/model/palette_edits.gd")
const Recipes = preload("res://addons/palswap/editor/model/recipes.gd")
const RowEdits = preload("res://addons/palswap/editor/model/row_edits.gd")


func test_ramps_are_ordered_as_the_command_orders_them():
	for random_seed in 12:
		var art = Art.strip(Art.colors(5 + random_seed * 20, random_seed))
		var paths = [scratch + "/loose.png", scratch + "/ordered.png"]
		art.save_png(paths[0])
		OS.execute(OS.get_environment("PALSWAP"), ["extract", paths[0], "--force", "-o", paths[1]])
		var draft = Draft.new()
		RowEdits.add_colors(
			draft, Array(art.get_data().to_int32_array()).map(func(p): return p & Draft.RGB)
		)
		check_equal(draft.sources, Draft.of(Image.load_from_file(paths[1])).sources)


func test_ramps_are_guessed_as_init_guesses_them():
	var paths = pictures_in(addon + "example")
	if OS.has_environment("PALSWAP_TEST_DATA"):
		paths += pictures_in(OS.get_environment("PALSWAP_TEST_DATA") + "/styles")
	for path in paths:
		var art = Image.load_from_file(ProjectSettings.globalize_path(path))
		art.convert(Image.FORMAT_RGBA8)
		art.save_png(scratch + "/art.png")
		var file = scratch + "/guess.toml"
		OS.execute(
			OS.get_environment("PALSWAP"), ["init", scratch + "/art.png", "--force", "-o", file]
		)
		var guess = Guess.new()
		guess.read([art])
		var ramps = []
		for place in guess.ramps.size():
			var hex = Array(guess.ramps[place]).map(
				func(rgb): return "%06x" % Guess.Survey.red_first(rgb)
			)
			ramps += [["skin" in guess.names[place], hex]] if guess.names[place] else []
		check_equal(ramps, ramps_in(FileAccess.get_file_as_string(file)), path)


func pictures_in(folder) -> Array:
	var names = Array(DirAccess.get_files_at(folder)).filter(
		func(own): return own.ends_with(".png")
	)
	var paths = names.map(folder.path_join)
	for inner in DirAccess.get_directories_at(folder):
		paths += pictures_in(folder.path_join(inner))
	return paths


## Whether each may be skin, and its colors but for the shared ones, which the panel does not find.
func ramps_in(project) -> Array:
	var ramps = []
	for table in Array(project.split("[sets.art.ramps.")).slice(1):
		var hex = RegEx.create_from_string("#(\\w{6})").search_all(table).map(
			func(own): return own.strings[1]
		)
		ramps.append(
			["skin" in table.get_slice("]", 0), hex.filter(func(own): return hex.count(own) == 1)]
		)
	return ramps


func test_the_command_warns_of_just_the_gammas_that_godot_applies():
	var art = Art.paint(Vector2i(256, 2), func(x, y): return Color8(x, y, 9))
	var path = scratch + "/gamma.png"
	for gamma in [22727, 43181, 43182, 45000, 45455, 47847, 47848, 50000, 55556, 100000]:
		var chunk = StreamPeerBuffer.new()
		chunk.big_endian = true
		chunk.put_u32(4)
		chunk.put_data("gAMA".to_ascii_buffer())
		chunk.put_u32(gamma)
		# Gzip ends with the checksum that PNG wants.
		var zipped = chunk.data_array.slice(4).compress(FileAccess.COMPRESSION_GZIP)
		chunk.put_u32(zipped.decode_u32(zipped.size() - 8))
		var plain = art.save_png_to_buffer()
		var pixels_start = plain.hex_encode().find("IDAT".to_ascii_buffer().hex_encode()) / 2 - 4
		var bytes = plain.slice(0, 33) + chunk.data_array + plain.slice(pixels_start)
		FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)

		var output = []
		OS.execute(OS.get_environment("PALSWAP"), ["colors", path], output, true)
		var is_changed = Image.load_from_file(path).get_data() != art.get_data()
		check_equal("gAMA" in output[0], is_changed, "the warning at %d" % gamma)


func test_a_ramp_grows_as_the_command_grows_it():
	for version in [1, 2]:
		check_growing(version)


func check_growing(version):
	Art.strip([Color.RED]).save_png(scratch + "/dot.png")
	var picks = Art.colors(60, 1) + [Color.BLACK, Color.WHITE, Color.BLUE, Color("808080")]
	var lines = ["version = %d" % version, "[sets.grown]", "sprites = 'dot.png'"]
	var sources = (
		Art.colors(54, 2) + ["444", "888", "ccc", "000", "fff"].map(func(hex): return Color(hex))
	)
	var palette_set = PaletteSet.new()
	if version == 1:
		palette_set.color_rules = 1
	var first = 0
	for length in [1, 2, 3, 4, 5, 6, 7, 8, 18, 3, 2]:
		var hex = sources.slice(first, first + length).map(func(color): return color.to_html())
		lines.append("[sets.grown.ramps.%d]\ncolors = %s" % [first, hex])
		for index in picks.size():
			lines.append("palettes.p%d = '#%s'" % [index, picks[index].to_html()])
		palette_set.add_ramp(str(first), first, length)
		first += length
	var built = build(lines, "grown")
	palette_set.texture = Art.texture(built)
	var columns = [sources]
	for pick in picks:
		var look = {}
		for ramp in palette_set.get_ramp_names():
			look[ramp] = pick
		columns.append(Array(palette_set.get_colors(look)))
	check_pixels(Art.columns(columns), built)


func test_art_is_fitted_as_the_command_fits_it():
	var art = Art.of(load(addon + "example/village/villager.png"))
	art.save_png(scratch + "/villager.png")
	var master = Art.colors(16, 3)
	Art.strip(master).save_png(scratch + "/master.png")
	var ramps = [["#8a2138", "#cc3a42", "#f2705e"], ["#4f2b22", "#7d4529", "#a86a38"]]
	for version in [1, 2]:
		var lines = ["version = %d" % version, "[sets.fitted]", "sprites = 'villager.png'"]
		lines.append("palettes.retro.fit = 'master.png'")
		var palette_set = PaletteSet.new()
		palette_set.color_rules = version
		for index in 2:
			lines.append("ramps.%d.colors = %s" % [index, ramps[index]])
			palette_set.add_ramp(str(index), index * 3, 3)
		var built = build(lines, "fitted")
		var draft = Draft.of(built, palette_set).copy()
		var pairs: Dictionary[int, int] = {}
		Recipes.fit([art], draft, master, pairs)
		PaletteEdits.add(draft, "panel", pairs)
		check_equal(draft.palettes[1], draft.palettes[0], "version %d's fit" % version)


## The texture of a project file's set.
func build(lines, set_name) -> Image:
	FileAccess.open(scratch + "/palswap.toml", FileAccess.WRITE).store_string("\n".join(lines))
	check_equal(OS.execute(OS.get_environment("PALSWAP"), ["build", scratch]), 0)
	return Image.load_from_file(scratch + "/palettes/%s_palettes.png" % set_name)
