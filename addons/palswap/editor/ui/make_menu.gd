@tool
extends PopupMenu
## The ways to make a palette without painting it.

enum Item { RANDOM, RANDOM_FOR_RAMP, IMPORT, FIT, FIRST_PRESET }

const ColorList := preload("../rules/color_list.gd")
const Cursor := preload("../model/cursor.gd")
const PaletteCommands := preload("../palette_commands.gd")
const Presets := preload("../../internal/color/presets.gd")
const Workbench := preload("../workbench.gd")

var _bench: Workbench
var _cursor: Cursor
var _palettes: PaletteCommands
var _chooser: EditorFileDialog = EditorFileDialog.new()
var _is_fitting: bool = false


func _init(bench: Workbench, cursor: Cursor, palettes: PaletteCommands) -> void:
	_bench = bench
	_cursor = cursor
	_palettes = palettes
	add_item("Random", Item.RANDOM)
	add_item("Random for This Ramp", Item.RANDOM_FOR_RAMP)
	add_separator("From a .hex, .gpl or PNG Strip")
	add_item("Import in the Order of the Rows…", Item.IMPORT)
	add_item("Fit the Art to a Palette…", Item.FIT)
	add_separator("Presets")
	for place: int in Presets.NAMES.size():
		add_item(Presets.NAMES[place].capitalize(), Item.FIRST_PRESET + place)
	id_pressed.connect(_make)

	_chooser.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	_chooser.access = EditorFileDialog.ACCESS_FILESYSTEM
	_chooser.title = "Choose a Palette File"
	_chooser.add_filter("*." + ", *.".join(ColorList.EXTENSIONS), "Palettes")
	_chooser.current_dir = ProjectSettings.globalize_path("res://")
	_chooser.file_selected.connect(func(path: String) -> void: palettes.import(path, _is_fitting))


## The file dialog goes beside this menu, as it would be hidden inside it.
func add_to(parent: Node) -> void:
	parent.add_child(self)
	parent.add_child(_chooser)


func open_under(button: Control) -> void:
	var has_ramp: bool = _bench.draft.ramp_at(_cursor.row) != null
	set_item_disabled(get_item_index(Item.RANDOM_FOR_RAMP), not has_ramp)
	popup(Rect2i(button.get_screen_position() + Vector2(0, button.size.y), Vector2i.ZERO))
	set_focused_item(0)


func _make(item: int) -> void:
	match item:
		Item.RANDOM:
			_palettes.add_random()
		Item.RANDOM_FOR_RAMP:
			_palettes.add_random_to_ramp()
		Item.IMPORT, Item.FIT:
			_is_fitting = item == Item.FIT
			_chooser.popup_file_dialog()
		_:
			_palettes.add_preset(Presets.NAMES[item - Item.FIRST_PRESET])
