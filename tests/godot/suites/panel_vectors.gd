extends "../support/suite.gd"
## The cases that tests/library/panel_vectors.rs holds the library to as well.

const ColorList = preload("res://addons/palswap/editor/rules/color_list.gd")
const Columns = preload("res://addons/palswap/internal/color/columns.gd")
const Draft = preload("res://addons/palswap/editor/model/draft.gd")
const Fitting = preload("res://addons/palswap/editor/rules/fitting.gd")
const FittingV2 = preload("res://addons/palswap/editor/rules/fitting_v2.gd")
const Guess = preload("res://addons/palswap/editor/rules/guess.gd")
const Invention = preload("res://addons/palswap/editor/rules/invention.gd")
const PaletteEdits = preload("res://addons/palswap/editor/model/palette_edits.gd")
const Recipes = preload("res://addons/palswap/editor/model/recipes.gd")
const Survey = preload("res://addons/palswap/editor/rules/survey.gd")
const Vectors = preload("../support/vectors.gd")


func words(values) -> String:
	return Vectors.text_of(Array(values).map(func(rgb): return Columns.unpacked(rgb | 0xff000000)))


func guessed(pictures) -> Dictionary:
	var images: Array[Image] = []
	images.assign(pictures)
	var guess = Guess.new()
	guess.read(images)
	var edges = []
	for at in range(0, guess.edges.size(), 5):
		var edge = guess.edges.slice(at, at + 5)
		edges.append("%s %d %d" % [words(edge.slice(0, 3)), edge[3], edge[4]])
	return {
		"ramps": guess.ramps.map(words),
		"names": Array(guess.names),
		"outline": words(guess.outline),
		"background": words(guess.background),
		"edges": edges,
	}


func listed(extension, bytes):
	var path = scratch.path_join("list." + extension)
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	var list = ColorList.new(path)
	return Vectors.text_of(list.colors) if list.refusal.is_empty() else null


func test_ramps_are_guessed():
	for case in Vectors.read("guess").cases:
		check_equal(guessed(case.images.map(Vectors.picture)), case.expected)


func test_palettes_are_generated():
	for case in Vectors.read("generate").cases:
		var ramps: Array[PackedColorArray] = []
		ramps.assign(case.ramps.map(Vectors.colors))
		var colors = Invention.palette(ramps, case.materials, int(case.seed), case.number)
		check_equal(Vectors.text_of(colors), case.expected, case)


func test_ramps_are_fitted():
	for case in Vectors.read("fit").cases:
		var fitted = Fitting.fit(Vectors.colors(case.ramp), Vectors.colors(case.master))
		check_equal(Vectors.text_of(fitted), case.expected, case)


func test_art_is_fitted():
	for case in Vectors.read("fit_art").cases:
		var images: Array[Image] = []
		images.assign(case.images.map(Vectors.picture))
		var colors = Vectors.colors(case.colors).map(
			func(color): return color.to_abgr32() & 0xffffff
		)
		var fitted = FittingV2.fit(Survey.of(images), colors, Vectors.colors(case.master))
		check_equal(Vectors.text_of(fitted), case.expected, case.about)


func test_palette_files_are_read():
	for case in Vectors.read("palette_files").cases:
		check_equal(listed(case.extension, case.text.to_utf8_buffer()), case.expected, case)
		var wide = PackedByteArray([255, 254]) + case.text.lstrip("\ufeff").to_utf16_buffer()
		check_equal(listed(case.extension, wide), case.expected, "in UTF-16, %s" % case)


func test_colors_that_look_alike_are_made_as_one():
	for case in Vectors.read("alike").cases:
		var sources = Vectors.colors(case.sources)
		var argument = Vectors.colors(case.with)
		var palette_set = PaletteSet.new()
		palette_set.join_alike = true
		palette_set.texture = Art.texture(Art.columns([sources, sources]))
		palette_set.add_ramp("ramp", 0, sources.size())
		var draft = Draft.of(Art.of(palette_set.texture), palette_set).copy()
		if case.how == "grow":
			var picked = palette_set.get_colors({ramp = argument[0]})
			check_equal(Vectors.text_of(picked), case.expected, "picked in a look, %s" % case)
			PaletteEdits.paint(draft, range(sources.size()), 0, argument[0])
		elif case.how == "generate":
			Recipes.add_random(draft, 7, 0)
		else:
			var pairs: Dictionary[int, int] = {}
			Recipes.fit([], draft, argument, pairs)
			PaletteEdits.add(draft, "fitted", pairs)
		var cell = func(row):
			return draft.shown_color(row, draft.palettes.size() - 1) * sources[row].a
		check_equal(Vectors.text_of(range(sources.size()).map(cell)), case.expected, case)


func test_other_formats_are_refused():
	var raw = "123456\n".to_ascii_buffer()
	raw.resize(768)
	var keyed = '{\n"b0f0b0": "ffd080",\n"204020": "601000"\n}'
	var named = '{"tin": ["808080", "c0c0c0"], "rust": ["601000", "ffd080"]}'
	for bytes in [raw, keyed.to_ascii_buffer(), named.to_ascii_buffer()]:
		check_equal(listed("hex", bytes), null)
		var refusal = ColorList.new(scratch + "/list.hex").refusal
		check("palswap convert" in refusal, "the refusal is " + refusal)


func test_strips_are_read():
	for case in Vectors.read("strips").cases:
		var png = Vectors.picture(case.image).save_png_to_buffer()
		check_equal(listed("png", png), case.expected, case)
