@tool
extends VBoxContainer
## The names, the ramp and the cycle at the cursor.

## A key pressed in the grid has sent the keyboard here, so this must come into sight.
signal wanted

const Cursor := preload("../model/cursor.gd")
const Draft := preload("../model/draft.gd")
const Grid := preload("grid.gd")
const IconButton := preload("icon_button.gd")
const PaletteCommands := preload("../palette_commands.gd")
const RampCommands := preload("../ramp_commands.gd")
const TextField := preload("text_field.gd")
const Workbench := preload("../workbench.gd")

const TITLE_WIDTH: int = 120
## After the first, in the order of PaletteCycle.Direction.
const CYCLES: PackedStringArray = ["Off", "Forward", "Backward", "Ping-Pong"]

var _bench: Workbench
var _cursor: Cursor
var _ramps: RampCommands

var _palette_name: TextField = TextField.new("No name")
var _ramp_name: TextField = TextField.new("Select rows, then group them")
var _name_in_ramp: TextField = TextField.new("No name")
var _cycle: OptionButton = OptionButton.new()
var _rate: SpinBox = SpinBox.new()
var _smooth: CheckBox = CheckBox.new()
var _group: Button
var _ungroup: Button
var _use: Button


func _init(
	bench: Workbench, cursor: Cursor, grid: Grid, palettes: PaletteCommands, ramps: RampCommands
) -> void:
	_bench = bench
	_cursor = cursor
	_ramps = ramps
	size_flags_horizontal = SIZE_EXPAND_FILL
	var rename: Button = IconButton.new(&"Rename", "Rename (F2)", _type_in.bind(_palette_name))
	_group = IconButton.new(&"Group", "Group the selected rows into a ramp (G)", _group_rows)
	_ungroup = IconButton.new(&"Ungroup", "Ungroup the ramp", ramps.ungroup)
	_use = IconButton.new(
		&"ImportCheck", "Show this palette on this ramp alone", palettes.use.bind(true)
	)
	grid.shortcuts[KEY_F2] = rename
	grid.shortcuts[KEY_G] = _group

	_add_line("Palette", [_palette_name, rename])
	_add_line("Ramp", [_ramp_name, _group, _ungroup])
	_add_line("Ramp's Palette", [_name_in_ramp, _use])
	_add_line("Cycle", [_cycle])
	_add_line("Rows a Second", [_rate, _smooth])

	_palette_name.entered.connect(palettes.rename.bind(false))
	_ramp_name.entered.connect(ramps.rename)
	_name_in_ramp.entered.connect(palettes.rename.bind(true))
	_name_in_ramp.tooltip_text = 'What this ramp calls the palette, such as "blond" for hair'
	for field: TextField in [_palette_name, _ramp_name, _name_in_ramp]:
		field.text_submitted.connect(grid.grab_focus.unbind(1))
	for cycle: String in CYCLES:
		_cycle.add_item(cycle)
	_cycle.item_selected.connect(_set_cycle.unbind(1))
	_rate.step = 0.1
	_rate.allow_greater = true
	_rate.value_changed.connect(_set_cycle.unbind(1))
	_smooth.text = "Smooth"
	_smooth.toggled.connect(_set_cycle.unbind(1))


func update() -> void:
	var draft: Draft = _bench.draft
	var ramp: PaletteRamp = draft.ramp_at(_cursor.row)
	var cycle: PaletteCycle = draft.cycle_of(ramp) if ramp != null else null
	var can_edit: bool = _bench.lock.is_empty() and _bench.subject.palette_set != null
	var can_edit_ramp: bool = can_edit and ramp != null
	var is_palette: bool = _cursor.palette != Cursor.SOURCES

	_palette_name.show_value(draft.name_of(_cursor.palette), can_edit and is_palette)
	_ramp_name.show_value(ramp.name if ramp != null else "", can_edit_ramp)
	var name_in_ramp: String = draft.name_of(_cursor.palette, ramp) if ramp != null else ""
	_name_in_ramp.show_value(name_in_ramp, can_edit_ramp and is_palette)
	_group.disabled = not can_edit
	_ungroup.disabled = not can_edit_ramp
	_use.disabled = ramp == null or _bench.subject.swap is not PaletteSwapper

	var shown: PaletteCycle = cycle if cycle != null else PaletteCycle.new()
	_cycle.select(shown.direction + 1 if cycle != null else 0)
	_cycle.disabled = not can_edit_ramp
	if _rate.value != shown.rate:
		_rate.set_value_no_signal(shown.rate)
	_rate.editable = can_edit and cycle != null
	_smooth.set_pressed_no_signal(shown.smooth)
	_smooth.disabled = not _rate.editable


func _group_rows() -> void:
	_ramps.group()
	_type_in(_ramp_name)


## Deferred, as a tab comes into sight that late, and a hidden field cannot keep the focus.
func _type_in(field: TextField) -> void:
	wanted.emit()
	field.grab_focus.call_deferred()


func _set_cycle() -> void:
	if _cycle.selected == 0:
		_ramps.stop_cycle()
	else:
		var direction: PaletteCycle.Direction = (_cycle.selected - 1) as PaletteCycle.Direction
		_ramps.set_cycle(_rate.value, direction, _smooth.button_pressed)


## In a narrow editor, the controls go beneath their title.
func _add_line(title: String, controls: Array[Control]) -> void:
	var label: Label = Label.new()
	label.text = title
	label.custom_minimum_size.x = TITLE_WIDTH * EditorInterface.get_editor_scale()
	var fields: HBoxContainer = HBoxContainer.new()
	fields.size_flags_horizontal = SIZE_EXPAND_FILL
	controls[0].size_flags_horizontal = SIZE_EXPAND_FILL
	for control: Control in controls:
		fields.add_child(control)
	var line: HFlowContainer = HFlowContainer.new()
	line.add_child(label)
	line.add_child(fields)
	add_child(line)
