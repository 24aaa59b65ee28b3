@tool
## The import settings of an image that decide whether its colors reach a shader.

const EXACT: Dictionary[String, Variant] = {
	"compress/mode": 0,
	"process/channel_remap/red": 0,
	"process/channel_remap/green": 1,
	"process/channel_remap/blue": 2,
	"process/channel_remap/alpha": 3,
	"process/fix_alpha_border": false,
	"process/normal_map_invert_y": false,
	"process/premult_alpha": false,
	"process/size_limit": 0,
	"detect_3d/compress_to": 0,
}
## What Godot takes a missing key for, where that is not exact. Godot 4.4 has no channel_remap keys.
const DEFAULTS: Dictionary[String, Variant] = {
	"process/fix_alpha_border": true,
	"detect_3d/compress_to": 1,
}
## Lossless, and VRAM Uncompressed.
const EXACT_MODES: Array[int] = [0, 3]


## The present values of the keys of EXACT. Empty if the file is not imported as a texture.
static func read(path: String) -> Dictionary[String, Variant]:
	var import: ConfigFile = ConfigFile.new()
	var values: Dictionary[String, Variant] = {}
	if (
		import.load(path + ".import") == OK
		and import.get_value("remap", "importer", "") == "texture"
	):
		for key: String in EXACT:
			values[key] = import.get_value("params", key, DEFAULTS.get(key, EXACT[key]))
	return values


## The UID and all other settings are kept. Godot fills in what a new file lacks.
static func write(path: String, values: Dictionary[String, Variant]) -> Error:
	var import: ConfigFile = ConfigFile.new()
	if import.load(path + ".import") != OK:
		import.set_value("remap", "importer", "texture")
	for key: String in values:
		import.set_value("params", key, values[key])
	return import.save(path + ".import")


## How importing changes an image's colors, in words that follow "is imported", or an empty string.
static func harm(path: String, image: Image, has_faint_pixels: bool) -> String:
	var values: Dictionary[String, Variant] = read(path)
	if values.is_empty():
		return ""
	var size_limit: int = values["process/size_limit"]
	if values["compress/mode"] not in EXACT_MODES:
		return "with lossy compression"
	if size_limit > 0 and size_limit < maxi(image.get_width(), image.get_height()):
		return "at a smaller size"
	for key: String in EXACT:
		if key.begins_with("process/channel_remap/") and values[key] != EXACT[key]:
			return "with its channels remapped"
	if values["process/normal_map_invert_y"]:
		return "with its green inverted"
	if values["process/premult_alpha"] and image.detect_alpha() == Image.ALPHA_BLEND:
		return "with premultiplied alpha"
	return (
		"with Fix Alpha Border" if values["process/fix_alpha_border"] and has_faint_pixels else ""
	)
