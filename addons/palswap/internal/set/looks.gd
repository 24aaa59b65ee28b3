@tool
## Turns names and looks into colors. What is wrong is added to a list, for the caller to report.

const Alike := preload("../color/alike.gd")
const Edges := preload("edges.gd")
const NamedChanges := preload("named_changes.gd")
const Presets := preload("../color/presets.gd")
const Shading := preload("../color/shading.gd")
const ShadingV2 := preload("../color/shading_v2.gd")
const Table := preload("table.gd")

const AS_DRAWN: int = -1
## The presets are numbered down from here, where the set has no palette of their name.
const FIRST_PRESET: int = -100


## One color for each row. The whole-texture choice comes first, then each ramp's in order.
static func colors(
	palette_set: PaletteSet, look: Dictionary, use_alpha: bool, problems: PackedStringArray
) -> PackedColorArray:
	var table: Table = palette_set._table
	var result: PackedColorArray = table.sources.duplicate()
	var used: int = 0
	for ramp: PaletteRamp in palette_set._all_ramps():
		if not look.has(ramp.name):
			continue
		used += 1
		var choice: Variant = look[ramp.name]
		var rows: Vector2i = rows_of(ramp, table)
		var picked: Variant = picked_color(palette_set, ramp, choice)
		if picked is Color:
			var color: Color = picked
			result = (
				result.slice(0, rows.x) + _grown(palette_set, ramp, color) + result.slice(rows.y)
			)
		else:
			table.paint(result, AS_DRAWN, rows, true)
			paint(
				palette_set, result, index_of(palette_set, ramp, choice, problems), rows, use_alpha
			)
	if used < look.size():
		for key: Variant in look:
			find_ramp(palette_set, str(key), problems)
	return result


## Paints some rows of [param cells] with a palette, or with a preset of the colors that are not
## kept.
static func paint(
	palette_set: PaletteSet, cells: PackedColorArray, index: int, rows: Vector2i, use_alpha: bool
) -> void:
	if index > FIRST_PRESET:
		palette_set._table.paint(cells, index, rows, use_alpha)
		return
	var preset: PackedColorArray = lit(palette_set, palette_set._table.sources, index)
	var left_out: PackedInt32Array = _unshaded_rows(palette_set)
	for row: int in range(rows.x, rows.y):
		if row not in left_out:
			cells[row] = preset[row]


## Some colors in the light of a palette or a preset.
static func lit(palette_set: PaletteSet, cells: PackedColorArray, index: int) -> PackedColorArray:
	if index > FIRST_PRESET:
		return palette_set._table.lit(cells, index)
	return NamedChanges.apply(null, Presets.NAMES[FIRST_PRESET - index], cells)


static func find_ramp(
	palette_set: PaletteSet, name: String, problems: PackedStringArray
) -> PaletteRamp:
	var known: PackedStringArray = []
	for ramp: PaletteRamp in palette_set._all_ramps():
		if ramp.name == name:
			return ramp
		known.append(ramp.name)
	problems.append('There is no ramp "%s". The ramps are: %s.' % [name, ", ".join(known)])
	return null


## The first row and the one past the last, within the texture.
static func rows_of(ramp: PaletteRamp, table: Table) -> Vector2i:
	var height: int = table.sources.size()
	return Vector2i(mini(ramp.first_row, height), mini(ramp.first_row + ramp.row_count, height))


## The Color that a choice stands for, or null if it stands for a palette.
static func picked_color(palette_set: PaletteSet, ramp: PaletteRamp, choice: Variant) -> Variant:
	if choice is Color:
		return choice
	var text: String = str(choice)
	var is_color: bool = text.begins_with("#") and text.is_valid_html_color()
	if is_color and not (text in ramp.palette_names or text in palette_set.palette_names):
		return Color.html(text)
	return null


## A palette's index from its name or number. A ramp's own names come before the set's.
static func index_of(
	palette_set: PaletteSet, ramp: PaletteRamp, choice: Variant, problems: PackedStringArray
) -> int:
	var text: String = str(choice)
	var index: int = -1
	if (choice is String or choice is StringName) and not text.is_empty():
		index = ramp.palette_names.find(text)
		if index < 0:
			index = palette_set.palette_names.find(text)
	# JSON turns an index into a float, and a list of names turns it into text.
	var is_number: bool = index < 0 and text.trim_suffix(".0").is_valid_int()
	if is_number:
		index = text.trim_suffix(".0").to_int()
	if (
		(index >= 0 and index < palette_set.get_palette_count())
		or (is_number and index == AS_DRAWN)
	):
		return index
	if text in Presets.NAMES:
		return FIRST_PRESET - Presets.NAMES.find(text)

	var known: PackedStringArray = []
	for each: int in palettes_of(palette_set, ramp, true):
		known.append(str(name_of(palette_set, ramp, each)))
	var whose: String = "The set" if ramp.name == PaletteSet.ALL else 'The ramp "%s"' % ramp.name
	var facts: Array = [whose, text, ", ".join(known), hint(palette_set, text)]
	problems.append('%s has no palette "%s". Its palettes are: %s.%s' % facts)
	return AS_DRAWN


## A sentence to add where a name was not found, if some ramp has a palette of that name.
static func hint(palette_set: PaletteSet, name: String) -> String:
	for ramp: PaletteRamp in palette_set._all_ramps():
		if not name.is_empty() and name in ramp.palette_names:
			return ' Did you mean the look {"%s": "%s"}?' % [ramp.name, name]
	return ""


## A name that finds this palette again, or else its index.
static func name_of(palette_set: PaletteSet, ramp: PaletteRamp, index: int) -> Variant:
	var own: PackedStringArray = ramp.palette_names
	if _names(own, index):
		return own[index]
	var shared: PackedStringArray = palette_set.palette_names
	if _names(shared, index) and shared[index] not in own:
		return shared[index]
	return index


## Whether only the whole set has a name for a palette that is asked of one of its ramps.
static func is_borrowed(palette_set: PaletteSet, ramp: PaletteRamp, index: int) -> bool:
	var is_named: bool = ramp.name == PaletteSet.ALL or _names(ramp.palette_names, index)
	return not is_named and _names(palette_set.palette_names, index)


## The palettes that a ramp names. If it names none, or with [param all_painted], also those that
## paint any of its rows.
static func palettes_of(
	palette_set: PaletteSet, ramp: PaletteRamp, all_painted: bool
) -> PackedInt32Array:
	var table: Table = palette_set._table
	var rows: Vector2i = rows_of(ramp, table)
	var names: PackedStringArray = (
		palette_set.palette_names if ramp.name == PaletteSet.ALL else ramp.palette_names
	)
	var takes_painted: bool = all_painted or names.count("") == names.size()
	var found: PackedInt32Array = []
	for index: int in table.palette_count():
		if _names(names, index):
			found.append(index)
		elif takes_painted and rows.y > rows.x:
			if not (
				table.cells.get_region(Rect2i(index + 1, rows.x, 1, rows.y - rows.x)).is_invisible()
			):
				found.append(index)
	return found


static func report(problems: PackedStringArray, about: String) -> void:
	for problem: String in problems:
		push_error("palswap: %s: %s" % [about, problem])


static func _names(names: PackedStringArray, index: int) -> bool:
	return index >= 0 and index < names.size() and not names[index].is_empty()


## A ramp's rows, shaded from one color.
static func _grown(palette_set: PaletteSet, ramp: PaletteRamp, picked: Color) -> PackedColorArray:
	var table: Table = palette_set._table
	var rows: Vector2i = rows_of(ramp, table)
	var sources: PackedColorArray = table.sources.slice(rows.x, rows.y)
	if palette_set.true_colors.size() == table.sources.size():
		for row: int in sources.size():
			sources[row] = Color.from_string(palette_set.true_colors[rows.x + row], sources[row])
	var left_out: PackedInt32Array = []
	if ramp.name == PaletteSet.ALL:
		left_out = _unshaded_rows(palette_set)
	for row: int in left_out:
		sources[row] = Color.TRANSPARENT
	var shades: PackedColorArray = Alike.joined(sources) if palette_set.join_alike else sources
	var grow: Callable = Shading.grow if palette_set.color_rules == 1 else ShadingV2.grow
	var made: PackedColorArray = grow.call(shades, picked)
	var grown: PackedColorArray = Alike.parted(sources, shades, made)
	for row: int in left_out:
		grown[row] = table.sources[row]
	return grown


## The rows that are left out where the whole set is shaded from one color.
static func _unshaded_rows(palette_set: PaletteSet) -> PackedInt32Array:
	var unshaded: PackedInt32Array = Edges.colors_of(palette_set)
	if palette_set.color_rules > 1:
		for kept: String in palette_set.kept_colors:
			unshaded.append(Color.from_string(kept, Color.BLACK).to_abgr32() & 0xffffff)
	var rows: Dictionary[int, int] = palette_set._table.source_hash.rows
	var found: PackedInt32Array = []
	for color: int in unshaded:
		if rows.has(color):
			found.append(rows[color])
	return found
