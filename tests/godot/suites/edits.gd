extends "../support/suite.gd"
## The panel's editing logic, without its controls.

const Draft = preload("res://addons/palswap/editor/model/draft.gd")
const LookKeeper = preload("res://addons/palswap/editor/model/look_keeper.gd")
const PaletteEdits = preload("res://addons/palswap/editor/model/palette_edits.gd")
const RowEdits = preload("res://addons/palswap/editor/model/row_edits.gd")

var random = RandomNumberGenerator.new()


func start(rows = 8, palettes = 3):
	var colors = Art.colors(rows * (palettes + 1), random.randi())
	var columns = range(palettes + 1).map(func(x): return colors.slice(x * rows, x * rows + rows))
	return Draft.of(Art.columns(columns)).copy()


func pick(count):
	return random.randi_range(0, count - 1)


## An edit that moves or names things, and so must change no color that a look shows.
func rearrange(draft):
	var rows = draft.sources.size()
	var palette = pick(draft.palettes.size())
	var ramp = draft.ramp_at(pick(rows))
	var word = ["a", "b", "c", "d", "", "7", "all"][pick(7)]
	match pick(6):
		0:
			return PaletteEdits.move(draft, palette, pick(draft.palettes.size()))
		1:
			return PaletteEdits.duplicate_palette(draft, palette)
		2:
			return PaletteEdits.rename(draft, palette, word, ramp)
		3:
			return RowEdits.move(draft, pick(rows), pick(rows))
		4:
			return RowEdits.rename(draft, ramp, word) if ramp != null else ""
	return PaletteEdits.add(draft, word)


## Each source color, and what a look turns it into.
func shown(draft, look) -> Dictionary:
	var palette_set = PaletteSet.new()
	palette_set.texture = Art.texture(draft.to_image())
	for property in draft.set_properties():
		palette_set.set(property, draft.set_properties()[property])
	var colors = palette_set.get_colors(look)
	var pairs = {}
	for row in colors.size():
		pairs[draft.sources[row]] = colors[row]
	return pairs


func test_a_look_keeps_its_colors_through_any_rearranging():
	for random_seed in 20:
		random.seed = random_seed
		var draft = start(8, 3)
		RowEdits.group(draft, [2, 3, 4], "hair")
		var swapper = PaletteSwapper.new()
		swapper.look = {all = pick(3), hair = pick(3)}
		var expected = shown(draft, swapper.look)
		for _step in 15:
			var before = [draft.to_image().data, draft.set_values()]
			var next = draft.copy()
			var is_done = rearrange(next).is_empty()
			check_equal([draft.to_image().data, draft.set_values()], before, "the original")
			if is_done:
				swapper.look = LookKeeper.changes(swapper, draft, next).get("look", swapper.look)
				draft = next
				check_equal(shown(draft, swapper.look), expected, "with seed %d" % random_seed)
		swapper.free()


func test_grouping_keeps_every_pair_and_gives_each_row_one_ramp():
	for random_seed in 50:
		random.seed = random_seed
		var draft = start(12, 1)
		var pairs = shown(draft, {all = 0})
		var owners = {}
		for step in 5:
			var rows = range(12).filter(func(_row): return pick(4) == 0)
			if rows.is_empty():
				continue
			for row in rows:
				owners[draft.sources[row]] = "ramp %d" % step
			check_equal(RowEdits.group(draft, rows, "ramp %d" % step), "")
		var found = {}
		for ramp in draft.ramps:
			for row in draft.rows_of(ramp):
				check(not found.has(draft.sources[row]), "ramps overlap")
				found[draft.sources[row]] = ramp.name
		check_equal([found, shown(draft, {all = 0})], [owners, pairs], "seed %d" % random_seed)


func test_a_deleted_palette_leaves_the_look():
	var draft = start()
	var next = draft.copy()
	PaletteEdits.remove(next, 1)
	var swapper = PaletteSwapper.new()
	for case in [[1, {}], [2, {all = 1}]]:
		swapper.look = {all = case[0]}
		check_equal(LookKeeper.changes(swapper, draft, next).look, case[1])
	swapper.free()


func test_limits_and_the_last_palette_are_refused():
	check("needs one palette" in PaletteEdits.remove(start(2, 1), 0), "no palette is left")
	var draft = start(1020, 1)
	check("1024" in RowEdits.add_colors(draft, [1, 2, 3, 4, 5]), "too many rows")
	check_equal([RowEdits.add_colors(draft, [1, 2, 3, 4]), draft.sources.size()], ["", 1024])
	check("4095" in PaletteEdits.add(start(2, 4095), "more"), "too many palettes")
