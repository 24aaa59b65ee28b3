@tool
## Changes to the palettes of a draft. Each returns why it was refused, or an empty string.

const Alike := preload("../../internal/color/alike.gd")
const Cells := preload("../../internal/set/cells.gd")
const Draft := preload("draft.gd")
const RowEdits := preload("row_edits.gd")
const Shading := preload("../../internal/color/shading_v2.gd")


## One row takes the color itself. Several take shades of it, by the newest rules.
## A transparent color clears the cells, which then keep the source colors.
static func paint(draft: Draft, rows: PackedInt32Array, palette: int, color: Color) -> String:
	var shades: PackedColorArray = [color]
	if rows.size() > 1:
		var sources: PackedColorArray = draft.colors_of(Array(rows))
		var joined: PackedColorArray = draft.shades_of(sources)
		shades = Alike.parted(sources, joined, Shading.grow(joined, color))
	for place: int in rows.size():
		var shade: Color = Color(shades[place], color.a).clamp()
		draft.palettes[palette][rows[place]] = shade.to_abgr32() if color.a8 > 0 else 0
	return ""


## Appends a palette that turns each RGB key of [param pairs] into its value, and keeps the rest.
static func add(draft: Draft, name: String, pairs: Dictionary[int, int] = {}) -> String:
	var refusal: String = RowEdits.add_colors(draft, pairs.keys())
	if not refusal.is_empty():
		return refusal
	var cells: PackedInt32Array = draft.sources.duplicate()
	var rows: Dictionary[int, int] = draft.rows_by_color()
	for source: int in pairs:
		if rows.has(source):
			cells[rows[source]] = pairs[source] | Draft.OPAQUE
	return _insert(draft, draft.palettes.size(), cells, name)


## Appends a palette with no name and no cells, for single ramps to use.
static func add_empty(draft: Draft) -> String:
	var cells: PackedInt32Array = []
	cells.resize(draft.sources.size())
	return _insert(draft, draft.palettes.size(), cells, "")


## The copy goes beside the original, and is named wherever that is.
static func duplicate_palette(draft: Draft, palette: int) -> String:
	var is_named_by_ramp: bool = draft.ramps.any(
		func(ramp: PaletteRamp) -> bool: return not draft.name_of(palette, ramp).is_empty()
	)
	var name: String = draft.name_of(palette)
	if name.is_empty() and not is_named_by_ramp:
		name = "palette"
	var refusal: String = _insert(draft, palette + 1, draft.palettes[palette].duplicate(), name)
	if refusal.is_empty():
		for ramp: PaletteRamp in draft.ramps:
			rename(
				draft, palette + 1, unused(draft.name_of(palette, ramp), ramp.palette_names), ramp
			)
	return refusal


static func move(draft: Draft, palette: int, to: int) -> String:
	var order: Array = range(draft.palettes.size())
	order.insert(clampi(to, 0, order.size() - 1), order.pop_at(palette))
	_arrange(draft, order)
	return ""


static func remove(draft: Draft, palette: int) -> String:
	if draft.palettes.size() == 1:
		return "A palette texture needs one palette. Add another before deleting this one."
	_arrange(draft, range(palette) + range(palette + 1, draft.palettes.size()))
	return ""


## Names a palette for one ramp, or with null for the set. An empty name takes the name away.
static func rename(draft: Draft, palette: int, text: String, ramp: PaletteRamp = null) -> String:
	var name: String = text.strip_edges()
	var names: PackedStringArray = draft.palette_names if ramp == null else ramp.palette_names
	if name.is_valid_int():
		return 'A look would take "%s" for an index. Give the name a letter.' % name
	if not name.is_empty() and names.find(name) not in [-1, palette]:
		return 'Another palette is called "%s". Choose another name.' % name
	names.resize(maxi(names.size(), palette + 1))
	names[palette] = name
	(draft as Object if ramp == null else ramp as Object).set(&"palette_names", _trimmed(names))
	return ""


## [param name], with a number after it if it is taken.
static func unused(name: String, taken: PackedStringArray) -> String:
	if name.is_empty() or name not in taken:
		return name
	var last_word: String = name.rsplit(" ", true, 1)[-1]
	var stem: String = name.trim_suffix(" " + last_word) if last_word.is_valid_int() else name
	var number: int = 2
	while "%s %d" % [stem, number] in taken:
		number += 1
	return "%s %d" % [stem, number]


static func _insert(draft: Draft, index: int, cells: PackedInt32Array, name: String) -> String:
	var count: int = draft.palettes.size()
	if count >= Cells.MAX_PALETTES:
		return "A texture holds at most %d palettes. Start another set." % Cells.MAX_PALETTES
	# Names left over from a wider texture must not fall to the new palette.
	_arrange(draft, range(count))
	draft.palettes.append(cells)
	draft.palette_origins.append(-1)
	move(draft, count, index)
	var word: String = "palette " + name if name.is_valid_int() else name
	return rename(draft, index, unused(word.strip_edges(), draft.palette_names))


## Puts the palettes, with all their names, in an order of their present indices.
static func _arrange(draft: Draft, order: Array) -> void:
	var palettes: Array[PackedInt32Array] = []
	var origins: PackedInt32Array = []
	for index: int in order:
		palettes.append(draft.palettes[index])
		origins.append(draft.palette_origins[index])
	draft.palettes = palettes
	draft.palette_origins = origins
	draft.palette_names = _trimmed(order.map(draft.name_of))
	for ramp: PaletteRamp in draft.ramps:
		ramp.palette_names = _trimmed(order.map(draft.name_of.bind(ramp)))


static func _trimmed(names: PackedStringArray) -> PackedStringArray:
	var count: int = names.size()
	while count > 0 and names[count - 1].is_empty():
		count -= 1
	return names.slice(0, count)
