@tool
## The project's files, and what is stored inside one.


static func paths(folder: EditorFileSystemDirectory = null) -> PackedStringArray:
	if folder == null:
		return paths(EditorInterface.get_resource_filesystem().get_filesystem())
	var found: PackedStringArray = []
	for index: int in folder.get_file_count():
		found.append(folder.get_file_path(index))
	for index: int in folder.get_subdir_count():
		found.append_array(paths(folder.get_subdir(index)))
	return found


## A file's resource and all those that are built into it, in the same order on each load.
static func resources_in(file: Resource) -> Array[Resource]:
	var found: Dictionary[Resource, bool] = {file: true}
	var waiting: Array = stored_values(file)
	while not waiting.is_empty():
		var value: Variant = waiting.pop_back()
		if value is Array:
			waiting += value
		elif value is Dictionary:
			var entries: Dictionary = value
			waiting += entries.keys() + entries.values()
		elif value is Resource:
			var part: Resource = value
			if part.is_built_in() and not found.has(part):
				found[part] = true
				waiting += stored_values(part)
	return found.keys()


static func stored_values(resource: Resource) -> Array:
	var values: Array = []
	for property: Dictionary in resource.get_property_list():
		if property["usage"] & PROPERTY_USAGE_STORAGE:
			var name: StringName = property["name"]
			values.append(resource.get(name))
	return values
