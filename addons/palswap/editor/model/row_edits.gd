@tool
## Changes to the rows and ramps of a draft. Each returns why it was refused, or an empty string.

const Cells := preload("../../internal/set/cells.gd")
const Draft := preload("draft.gd")
const Edges := preload("../../internal/set/edges.gd")
const Guess := preload("../rules/guess.gd")
const RampOrder := preload("../../internal/color/ramp_order.gd")

const TOO_MANY_COLORS: String = (
	"That makes more than %d source colors. Export pixel art without smoothing, or reduce its "
	+ "colors."
)


## Gives an empty draft the rows of some art: its named ramps, its other colors, and its outline.
static func take_guess(draft: Draft, guess: Guess) -> String:
	if guess.has_too_many_colors:
		return TOO_MANY_COLORS % Cells.MAX_SOURCE_COLORS
	var colors: PackedInt32Array = []
	var loose: PackedInt32Array = []
	for place: int in guess.ramps.size():
		if guess.names[place].is_empty():
			loose += guess.ramps[place]
			continue
		var word: String = guess.names[place]
		var uses: int = guess.names.slice(0, place).count(word)
		var ramp: PaletteRamp = PaletteRamp.new()
		ramp.name = word if uses == 0 else "%s_%d" % [word, uses + 1]
		ramp.first_row = colors.size()
		ramp.row_count = guess.ramps[place].size()
		draft.ramps.append(ramp)
		colors += guess.ramps[place]
	draft.kept = guess.outline + guess.background
	for color: int in colors + loose + draft.kept:
		draft.sources.append(color | Draft.OPAQUE)
	draft.join_alike = guess.has_alike
	draft.edges = guess.edges.slice(
		0, (Cells.MAX_SOURCE_COLORS - draft.sources.size()) * Edges.STRIDE
	)
	return ""


## As [method add_colors], for smooth art. Those colors that are among [param edges] become edges.
static func add_smooth_colors(
	draft: Draft, colors: PackedInt32Array, edges: PackedInt32Array
) -> String:
	for at: int in range(0, edges.size(), Edges.STRIDE):
		if edges[at] in colors:
			draft.edges += edges.slice(at, at + Edges.STRIDE)
	return add_colors(draft, colors)


## Appends the RGB values that have no row and are no edge, in ramps. Every palette leaves them as
## they are.
static func add_colors(draft: Draft, colors: PackedInt32Array) -> String:
	var listed: Dictionary[int, int] = draft.rows_by_color()
	listed.merge(Edges.main_ends(draft.edges))
	var fresh: Dictionary[int, bool] = {}
	for color: int in colors:
		if not listed.has(color):
			fresh[color] = true
	if draft.sources.size() + fresh.size() > Cells.MAX_SOURCE_COLORS:
		return TOO_MANY_COLORS % Cells.MAX_SOURCE_COLORS
	for ramp: PackedInt32Array in RampOrder.group(fresh.keys()):
		for color: int in ramp:
			draft.sources.append(color | Draft.OPAQUE)
			for palette: PackedInt32Array in draft.palettes:
				palette.append(color | Draft.OPAQUE)
	return ""


## Makes a ramp of some rows. A ramp is one run, so rows that lie apart are brought together, and
## other ramps give them up.
static func group(draft: Draft, rows: PackedInt32Array, name: String) -> String:
	var chosen: Array = Array(rows)
	chosen.sort()
	var others: Array = range(draft.sources.size()).filter(
		func(row: int) -> bool: return row not in rows
	)
	var members: Dictionary[PaletteRamp, Array] = {}
	var is_taken: Dictionary[int, bool] = {}
	for ramp: PaletteRamp in draft.ramps:
		members[ramp] = Array(draft.rows_of(ramp)).filter(
			func(row: int) -> bool: return row not in rows
		)
		for row: int in members[ramp].slice(1):
			is_taken[row] = true
	# The first place, from the top chosen row down, that is not inside another ramp.
	var place: int = chosen[0]
	while place < others.size() and is_taken.has(others[place]):
		place += 1

	var made: PaletteRamp = PaletteRamp.new()
	members[made] = chosen
	draft.ramps.append(made)
	var order: Array = others.slice(0, place) + chosen + others.slice(place)
	_arrange(draft, order)
	for ramp: PaletteRamp in members:
		ramp.row_count = members[ramp].size()
		if members[ramp].is_empty():
			ungroup(draft, ramp)
		else:
			ramp.first_row = order.find(members[ramp][0])
	return rename(draft, made, name)


## The rows stay where they are.
static func ungroup(draft: Draft, ramp: PaletteRamp) -> String:
	stop_cycle(draft, ramp)
	draft.ramps.erase(ramp)
	return ""


static func rename(draft: Draft, ramp: PaletteRamp, text: String) -> String:
	var name: String = text.strip_edges()
	if name.is_empty():
		return "A ramp needs a name."
	var is_taken: bool = draft.ramps.any(
		func(other: PaletteRamp) -> bool: return other != ramp and other.name == name
	)
	if is_taken or name == PaletteSet.ALL:
		return 'The name "%s" is taken. Choose another for this ramp.' % name
	for cycle: PaletteCycle in draft.cycles:
		if cycle.ramp == ramp.name:
			cycle.ramp = name
	ramp.name = name
	return ""


## Exchanges a row with its neighbor in the same ramp, which sets the order of a cycle.
static func move(draft: Draft, row: int, to: int) -> String:
	if to < 0 or to >= draft.sources.size() or draft.ramp_at(row) != draft.ramp_at(to):
		return "A row cannot move into or out of a ramp. Select the rows you want, and group them."
	var order: Array = range(draft.sources.size())
	order[row] = to
	order[to] = row
	_arrange(draft, order)
	return ""


static func set_cycle(
	draft: Draft, ramp: PaletteRamp, rate: float, direction: PaletteCycle.Direction, smooth: bool
) -> String:
	var cycle: PaletteCycle = draft.cycle_of(ramp)
	if cycle == null:
		cycle = PaletteCycle.new()
		cycle.ramp = ramp.name
		draft.cycles.append(cycle)
	cycle.rate = rate
	cycle.direction = direction
	cycle.smooth = smooth
	return ""


static func stop_cycle(draft: Draft, ramp: PaletteRamp) -> String:
	while draft.cycle_of(ramp) != null:
		draft.cycles.erase(draft.cycle_of(ramp))
	return ""


static func _arrange(draft: Draft, order: Array) -> void:
	draft.sources = _in_order(draft.sources, order)
	for index: int in draft.palettes.size():
		draft.palettes[index] = _in_order(draft.palettes[index], order)


static func _in_order(column: PackedInt32Array, order: Array) -> PackedInt32Array:
	var arranged: PackedInt32Array = []
	for row: int in order:
		arranged.append(column[row])
	return arranged
