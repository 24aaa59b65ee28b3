@tool
## What can be wrong with a set's ramps and cycles, in words that name the remedy.

const Looks := preload("looks.gd")


## Why a ramp cannot be added, or an empty string.
static func refusal_of_ramp(
	palette_set: PaletteSet, name: String, first_row: int, row_count: int
) -> String:
	if name.is_empty() or name == PaletteSet.ALL or name in palette_set.get_ramp_names():
		return 'a new ramp cannot be called "%s". Give it a name of its own.' % name
	if first_row < 0 or row_count < 1:
		return 'the ramp "%s" needs at least one row, from row 0 on.' % name
	return ""


## [param height] is the number of rows in the texture.
static func problems(palette_set: PaletteSet, height: int) -> PackedStringArray:
	var found: PackedStringArray = []
	var seen: PackedStringArray = ["", PaletteSet.ALL]
	for ramp: PaletteRamp in palette_set._all_ramps().slice(1):
		if ramp.name in seen:
			found.append('A ramp is called "%s". Give it a name of its own.' % ramp.name)
		elif ramp.first_row + ramp.row_count > height:
			found.append(
				'The ramp "%s" runs past the last row, %d. Shorten it.' % [ramp.name, height - 1]
			)
		seen.append(ramp.name)
	for cycle: PaletteCycle in palette_set.cycles:
		if cycle != null:
			Looks.find_ramp(palette_set, cycle.ramp, found)
	return found
