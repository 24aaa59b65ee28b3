@tool
extends RefCounted
## The palette textures and sets that have been opened, and their saving.

signal changed
signal reloaded(file: PaletteFile, before: Image)

const ImageFile := preload("model/image_file.gd")
const PaletteFile := preload("model/palette_file.gd")

## Importing runs the main loop, and Godot refuses a second import from inside it.
static var _is_importing: bool = false
static var _waiting: PackedStringArray = []

var _files: Dictionary[Texture2D, PaletteFile] = {}
var _edited_sets: Dictionary[PaletteSet, bool] = {}


static func reimport(paths: PackedStringArray) -> void:
	var project: EditorFileSystem = EditorInterface.get_resource_filesystem()
	_waiting.append_array(paths)
	while not _is_importing and not _waiting.is_empty():
		var batch: PackedStringArray = _waiting
		_waiting = []
		_is_importing = true
		for path: String in batch:
			project.update_file(path)
		project.reimport_files(batch)
		_is_importing = false


## Null unless the texture is a PNG file of its own.
func open(texture: Texture2D) -> PaletteFile:
	if not _files.has(texture) and ImageFile.is_png(texture.resource_path):
		var file: PaletteFile = PaletteFile.new(texture)
		if file.image != null:
			_files[texture] = file
			file.changed.connect(changed.emit)
			file.reloaded.connect(_on_reloaded.bind(texture))
	return _files.get(texture)


func note_edit(palette_set: PaletteSet) -> void:
	if palette_set.is_built_in():
		EditorInterface.mark_scene_as_unsaved()
	else:
		_edited_sets[palette_set] = true


func unsaved_paths() -> PackedStringArray:
	var paths: PackedStringArray = []
	for file: PaletteFile in _files.values():
		if file.is_unsaved():
			paths.append(file.path())
	for palette_set: PaletteSet in _edited_sets:
		paths.append(palette_set.resource_path)
	return paths


## What cannot be saved is reported, and stays unsaved.
func save() -> void:
	var written: PackedStringArray = []
	for file: PaletteFile in _files.values():
		if file.is_unsaved():
			_report(file.save())
			if not file.is_unsaved():
				written.append(file.path())
	for palette_set: PaletteSet in _edited_sets.keys():
		var path: String = palette_set.resource_path
		if not ImageFile.protection_of(path).is_empty():
			_report(ImageFile.protection_of(path))
			continue
		var error: Error = ResourceSaver.save(
			palette_set, path, ResourceSaver.FLAG_REPLACE_SUBRESOURCE_PATHS
		)
		if error == OK:
			_edited_sets.erase(palette_set)
		else:
			_report("%s cannot be saved: %s." % [path, error_string(error)])
	# At once, as a game that is about to run loads the imported pixels.
	reimport(written)
	changed.emit()


func _on_reloaded(before: Image, texture: Texture2D) -> void:
	reloaded.emit(_files[texture], before)


static func _report(message: String) -> void:
	if not message.is_empty():
		push_warning("palswap: " + message)
