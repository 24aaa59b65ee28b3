@tool
extends RefCounted
## A change to an image file or its import settings that can be undone.

const ImageFile := preload("model/image_file.gd")
const ImportSettings := preload("model/import_settings.gd")
const OpenFiles := preload("open_files.gd")

var _path: String
## The file before and after, if it changes.
var _bytes: Array[PackedByteArray] = []
var _old_settings: Dictionary[String, Variant] = {}


## With no [param bytes], the file is imported exactly instead.
func _init(path: String, bytes: PackedByteArray = []) -> void:
	_path = path
	if bytes.is_empty():
		_old_settings = ImportSettings.read(path)
	else:
		_bytes = [ImageFile.bytes_of(path), bytes]


func do() -> void:
	_write(1, ImportSettings.EXACT)


func undo() -> void:
	_write(0, _old_settings)


func _write(side: int, settings: Dictionary[String, Variant]) -> void:
	var failure: String = ""
	if _bytes.is_empty():
		if ImportSettings.write(_path, settings) != OK:
			failure = "The import settings of %s cannot be saved." % _path
	elif ImageFile.bytes_of(_path) == _bytes[1 - side]:
		failure = ImageFile.write(_path, _bytes[side])
	else:
		failure = "%s has been changed since, and is left as it is." % _path
	if not failure.is_empty():
		push_warning("palswap: " + failure)
		return
	# Importing runs the main loop, which must not happen in the middle of an undo.
	await (Engine.get_main_loop() as SceneTree).process_frame
	OpenFiles.reimport([_path])
