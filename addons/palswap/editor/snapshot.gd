@tool
extends RefCounted
## One side of an edit to a palette texture: all that undo or redo must put back.

const OpenFiles := preload("open_files.gd")
const PaletteFile := preload("model/palette_file.gd")

## The values of properties, by the instance ID of a set or a swapper. A swapper's scene may have
## been closed since.
var properties: Dictionary[int, Dictionary] = {}

var _files: OpenFiles
var _file: PaletteFile
var _image: Image
## Keeps the set loaded.
var _palette_set: PaletteSet


func _init(files: OpenFiles, file: PaletteFile, image: Image, palette_set: PaletteSet) -> void:
	_files = files
	_file = file
	_image = image
	_palette_set = palette_set


func restore() -> void:
	for id: int in properties:
		var object: Object = instance_from_id(id)
		for property: StringName in properties[id] if object != null else {}:
			object.set(property, properties[id][property])
		if object is PaletteSet:
			_files.note_edit(_palette_set)
		elif object != null and (object as Node).is_inside_tree():
			EditorInterface.mark_scene_as_unsaved()
	_file.show(_image)
