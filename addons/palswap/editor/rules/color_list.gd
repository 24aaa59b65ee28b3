@tool
extends RefCounted
## The colors of a .hex file, a .gpl file, or a PNG of swatches. What this reads, it reads as the
## library's [code]src/formats/palette[/code] does. That knows more formats, and more odd files.

const Columns := preload("../../internal/color/columns.gd")
const ImageFile := preload("../model/image_file.gd")
const Swatches := preload("swatches.gd")

const EXTENSIONS: PackedStringArray = ["hex", "gpl", "png"]
const MOST_BYTES: int = 1 << 20
const MOST_COLORS: int = 4096
const OTHER_FORMAT: String = "%s is not a .hex, .gpl or PNG file. Convert it with palswap convert."
const NOT_HEX: String = "is not a color. Write 6 or 8 hex digits a line, such as ff8800."
const NOT_LEVELS: String = "is not a color. Write %s numbers from 0 to 255."

var colors: PackedColorArray = []
## Why the file cannot be read, or an empty string.
var refusal: String = ""

var _name: String


func _init(path: String) -> void:
	_name = path.get_file()
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	if file == null or file.get_length() > MOST_BYTES:
		refusal = "%s cannot be read, or is too big for a list of colors." % _name
	elif ImageFile.is_png(path):
		_read_image(ImageFile.new(path).image)
	else:
		_read_bytes(file.get_buffer(file.get_length()))
	var is_empty: bool = Array(colors).all(func(color: Color) -> bool: return color.a == 0.0)
	if refusal.is_empty() and (is_empty or colors.size() > MOST_COLORS):
		refusal = "%s must list from 1 to %d colors." % [_name, MOST_COLORS]


static func _matches(pattern: String, text: String) -> bool:
	return RegEx.create_from_string("(?i)" + pattern).search(text) != null


static func _words(line: String) -> PackedStringArray:
	return RegEx.create_from_string("[\\s,;|\"']+").sub(line, " ", true).split(" ", false)


func _read_bytes(bytes: PackedByteArray) -> void:
	var is_wide: bool = bytes.slice(0, 2).hex_encode() in ["fffe", "feff"]
	# Only names and comments hold anything but ASCII, and they may be in any encoding.
	var start: int = 3 if bytes.slice(0, 3).hex_encode() == "efbbbf" else 0
	var text: String = (
		bytes.get_string_from_utf16() if is_wide else bytes.slice(start).get_string_from_ascii()
	)
	# Text ends at a zero, so a raw palette could pass for a short list.
	if (0 in bytes and not is_wide) or _matches("^\\s*[{[]", text):
		refusal = OTHER_FORMAT % _name
	else:
		_read_text(text)


func _read_text(text: String) -> void:
	var lines: PackedStringArray = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
	var is_gimp: bool = _matches("(?m)^\\s*GIMP\\s+Palette\\s*$", "\n".join(lines))
	var has_alpha: bool = _matches("(?m)^\\s*Channels.*RGBA", "\n".join(lines))
	for number: int in lines.size():
		var line: String = lines[number].strip_edges()
		if _words(line).is_empty() or line.begins_with(";") or line.begins_with("//"):
			continue
		var problem: String = _read_levels(line, has_alpha) if is_gimp else _read_hex(line)
		if not problem.is_empty():
			refusal = '%s, line %d: "%s" %s' % [_name, number + 1, line.left(40), problem]
		if not problem.is_empty() or colors.size() > MOST_COLORS:
			return


## Each of these returns what is wrong with the line, or an empty string.
func _read_levels(line: String, has_alpha: bool) -> String:
	# A color with its name in front must not pass for a remark such as "License: CC0".
	var is_remark: bool = colors.is_empty() and _matches("^[a-z _-]+:(?!\\s*#|(\\D+\\d+){3})", line)
	if is_remark or _matches("^(#|(gimp|name|columns|author|channels)\\b)", line):
		return ""
	var levels: PackedInt32Array = []
	for word: String in _words(line).slice(0, 4 if has_alpha else 3):
		if _matches("^\\d{1,4}$", word) and word.to_int() <= 255:
			levels.append(word.to_int())
	levels.append_array([] if has_alpha else [255])
	if levels.size() < 4:
		return NOT_LEVELS % ("four" if has_alpha else "three")
	colors.append(Color.from_rgba8(levels[0], levels[1], levels[2], levels[3]))
	return ""


func _read_hex(line: String) -> String:
	# A # starts both colors and comments. A mistyped color must not pass for a comment.
	var might_be_color: String = "^#?(\\w*\\d\\w*|[a-fo]{3,})$"
	var words: PackedStringArray = _words(line.get_slice("//", 0))
	if line.begins_with("#") and not _matches(might_be_color, words[0]):
		return ""
	var count: int = 0
	for word: String in words:
		if not _matches("^((#|0x)?([\\da-f]{6}|[\\da-f]{8})|#[\\da-f]{3})$", word):
			break
		colors.append(Color.html(word.to_lower().trim_prefix("0x")))
		count += 1
	var is_name_next: bool = count == words.size() or not _matches(might_be_color, words[count])
	return "" if count > 0 and is_name_next else NOT_HEX


func _read_image(image: Image) -> void:
	if image == null:
		refusal = "%s cannot be read as an image." % _name
		return
	colors = Array(Swatches.of(image)).map(Columns.unpacked)
	if colors.is_empty():
		refusal = "%s is not a line or a grid of swatches." % _name
