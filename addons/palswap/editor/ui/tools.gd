@tool
extends HFlowContainer
## The bar above the grid: the color at the cursor, and the commands for palettes.

## What a button cannot work without.
enum Need { EDITING = 1, PALETTE = 2, SET = 4, SWAP = 8, ART = 16 }

const Cursor := preload("../model/cursor.gd")
const Grid := preload("grid.gd")
const IconButton := preload("icon_button.gd")
const LearnDialogs := preload("learn_dialogs.gd")
const MakeMenu := preload("make_menu.gd")
const PaletteCommands := preload("../palette_commands.gd")
const RampCommands := preload("../ramp_commands.gd")
const TextField := preload("text_field.gd")
const Workbench := preload("../workbench.gd")

const CELL: int = Need.EDITING | Need.PALETTE
const ROW: int = Need.EDITING | Need.SET

var _bench: Workbench
var _cursor: Cursor
var _grid: Grid
var _palettes: PaletteCommands
var _make_menu: MakeMenu
var _needs: Dictionary[Button, int] = {}
var _hex: TextField = TextField.new("#rrggbb")
var _popup: PopupPanel = PopupPanel.new()
var _picker: ColorPicker = ColorPicker.new()


func _init(
	bench: Workbench, cursor: Cursor, grid: Grid, palettes: PaletteCommands, ramps: RampCommands
) -> void:
	_bench = bench
	_cursor = cursor
	_grid = grid
	_palettes = palettes
	var learning: LearnDialogs = LearnDialogs.new(bench, palettes)
	add_child(learning)
	_make_menu = MakeMenu.new(bench, cursor, palettes)
	_make_menu.add_to(self)
	var command: int = KEY_MASK_META if OS.get_name() == "macOS" else KEY_MASK_CTRL

	_add(&"ColorPick", "Pick a color. Several rows take shades of it", KEY_ENTER, pick, CELL)
	add_child(_hex)
	_add(&"Eraser", "Clear the cells, to keep the source colors", KEY_DELETE, palettes.clear, CELL)
	_add(&"ListSelect", "Select the whole ramp, to shade it from one color", KEY_R, ramps.select, 0)
	_add(&"MoveUp", "Move the row up", KEY_MASK_ALT | KEY_UP, ramps.move_row.bind(-1), ROW)
	_add(&"MoveDown", "Move the row down", KEY_MASK_ALT | KEY_DOWN, ramps.move_row.bind(1), ROW)
	add_child(VSeparator.new())
	_add(&"Add", "Add a palette", KEY_N, palettes.add, Need.EDITING)
	var make_tip: String = "Make a palette at random, from a file or from a preset"
	_add(&"RandomNumberGenerator", make_tip, KEY_M, _open_make_menu, Need.EDITING).text = "Make"
	_add(&"Duplicate", "Duplicate the palette", command | KEY_D, palettes.duplicate, CELL)
	_add(
		&"Load",
		"Learn a palette from a recolored copy",
		KEY_L,
		learning.ask,
		Need.EDITING | Need.ART
	)
	_add(
		&"MoveLeft", "Move the palette left", KEY_MASK_ALT | KEY_LEFT, palettes.move.bind(-1), CELL
	)
	_add(
		&"MoveRight",
		"Move the palette right",
		KEY_MASK_ALT | KEY_RIGHT,
		palettes.move.bind(1),
		CELL
	)
	_add(&"Remove", "Delete the palette", KEY_MASK_SHIFT | KEY_DELETE, palettes.remove, CELL)
	add_child(VSeparator.new())
	var use: Callable = palettes.use.bind(false)
	_add(&"ImportCheck", "Show this palette on the node", KEY_U, use, Need.SWAP).text = "Use"

	_hex.tooltip_text = "Type or paste a color"
	_hex.custom_minimum_size.x = 84 * EditorInterface.get_editor_scale()
	_hex.entered.connect(_paint_typed)
	_picker.color_changed.connect(palettes.paint)
	_popup.add_child(_picker)
	add_child(_popup)
	grid.activated.connect(pick)


func update() -> void:
	var swap: Object = _bench.subject.swap
	var has: int = (
		Need.EDITING * int(_bench.lock.is_empty())
		| Need.PALETTE * int(_cursor.palette != Cursor.SOURCES)
		| Need.SET * int(_bench.subject.palette_set != null)
		| Need.SWAP * int(swap != null and swap is not PaletteCrowd)
		| Need.ART * int(not _bench.sheets.is_empty() and not _bench.subject.is_encoded)
	)
	for button: Button in _needs:
		button.disabled = _needs[button] & ~has != 0
	var color: Color = _color()
	_hex.show_value("#" + color.to_html(color.a < 1.0), has & CELL == CELL)


## Opens the color picker beside the cursor, and off the art.
func pick() -> void:
	if not _hex.editable:
		return
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	_picker.color_mode = settings.get_setting("interface/inspector/default_color_picker_mode")
	_picker.picker_shape = settings.get_setting("interface/inspector/default_color_picker_shape")
	_picker.color = _color()
	_picker.edit_alpha = _picker.color.a < 1.0 or _uses_alpha()
	# Newer versions of Godot offer colors brighter than white, which a PNG cannot hold.
	_picker.set(&"edit_intensity", false)
	var wanted: Vector2 = _popup.get_contents_minimum_size()
	var corner: Vector2 = _grid.get_screen_position() - Vector2(wanted.x, wanted.y - _grid.size.y)
	_popup.popup(Rect2i(corner, wanted))


func _open_make_menu() -> void:
	_make_menu.open_under(_grid.shortcuts[KEY_M])


## Of several rows, the middle one's: that is the shade which a picked color becomes.
func _color() -> Color:
	var colors: Array = Array(_cursor.rows).map(_bench.draft.shown_color.bind(_cursor.palette))
	colors.sort_custom(func(a: Color, b: Color) -> bool: return a.ok_hsl_l < b.ok_hsl_l)
	return colors[colors.size() >> 1]


func _uses_alpha() -> bool:
	var swap: Object = _bench.subject.swap
	var prefix: String = "shader_parameter/" if swap is ShaderMaterial else ""
	return swap != null and swap.get(prefix + "palette_alpha") == true


func _paint_typed(typed: String) -> void:
	var text: String = typed.strip_edges()
	if text.is_valid_html_color():
		_palettes.paint(Color.html(text))
	else:
		_bench.refused.emit('"%s" is not a color. Type one such as #d95763.' % text)


func _add(icon: StringName, tip: String, key: int, action: Callable, needs: int) -> Button:
	var hint: String = "%s (%s)" % [tip, OS.get_keycode_string(key)]
	var button: Button = IconButton.new(icon, hint, action)
	add_child(button)
	_needs[button] = needs
	_grid.shortcuts[key] = button
	return button
