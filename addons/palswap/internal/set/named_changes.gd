@tool
## What a name such as "night" or "poison" does to any colors: a set's own palette of that name
## where there is one, and otherwise the preset.

const Presets := preload("../color/presets.gd")

## A preset is slow to work out, so up to this many results of each are kept.
const MOST_KEPT: int = 1 << 16

## By preset, and then by the color in bytes.
static var _kept: Dictionary[String, Dictionary] = {}


static func exists(palette_set: PaletteSet, name: String) -> bool:
	return name in Presets.NAMES or _own_index(palette_set, name) >= 0


## [param colors] are the rows of a set, or with no set any colors. An unknown name changes none.
static func apply(
	palette_set: PaletteSet, name: String, colors: PackedColorArray
) -> PackedColorArray:
	var index: int = _own_index(palette_set, name)
	if index >= 0:
		return palette_set._table.lit(colors, index)
	if name not in Presets.NAMES:
		return colors
	var kept: Dictionary = _kept.get_or_add(name, {})
	if kept.size() > MOST_KEPT:
		kept.clear()
	var result: PackedColorArray = colors.duplicate()
	for row: int in colors.size():
		var bytes: int = colors[row].to_rgba32()
		if not kept.has(bytes):
			kept[bytes] = Presets.apply(name, Color.hex(bytes))
		result[row] = kept[bytes]
	return result


static func _own_index(palette_set: PaletteSet, name: String) -> int:
	if palette_set == null or name.is_empty():
		return -1
	var index: int = palette_set.palette_names.find(name)
	return index if index < palette_set.get_palette_count() else -1
