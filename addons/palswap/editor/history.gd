@tool
extends RefCounted
## Makes changes through the editor's undo history.
##
## Files belong to no one scene, so changes to them go into the global history.

const Draft := preload("model/draft.gd")
const LookKeeper := preload("model/look_keeper.gd")
const OpenFiles := preload("open_files.gd")
const PaletteFile := preload("model/palette_file.gd")
const Snapshot := preload("snapshot.gd")
const Subject := preload("model/subject.gd")

var _undo: EditorUndoRedoManager
var _files: OpenFiles
var _edited: Dictionary[PaletteFile, bool] = {}
var _has_global_actions: bool = false


func _init(undo: EditorUndoRedoManager, files: OpenFiles) -> void:
	_undo = undo
	_files = files
	files.reloaded.connect(_on_reloaded)


## [param after] is an edited copy of [param before]. With [param merges], actions of one name in
## quick succession are undone as one.
func edit(
	action: String,
	file: PaletteFile,
	palette_set: PaletteSet,
	before: Draft,
	after: Draft,
	merges: bool
) -> void:
	var image: Image = after.to_image()
	var old: Snapshot = Snapshot.new(_files, file, file.image, palette_set)
	var new: Snapshot = Snapshot.new(_files, file, image, palette_set)
	if palette_set != null and before.set_values() != after.set_values():
		old.properties[palette_set.get_instance_id()] = before.set_properties()
		new.properties[palette_set.get_instance_id()] = after.set_properties()
	for swapper: PaletteSwapper in _swappers_of(palette_set):
		var changes: Dictionary = LookKeeper.changes(swapper, before, after)
		for property: StringName in changes:
			old.properties.get_or_add(swapper.get_instance_id(), {})[property] = swapper.get(
				property
			)
			new.properties[swapper.get_instance_id()] = changes
	if image.data != file.image.data or not new.properties.is_empty():
		_edited[file] = true
		change_files(action, new.restore, old.restore, merges)


## Replaces all the pixels, and leaves the set as it is.
func replace(action: String, file: PaletteFile, before: Image, after: Image) -> void:
	var old: Snapshot = Snapshot.new(_files, file, before, null)
	var new: Snapshot = Snapshot.new(_files, file, after, null)
	_edited[file] = true
	change_files(action, new.restore, old.restore)


## Each Callable is a method, without arguments, of a RefCounted that the history then keeps.
func change_files(action: String, do: Callable, undo: Callable, merges: bool = false) -> void:
	_has_global_actions = true
	_undo.create_action(action, UndoRedo.MERGE_ENDS if merges else UndoRedo.MERGE_DISABLE)
	_undo.add_do_method(do.get_object(), do.get_method())
	_undo.add_undo_method(undo.get_object(), undo.get_method())
	_undo.commit_action()


func set_property(action: String, objects: Array, property: StringName, value: Variant) -> void:
	_undo.create_action(action)
	for object: Object in objects:
		_undo.add_do_property(object, property, value)
		_undo.add_undo_property(object, property, object.get(property))
	_undo.commit_action()


## [param change] has the methods [code]do[/code] and [code]undo[/code].
func change_art(action: String, node: Node, change: RefCounted) -> void:
	_undo.create_action(action, UndoRedo.MERGE_DISABLE, node)
	_undo.add_do_method(change, &"do")
	_undo.add_undo_method(change, &"undo")
	_undo.commit_action()


## Adds a swap to the edited scene.
func add_swap(action: String, parent: Node, swap: Node) -> void:
	_undo.create_action(action, UndoRedo.MERGE_DISABLE, parent)
	_undo.add_do_method(parent, &"add_child", swap, true)
	_undo.add_do_property(swap, &"owner", EditorInterface.get_edited_scene_root())
	_undo.add_do_reference(swap)
	_undo.add_undo_method(parent, &"remove_child", swap)
	_undo.commit_action()


## With the plugin gone, nothing would save what an undo brought back.
func forget() -> void:
	if _has_global_actions:
		_undo.clear_history(EditorUndoRedoManager.GLOBAL_HISTORY, false)


## Otherwise undoing an older edit would drop the other program's work, with no way back.
func _on_reloaded(file: PaletteFile, before: Image) -> void:
	if _edited.has(file):
		replace("Reload " + file.path().get_file(), file, before, file.image)


static func _swappers_of(palette_set: PaletteSet) -> Array[PaletteSwapper]:
	var scene: Node = EditorInterface.get_edited_scene_root()
	var found: Array[PaletteSwapper] = []
	if scene != null and palette_set != null:
		for swapper: PaletteSwapper in scene.find_children("*", "PaletteSwapper"):
			if swapper.palette_set == palette_set and Subject.is_editable(swapper, scene):
				found.append(swapper)
	return found
