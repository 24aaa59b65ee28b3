@tool
## Keeps Godot from saving sets that nobody has changed.
##
## Its text loader leaves each built-in resource, such as a ramp, marked as edited. So the next save
## of any scene would rewrite every set that is loaded.

const ProjectFiles := preload("project_files.gd")


## Takes the mark off each loaded set that is the same as its file.
static func unmark() -> void:
	# Before Godot 4.6, a script cannot reach the mark.
	if not EditorInterface.has_method(&"set_object_edited"):
		return
	for path: String in ProjectFiles.paths():
		var palette_set: PaletteSet = ResourceLoader.get_cached_ref(path) as PaletteSet
		if palette_set == null:
			continue
		var parts: Array[Resource] = ProjectFiles.resources_in(palette_set)
		if parts.any(_is_marked) and _is_as_saved(parts, path):
			for part: Resource in parts:
				EditorInterface.call(&"set_object_edited", part, false)


static func _is_marked(part: Resource) -> bool:
	return EditorInterface.call(&"is_object_edited", part)


static func _is_as_saved(parts: Array[Resource], path: String) -> bool:
	if not FileAccess.file_exists(path):
		return false
	var saved: Resource = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	return saved != null and _values(parts) == _values(ProjectFiles.resources_in(saved))


static func _values(parts: Array[Resource]) -> Variant:
	return _by_place(parts.map(ProjectFiles.stored_values), parts)


## Two loads of a file have different objects for its parts, so each stands as its place among them.
static func _by_place(value: Variant, parts: Array[Resource]) -> Variant:
	if value is Array:
		var items: Array = value
		return items.map(_by_place.bind(parts))
	return {"part": parts.find(value)} if value is Resource and value in parts else value
