@tool
extends EditorExportPlugin
## Leaves out what a game has no use for, and puts back what two kinds of export leave out.
##
## An export of selected scenes or resources follows their dependencies, but Godot lists none for a
## script or a shader. One for a dedicated server strips the pixels from textures, though a set
## needs them to know its palettes and to deal.

const ProjectFiles := preload("project_files.gd")

const RUN_TIME_EXTENSIONS: PackedStringArray = ["gd", "gdshader", "gdshaderinc"]

var _addon: String = (PaletteSet as Script).resource_path.get_base_dir()
## The folders of the add-on that stay out.
var _unused: Array[String] = []
## The files that go into the export just as they are, whatever Godot would do with them.
var _added: Dictionary[String, bool] = {}
var _palette_files: Dictionary[String, bool] = {}
## The textures of the sets that have been met, and the atlases under them.
var _palette_textures: Dictionary[Texture2D, bool] = {}


## Plugins take turns by name, and this must come before "DedicatedServer" and "GDScript".
func _get_name() -> String:
	return "Add-on palswap"


func _export_begin(_tags: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_unused = [_addon + "/editor/"]
	match get_export_preset().get_export_filter():
		EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES:
			# All of them, as a script may name a class that no scene holds.
			for path: String in _run_time_files():
				if not _is_excluded(path):
					_added[path] = true
					_add(path)
			return
		EditorExportPreset.EXPORT_CUSTOMIZED:
			for path: String in ProjectFiles.paths():
				_note_palette_files(path)
	if not _uses_examples():
		_unused.append(_addon + "/example/")


func _export_file(path: String, _type: String, _tags: PackedStringArray) -> void:
	if _unused.any(path.begins_with):
		skip()
		return
	if _palette_files.has(path):
		_add_unstripped(path)
	if _palette_files.has(path) or _added.has(path):
		skip()


func _export_end() -> void:
	_added.clear()
	_palette_files.clear()
	_palette_textures.clear()


func _begin_customize_resources(_platform: EditorExportPlatform, _tags: PackedStringArray) -> bool:
	return get_export_preset().get_export_filter() == EditorExportPreset.EXPORT_CUSTOMIZED


## What is done to a file here depends on that file alone.
func _get_customization_configuration_hash() -> int:
	return 1


## A set comes before its texture. To answer with the texture itself keeps it from being stripped.
func _customize_resource(resource: Resource, _path: String) -> Resource:
	for texture: Texture2D in _textures_of(resource as PaletteSet):
		_palette_textures[texture] = true
	return resource if resource is Texture2D and _palette_textures.has(resource) else null


static func _textures_of(palette_set: PaletteSet) -> Array[Texture2D]:
	var textures: Array[Texture2D] = []
	var texture: Texture2D = palette_set.texture if palette_set != null else null
	while texture != null and texture not in textures:
		textures.append(texture)
		texture = (texture as AtlasTexture).atlas if texture is AtlasTexture else null
	return textures


## Without loading the file, which may be a big scene.
static func _holds_a_set(path: String) -> bool:
	for dependency: String in ResourceLoader.get_dependencies(path):
		# This is a path, or a UID and then the path to fall back on.
		var names: PackedStringArray = dependency.split("::")
		if names[-1].get_extension() == "gd" and ResourceLoader.exists(names[0]):
			var script: Script = load(names[0])
			while script != null and script != PaletteSet:
				script = script.get_base_script()
			if script != null:
				return true
	return false


## Whether the main scene, or any scene, resource or script of the game names one.
func _uses_examples() -> bool:
	var main: String = ProjectSettings.get_setting("application/run/main_scene")
	var names: PackedStringArray = []
	names.append(
		ResourceUID.get_id_path(ResourceUID.text_to_id(main)) if main.begins_with("uid:") else main
	)
	for path: String in ProjectFiles.paths():
		if not path.begins_with(_addon + "/"):
			if ResourceLoader.exists(path):
				names.append_array(ResourceLoader.get_dependencies(path))
			if path.get_extension() in ["gd", "cs"]:
				names.append(FileAccess.get_file_as_string(path))
	return _addon.get_file() + "/example/" in "\n".join(names)


func _note_palette_files(path: String) -> void:
	var file: Resource = load(path) if _holds_a_set(path) else null
	for part: Resource in ProjectFiles.resources_in(file) if file != null else []:
		for texture: Texture2D in _textures_of(part as PaletteSet):
			if not texture.is_built_in():
				_palette_files[texture.resource_path] = true


func _run_time_files() -> PackedStringArray:
	var paths: PackedStringArray = []
	var internal: String = _addon.path_join("internal")
	for folder: String in (
		[_addon] + Array(DirAccess.get_directories_at(internal)).map(internal.path_join)
	):
		for file: String in DirAccess.get_files_at(folder):
			if file.get_extension() in RUN_TIME_EXTENSIONS:
				paths.append(folder.path_join(file))
	return paths


func _is_excluded(path: String) -> bool:
	for pattern: String in get_export_preset().get_exclude_filter().split(",", false):
		if path.matchn(pattern.strip_edges()) or path.matchn("res://" + pattern.strip_edges()):
			return true
	return false


## An imported image is loaded from its settings and from the files that they name.
func _add_unstripped(path: String) -> void:
	var import: ConfigFile = ConfigFile.new()
	if import.load(path + ".import") != OK:
		_add(path)
		return
	_add(path + ".import")
	for imported: String in import.get_value("deps", "dest_files", []):
		_add(imported)


func _add(path: String) -> void:
	add_file(path, FileAccess.get_file_as_bytes(path), false)
