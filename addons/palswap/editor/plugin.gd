@tool
extends EditorPlugin
## Adds the Palettes panel, and the button that sets a node up, and completes exports.
## Games do not need it to run.

const Dock := preload("dock.gd")
const Exporter := preload("exporter.gd")
const IconButton := preload("ui/icon_button.gd")
const PalettePanel := preload("ui/palette_panel.gd")
const SetUp := preload("set_up.gd")
const UntouchedSets := preload("untouched_sets.gd")
const Workbench := preload("workbench.gd")

const COMMAND: String = "palswap/edit_palettes"

var _bench: Workbench
var _panel: PalettePanel
var _dock: Dock
var _button: IconButton
var _level_button: IconButton
var _exporter: Exporter = Exporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	_bench = Workbench.new(get_undo_redo())
	add_child(_bench)
	_panel = PalettePanel.new(_bench)
	_dock = Dock.new(self, _panel)
	_button = IconButton.new(&"ColorPick", SetUp.TIP, _open, SetUp.ACTION)
	_level_button = IconButton.new(
		&"DirectionalLight2D", SetUp.LEVEL_TIP, SetUp.add_daylight.bind(_bench), SetUp.LEVEL_ACTION
	)
	for button: Button in [_button, _level_button]:
		add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, button)
	EditorInterface.get_command_palette().add_command("Make or Edit Palettes", COMMAND, _open)
	EditorInterface.get_selection().selection_changed.connect(_follow_selection)
	scene_changed.connect(_on_scene_changed)
	_bench.changed.connect(_offer_button)
	_offer_button()
	_follow_selection()


func _exit_tree() -> void:
	scene_changed.disconnect(_on_scene_changed)
	EditorInterface.get_selection().selection_changed.disconnect(_follow_selection)
	EditorInterface.get_command_palette().remove_command(COMMAND)
	_bench.changed.disconnect(_offer_button)
	for button: Button in [_button, _level_button]:
		remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, button)
		button.free()
	_dock.remove()
	_bench.free()
	remove_export_plugin(_exporter)


func _disable_plugin() -> void:
	_bench.files.save()
	_bench.history.forget()


## Godot calls this before it saves a scene.
func _apply_changes() -> void:
	UntouchedSets.unmark()


func _save_external_data() -> void:
	if is_inside_tree():
		_bench.files.save()


## Closing one scene loses nothing, as the edits are to files of their own.
func _get_unsaved_status(for_scene: String) -> String:
	var paths: PackedStringArray = _bench.files.unsaved_paths()
	if paths.is_empty() or not for_scene.is_empty():
		return ""
	return "Save changes to these palettes before closing?\n" + "\n".join(paths)


func _handles(object: Object) -> bool:
	return object is PaletteSet or object is PaletteSwapper


func _edit(object: Object) -> void:
	# Unfolding a swapper's set in the inspector is no reason to lose sight of its art.
	if object is PaletteSet and object != _bench.subject.palette_set:
		_bench.select(object)


func _make_visible(is_wanted: bool) -> void:
	if is_wanted:
		_dock.show()


func _open() -> void:
	_dock.show()
	_panel.start()


func _offer_button() -> void:
	_button.visible = SetUp.is_offered(_bench.subject)
	_level_button.visible = SetUp.is_offered_to_level(_bench.subject)


## With nothing selected the last node stays, so that it can be seen without its handles.
func _follow_selection() -> void:
	var nodes: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
	if not nodes.is_empty():
		_bench.select(nodes[0])


func _on_scene_changed(_root: Node) -> void:
	_bench.refresh()
