@tool
extends RefCounted
## Finds the files that an edit has left behind: those that still call a palette or a ramp by a name
## that is gone, or by an index that has changed.

const Draft := preload("draft.gd")
const LookKeeper := preload("look_keeper.gd")

const SCENES: PackedStringArray = ["tscn", "tres"]
const SCRIPTS: PackedStringArray = ["gd", "cs"]
## A script that has none of these words has nothing to do with palettes.
const OUR_WORDS: String = "(?i)look|palette|swapper|status|blend|member|deal"
## A material's texture, or a number in a look or among the day's palettes.
const BY_INDEX: String = (
	"palette_(texture|index) = " + '|(?<=look = \\{)[^}]*?": \\d' + '|day_palettes = .*"\\d+"'
)

## Nodes of the open scene, and then each file with the line of the first use.
var places: PackedStringArray = []

var _lost_names: PackedStringArray = []
var _has_moved: bool = false


## [param after] is an edited copy of [param before].
func _init(before: Draft, after: Draft) -> void:
	var ramps: Dictionary[String, PaletteRamp] = {PaletteSet.ALL: null}
	for ramp: PaletteRamp in after.ramps:
		ramps[ramp.name] = ramp
	_note_lost(before.palette_names, after, null)
	for ramp: PaletteRamp in before.ramps:
		if ramps.has(ramp.name):
			_note_lost(ramp.palette_names, after, ramps[ramp.name])
		else:
			_lost_names.append(ramp.name)
	for palette: int in before.palettes.size():
		_has_moved = _has_moved or after.palette_origins.find(palette) != palette


func may_exist() -> bool:
	return _has_moved or not _lost_names.is_empty()


## Looks in a scene as it is now, saved or not, apart from its swappers.
func find_in(scene: Node) -> void:
	var packed: PackedScene = PackedScene.new()
	if _lost_names.is_empty() or packed.pack(scene) != OK:
		return
	var state: SceneState = packed.get_state()
	for index: int in state.get_node_count():
		var node: Node = scene.get_node_or_null(state.get_node_path(index))
		var values: Array = range(state.get_node_property_count(index)).map(
			func(property: int) -> Variant: return state.get_node_property_value(index, property)
		)
		if node is not PaletteSwapper and _uses_in(var_to_str(values.filter(_may_name)), true):
			places.append("the node %s" % node.name)


## Looks in scripts, and in the scenes and resources that lead to [param texture]. This reads the
## whole project, and is safe on another thread.
func find(paths: PackedStringArray, texture: String, skipped: PackedStringArray) -> void:
	var users: Dictionary[String, bool] = _users_of(texture, paths)
	var by_index: RegEx = RegEx.create_from_string(BY_INDEX)
	var our_words: RegEx = RegEx.create_from_string(OUR_WORDS)
	for path: String in paths:
		var is_scene: bool = users.has(path) and path.get_extension() in SCENES
		if path in skipped or not (is_scene or path.get_extension() in SCRIPTS):
			continue
		var text: String = FileAccess.get_file_as_string(path)
		if not is_scene and our_words.search(text) == null:
			continue
		var found: Array[int] = _uses_in(text, is_scene)
		var index: RegExMatch = by_index.search(text) if is_scene and _has_moved else null
		if index != null:
			found.append(index.get_end())
		if not found.is_empty():
			var first: int = found.min()
			places.append("%s:%d" % [path, text.left(first).count("\n") + 1])


## What to tell the user, once [member places] has been filled.
func warning() -> String:
	var lost: PackedStringArray = Array(_lost_names).map(JSON.stringify)
	if _has_moved:
		lost.append("an index that has changed")
	return (
		"These may still use %s. Change them, or undo: %s." % [" or ".join(lost), ", ".join(places)]
	)


## Where a text first has each lost name.
func _uses_in(text: String, is_scene: bool) -> Array[int]:
	var found: Array[int] = []
	for name: String in _lost_names:
		var quoted: String = JSON.stringify(name)
		# The second is how a scene holds a built-in script's strings.
		for form: String in [quoted, quoted.c_escape(), "'%s'" % name]:
			found.append(text.find(form))
		# A daylight's usual palettes are not saved with it.
		if is_scene and name in PaletteDaylight._DAY:
			found.append(text.find("palette_daylight.gd"))
	return found.filter(func(at: int) -> bool: return at >= 0)


## Tiles and pictures name no palettes, and would take long to turn into text.
static func _may_name(value: Variant) -> bool:
	if value is Object:
		return value is Script or value is AnimationLibrary
	return value is not PackedByteArray


## The files that depend on one, however indirectly.
static func _users_of(used: String, paths: PackedStringArray) -> Dictionary[String, bool]:
	var dependents: Dictionary[String, PackedStringArray] = {}
	for path: String in paths:
		if path.get_extension() in SCENES or path.get_extension() in ["scn", "res"]:
			for entry: String in ResourceLoader.get_dependencies(path):
				var id: int = ResourceUID.text_to_id(entry.get_slice("::", 0))
				var to: String = (
					ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else entry.split("::")[-1]
				)
				dependents[to] = dependents.get(to, PackedStringArray()) + PackedStringArray([path])
	var users: Dictionary[String, bool] = {}
	var waiting: Array[String] = [used]
	while not waiting.is_empty():
		for path: String in dependents.get(waiting.pop_back(), PackedStringArray()):
			if not users.has(path):
				users[path] = true
				waiting.append(path)
	return users


func _note_lost(names: PackedStringArray, after: Draft, ramp: PaletteRamp) -> void:
	for name: String in names:
		if name and LookKeeper.index_of(name, after, ramp) < 0 and name not in _lost_names:
			_lost_names.append(name)
