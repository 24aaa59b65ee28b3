@tool
extends RefCounted
## An image as its file stores it, before Godot's gamma correction and import settings.

const PngChunks := preload("png_chunks.gd")

const PLAIN_EXTENSIONS: PackedStringArray = ["png", "bmp", "jpeg", "jpg", "tga", "webp"]

## In RGBA8, or null if the file cannot be read.
var image: Image
var is_grayscale: bool = false
## Whether Godot would see other colors than those stored.
var has_harmful_gamma: bool = false


static func is_png(path: String) -> bool:
	return path.get_extension().to_lower() == "png"


static func can_read(path: String) -> bool:
	return path.get_extension().to_lower() in PLAIN_EXTENSIONS and FileAccess.file_exists(path)


static func bytes_of(path: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(path) if FileAccess.file_exists(path) else PackedByteArray()


## Why a file must not be replaced, or an empty string. Godot's editor saves by renaming, which
## takes no heed of this.
static func protection_of(path: String) -> String:
	if not FileAccess.file_exists(path):
		return ""
	var is_read_only: bool = (
		FileAccess.get_read_only_attribute(path)
		if OS.has_feature("windows")
		else FileAccess.get_unix_permissions(path) & FileAccess.UNIX_WRITE_OWNER == 0
	)
	return "%s is read-only, so it is not saved." % path if is_read_only else ""


## Returns what went wrong, or an empty string. In the editor, Godot writes a file whole or not at
## all.
static func write(path: String, bytes: PackedByteArray) -> String:
	if not protection_of(path).is_empty():
		return protection_of(path)
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	var error: Error = FileAccess.get_open_error()
	if file != null:
		error = OK if file.store_buffer(bytes) else ERR_FILE_CANT_WRITE
		file.close()
	return "" if error == OK else "%s cannot be saved: %s." % [path, error_string(error)]


## [param stem] with an extension, and with a number if there is such a file.
static func unused_path(stem: String, extension: String) -> String:
	var path: String = "%s.%s" % [stem, extension]
	var number: int = 1
	while FileAccess.file_exists(path):
		number += 1
		path = "%s_%d.%s" % [stem, number, extension]
	return path


func _init(path: String) -> void:
	if not can_read(path):
		return
	if is_png(path):
		var bytes: PackedByteArray = bytes_of(path)
		var plain: PackedByteArray = PngChunks.without_gamma(bytes)
		image = _decode(plain)
		if image != null and plain != bytes:
			var corrected: Image = _decode(bytes)
			has_harmful_gamma = corrected != null and corrected.get_data() != image.get_data()
	else:
		image = Image.load_from_file(ProjectSettings.globalize_path(path))
	if image != null:
		is_grayscale = image.get_format() in [Image.FORMAT_L8, Image.FORMAT_LA8]
		image.convert(Image.FORMAT_RGBA8)


static func _decode(png: PackedByteArray) -> Image:
	var decoded: Image = Image.new()
	return decoded if not png.is_empty() and decoded.load_png_from_buffer(png) == OK else null
