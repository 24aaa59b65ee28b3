@tool
extends RefCounted
## A palette texture's PNG while it is edited. Unsaved pixels go into the loaded texture itself, so
## every set and material that uses it shows them.

## The pixels, or whether they are saved, have changed.
signal changed
## Another program changed the file, and with no edits to lose, its pixels took over.
signal reloaded(before: Image)

const ImageFile := preload("image_file.gd")
const PngChunks := preload("png_chunks.gd")

var texture: Texture2D
## What is shown. It is replaced, never changed.
var image: Image
## Whether the file was changed by another program while there were unsaved edits.
var has_conflict: bool = false
## What the file holds.
var saved_image: Image

var _path: String
var _saved_hash: String
var _is_showing: bool = false


func _init(its_texture: Texture2D) -> void:
	texture = its_texture
	_saved_hash = _hash_on_disk()
	saved_image = ImageFile.new(path()).image
	image = saved_image
	texture.changed.connect(_on_texture_changed)


## A file that is moved is followed. One that is deleted comes back if there are edits to save.
func path() -> String:
	if not texture.resource_path.is_empty():
		_path = texture.resource_path
	return _path


func is_unsaved() -> bool:
	return image != saved_image and image.data != saved_image.data


func show(next: Image) -> void:
	image = next
	has_conflict = has_conflict and is_unsaved()
	RenderingServer.texture_replace(texture.get_rid(), RenderingServer.texture_2d_create(image))
	_is_showing = true
	texture.emit_changed()
	_is_showing = false
	changed.emit()


## Lets the edits replace the other program's work at the next save.
func keep_edits() -> void:
	has_conflict = false
	changed.emit()


## Returns what the user must be told, or an empty string. In a conflict, both versions are kept.
func save() -> String:
	_look_at_disk()
	var message: String = ImageFile.protection_of(path())
	if not message.is_empty():
		return message
	if has_conflict:
		var aside: String = ImageFile.unused_path(path().get_basename() + "_from_disk", "png")
		message = ImageFile.write(aside, ImageFile.bytes_of(path()))
		if not message.is_empty():
			return message
		message = "%s had also been changed on disk. That version is now %s." % [path(), aside]
	var png: PackedByteArray = PngChunks.encode(image, ImageFile.bytes_of(path()))
	var failure: String = ImageFile.write(path(), png)
	if not failure.is_empty():
		return failure
	saved_image = image
	_saved_hash = _hash_on_disk()
	keep_edits()
	return message


func _on_texture_changed() -> void:
	if not _is_showing:
		_look_at_disk()
		# The texture has just been loaded afresh, without the edits.
		if is_unsaved():
			show(image)


func _look_at_disk() -> void:
	var hash_now: String = _hash_on_disk()
	var found: Image = ImageFile.new(path()).image if hash_now != _saved_hash else null
	if found == null:
		return
	_saved_hash = hash_now
	if found.data == saved_image.data:
		return
	var before: Image = image
	var had_edits: bool = is_unsaved()
	saved_image = found
	has_conflict = had_edits and is_unsaved()
	if not had_edits:
		image = found
		reloaded.emit(before)
	changed.emit()


func _hash_on_disk() -> String:
	return FileAccess.get_md5(path()) if FileAccess.file_exists(path()) else ""
