@tool
## A dropdown in the inspector for each ramp of a look.

const Looks := preload("looks.gd")

const PREFIX: String = "look/"
## The entry that stands for a picked color.
const PICKED: int = -2


static func properties(palette_set: PaletteSet, look: Dictionary) -> Array[Dictionary]:
	var dropdowns: Array[Dictionary] = []
	if palette_set == null or palette_set._table == null:
		return dropdowns
	for ramp: PaletteRamp in palette_set._all_ramps():
		var entries: PackedStringArray = ["As drawn:%d" % Looks.AS_DRAWN]
		var current: int = value(palette_set, look, ramp.name)
		var indices: PackedInt32Array = Looks.palettes_of(palette_set, ramp, false)
		if current >= 0 and current not in indices:
			indices.append(current)
		for index: int in indices:
			# Commas and colons divide the list, so names get their full-width twins.
			var label: String = str(Looks.name_of(palette_set, ramp, index))
			entries.append("%s:%d" % [label.replace(",", "，").replace(":", "："), index])
		if current == PICKED:
			entries.append("Picked color:%d" % PICKED)
		elif current <= Looks.FIRST_PRESET:
			entries.append("%s:%d" % [look[ramp.name], current])
		var dropdown: Dictionary = {
			"name": PREFIX + ramp.name,
			"type": TYPE_INT,
			"hint": PROPERTY_HINT_ENUM,
			"hint_string": ",".join(entries),
			"usage": PROPERTY_USAGE_EDITOR,
		}
		dropdowns.append(dropdown)
	return dropdowns


static func value(palette_set: PaletteSet, look: Dictionary, ramp_name: String) -> int:
	var ramp: PaletteRamp = Looks.find_ramp(palette_set, ramp_name, [])
	if ramp == null or not look.has(ramp_name) or palette_set._table == null:
		return Looks.AS_DRAWN
	if Looks.picked_color(palette_set, ramp, look[ramp_name]) != null:
		return PICKED
	return Looks.index_of(palette_set, ramp, look[ramp_name], [])


## The look once an entry is chosen. It holds the palette's name, which outlasts its index.
static func with_choice(
	palette_set: PaletteSet, look: Dictionary, ramp_name: String, entry: Variant
) -> Dictionary:
	var changed: Dictionary = look.duplicate()
	if is_same(entry, Looks.AS_DRAWN):
		changed.erase(ramp_name)
	elif entry is not int or entry >= 0:
		changed.merge(palette_set.name_look({ramp_name: entry}), true)
	return changed
