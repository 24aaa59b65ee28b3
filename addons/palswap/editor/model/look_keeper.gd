@tool
## Keeps a swapper on the same palettes while they are renamed, reordered or deleted.

const Draft := preload("draft.gd")


## The new value of each property that must change when [param before] becomes its edited copy.
static func changes(swapper: PaletteSwapper, before: Draft, after: Draft) -> Dictionary:
	var changed: Dictionary = {}
	for property: String in ["look", "blend_look"]:
		var look: Dictionary = swapper.get(property)
		changed[property] = _kept_look(look, before, after)
	var day: PackedStringArray = []
	for choice: String in swapper.day_palettes:
		day.append(str(_kept_choice(choice, before, null, after, null)))
	changed["day_palettes"] = day
	for property: String in changed.keys():
		if changed[property] == swapper.get(property):
			changed.erase(property)
	return changed


## What a look should call a palette: its name for a ramp or the set, or else its index.
static func choice_of(draft: Draft, palette: int, ramp: PaletteRamp) -> Variant:
	for name: String in [draft.name_of(palette, ramp), draft.name_of(palette)]:
		if not name.is_empty() and index_of(name, draft, ramp) == palette:
			return name
	return palette


## The palettes that a swap shows. A crowd has none of its own.
static func used_by(swap: Object, draft: Draft) -> PackedInt32Array:
	var used: PackedInt32Array = []
	if swap is PaletteSwapper:
		var look: Dictionary = (swap as PaletteSwapper).look
		for ramp: PaletteRamp in [null] + draft.ramps:
			var name: String = ramp.name if ramp != null else PaletteSet.ALL
			if look.has(name):
				used.append(index_of(look[name], draft, ramp))
	elif swap is ShaderMaterial:
		var index: Variant = (swap as ShaderMaterial).get_shader_parameter(&"palette_index")
		used.append(index_of(0 if index == null else index, draft, null))
	elif swap is PaletteSwap3D:
		used.append(index_of((swap as PaletteSwap3D).palette_index, draft, null))
	return used


## The palette that a choice stands for, or -1.
static func index_of(choice: Variant, draft: Draft, ramp: PaletteRamp) -> int:
	var text: String = str(choice)
	var index: int = -1
	if choice is String and not text.is_empty():
		index = ramp.palette_names.find(text) if ramp != null else -1
		index = draft.palette_names.find(text) if index < 0 else index
	if index < 0 and text.trim_suffix(".0").is_valid_int():
		index = text.to_int()
	return index if index < draft.palettes.size() else -1


static func _kept_look(look: Dictionary, before: Draft, after: Draft) -> Dictionary:
	var old_ramps: Dictionary[String, PaletteRamp] = {PaletteSet.ALL: null}
	var new_ramps: Dictionary[String, PaletteRamp] = {PaletteSet.ALL: null}
	for ramp: PaletteRamp in before.ramps:
		old_ramps[ramp.name] = ramp
	for ramp: PaletteRamp in after.ramps:
		new_ramps[after.ramp_origins.get(ramp, "")] = ramp

	var kept: Dictionary = {}
	for key: Variant in look:
		var name: String = str(key)
		if not old_ramps.has(name):
			kept[key] = look[key]
		elif new_ramps.has(name):
			var ramp: PaletteRamp = new_ramps[name]
			var choice: Variant = _kept_choice(look[key], before, old_ramps[name], after, ramp)
			if not is_same(choice, -1) or is_same(look[key], -1):
				kept[key if ramp == null else ramp.name] = choice
	return kept


## -1 once its palette is gone. A color, or a name that was already unknown, stays as it is.
static func _kept_choice(
	choice: Variant, before: Draft, old_ramp: PaletteRamp, after: Draft, ramp: PaletteRamp
) -> Variant:
	var old_index: int = index_of(choice, before, old_ramp)
	var index: int = after.palette_origins.find(old_index)
	if old_index < 0 or (index >= 0 and index_of(choice, after, ramp) == index):
		return choice
	return choice_of(after, index, ramp) if index >= 0 else -1
