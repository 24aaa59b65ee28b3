@tool
## Makes palettes for a draft without painting. Each returns why it was refused, or an empty string.

const Alike := preload("../../internal/color/alike.gd")
const Columns := preload("../../internal/color/columns.gd")
const Draft := preload("draft.gd")
const Fitting := preload("../rules/fitting.gd")
const FittingV2 := preload("../rules/fitting_v2.gd")
const Invention := preload("../rules/invention.gd")
const PaletteEdits := preload("palette_edits.gd")
const Presets := preload("../../internal/color/presets.gd")
const RampOrder := preload("../../internal/color/ramp_order.gd")
const Shades := preload("../rules/shades.gd")
const Survey := preload("../rules/survey.gd")

const RANDOM: String = "random"
const NOTHING_TO_CHANGE: String = "There are no colors here that a palette may change."


## It is named for the preset, so that a time of day uses it.
static func add_preset(draft: Draft, preset: String) -> String:
	var pairs: Dictionary[int, int] = {}
	for color: int in draft.rows_by_color():
		if color not in draft.kept:
			pairs[color] = Presets.apply(preset, Columns.unpacked(color)).to_abgr32()
	return PaletteEdits.add(draft, preset, pairs)


static func add_random(draft: Draft, random_seed: int, number: int) -> String:
	var parts: Array[PackedInt32Array] = []
	var materials: PackedStringArray = []
	for part: PackedInt32Array in _parts(draft):
		var ramp: PaletteRamp = draft.ramp_at(draft.rows_by_color()[part[0]])
		if ramp != null or part[0] not in draft.kept:
			parts.append(part)
			materials.append(Invention.material_of(ramp.name if ramp != null else ""))
	if parts.is_empty():
		return NOTHING_TO_CHANGE
	var colors: PackedColorArray = _invented(draft, parts, materials, random_seed, number)
	var pairs: Dictionary[int, int] = _pairs(parts, colors)
	# Gray stays as drawn, but the first ramp of a guess is the largest, and that must vary.
	var main: int = materials.find(Invention.ANY)
	if main >= 0 and pairs[parts[main][0]] & Draft.RGB == parts[main][0]:
		colors = _invented(draft, [parts[main]], [Invention.ANY], random_seed, number)
		pairs.merge(_pairs([parts[main]], colors), true)
	return PaletteEdits.add(draft, RANDOM, pairs)


## For one ramp alone, in the first palette that has no use for its rows. The ramp names it, so a
## dealer can deal it.
static func add_random_to_ramp(draft: Draft, row: int, random_seed: int, number: int) -> String:
	var ramp: PaletteRamp = draft.ramp_at(row)
	var rows: Array = Array(draft.rows_of(ramp)).filter(
		func(each: int) -> bool: return draft.sources[each] & Draft.OPAQUE != 0
	)
	if rows.is_empty():
		return NOTHING_TO_CHANGE
	var palette: int = free_palette(draft, ramp)
	var refusal: String = PaletteEdits.add_empty(draft) if palette == draft.palettes.size() else ""
	if not refusal.is_empty():
		return refusal
	var sources: PackedInt32Array = rows.map(func(each: int) -> int: return draft.sources[each])
	var colors: PackedColorArray = _invented(
		draft, [sources], [Invention.material_of(ramp.name)], random_seed, number
	)
	for place: int in rows.size():
		draft.palettes[palette][rows[place]] = colors[place].to_abgr32()
	var taken: PackedStringArray = ramp.palette_names + draft.palette_names
	return PaletteEdits.rename(draft, palette, PaletteEdits.unused(RANDOM, taken), ramp)


## The first palette that neither the set nor this ramp uses, or else the number of palettes.
static func free_palette(draft: Draft, ramp: PaletteRamp) -> int:
	for palette: int in draft.palettes.size():
		var is_free: bool = (draft.name_of(palette) + draft.name_of(palette, ramp)).is_empty()
		for row: int in draft.rows_of(ramp):
			is_free = is_free and draft.palettes[palette][row] & Draft.OPAQUE == 0
		if is_free:
			return palette
	return draft.palettes.size()


## One color for each selected row, or for each row that is not kept, or for every row.
static func add_listed(
	draft: Draft, name: String, colors: PackedColorArray, selected: PackedInt32Array
) -> String:
	var all: Array = range(draft.sources.size())
	var not_kept: Array = all.filter(
		func(row: int) -> bool: return draft.sources[row] & Draft.RGB not in draft.kept
	)
	for rows: Array in [Array(selected), not_kept, all]:
		if rows.size() == colors.size():
			var refusal: String = PaletteEdits.add(draft, name)
			for place: int in rows.size() if refusal.is_empty() else 0:
				draft.palettes[-1][rows[place]] = colors[place].to_abgr32()
			return refusal
	return (
		"The file has %d colors for %d rows. Select as many rows, or fit the art to the file."
		% [colors.size(), all.size()]
	)


## Fills [param pairs] with a color of a master palette for each RGB value, the kept ones too. Slow,
## and safe on another thread.
static func fit(
	art: Array[Image], draft: Draft, master: PackedColorArray, pairs: Dictionary[int, int]
) -> void:
	if draft.color_rules == 1:
		for part: PackedInt32Array in _parts(draft):
			pairs.merge(_pairs([part], Fitting.fit(Columns.opaque(part), master)))
		return
	var survey: Survey = Survey.of(art)
	var colors: Array[int] = draft.rows_by_color().keys()
	var order: Dictionary[int, Array] = {}
	for color: int in colors:
		order[color] = [-survey.areas.get(color, 0), order.size()]
	colors.sort_custom(func(a: int, b: int) -> bool: return order[a] < order[b])
	# The commonest of a shade leads, and a color that the master has stays as it is.
	var shades: Shades = Shades.new(colors, master + _unjoined(draft, colors))
	var fitted: Dictionary[int, int] = _pairs(
		[shades.all()], FittingV2.fit(survey, shades.all(), master)
	)
	for color: int in colors:
		pairs[color] = fitted[shades.leaders[color]]


static func _invented(
	draft: Draft,
	parts: Array[PackedInt32Array],
	materials: PackedStringArray,
	random_seed: int,
	number: int
) -> PackedColorArray:
	var ramps: Array[PackedColorArray] = []
	var sources: PackedColorArray = []
	var shades: PackedColorArray = []
	for part: PackedInt32Array in parts:
		ramps.append(draft.shades_of(Columns.opaque(part)))
		sources += Columns.opaque(part)
		shades += ramps[-1]
	return Alike.parted(sources, shades, Invention.palette(ramps, materials, random_seed, number))


## Those of some RGB values that the set keeps apart from their look-alikes: all or none.
static func _unjoined(draft: Draft, colors: PackedInt32Array) -> PackedColorArray:
	return PackedColorArray() if draft.join_alike else Columns.opaque(colors)


## The RGB values of each named ramp, of each ramp that the others seem to form, and last each kept
## color on its own.
static func _parts(draft: Draft) -> Array[PackedInt32Array]:
	var rows: Dictionary[int, int] = draft.rows_by_color()
	var named: Dictionary[PaletteRamp, PackedInt32Array] = {}
	var loose: PackedInt32Array = []
	var kept: Array[PackedInt32Array] = []
	for color: int in rows:
		var ramp: PaletteRamp = draft.ramp_at(rows[color])
		if ramp != null:
			named[ramp] = named.get(ramp, PackedInt32Array()) + PackedInt32Array([color])
		elif color in draft.kept:
			kept.append(PackedInt32Array([color]))
		else:
			loose.append(color)
	var parts: Array[PackedInt32Array] = named.values()
	var shades: Shades = Shades.new(loose, _unjoined(draft, loose))
	parts.append_array(RampOrder.group(shades.all()).map(shades.with_followers) + kept)
	return parts


static func _pairs(
	parts: Array[PackedInt32Array], colors: PackedColorArray
) -> Dictionary[int, int]:
	var pairs: Dictionary[int, int] = {}
	for part: PackedInt32Array in parts:
		for color: int in part:
			pairs[color] = colors[pairs.size()].to_abgr32()
	return pairs
