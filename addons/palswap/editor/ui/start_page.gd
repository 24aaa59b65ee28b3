@tool
extends VBoxContainer
## What stands in the place of the grid while there are no palettes to show.

const IconButton := preload("icon_button.gd")
const SetUp := preload("../set_up.gd")
const Subject := preload("../model/subject.gd")
const Workbench := preload("../workbench.gd")

var _bench: Workbench
var _label: Label = Label.new()
var _button: Button
var _level_button: Button


func _init(bench: Workbench, start: Callable) -> void:
	_bench = bench
	alignment = ALIGNMENT_CENTER
	_label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_label.custom_minimum_size.x = 200 * EditorInterface.get_editor_scale()
	_button = IconButton.new(&"ColorPick", SetUp.TIP, start, SetUp.ACTION)
	_level_button = IconButton.new(
		&"DirectionalLight2D", SetUp.LEVEL_TIP, SetUp.add_daylight.bind(bench), SetUp.LEVEL_ACTION
	)
	add_child(_label)
	for button: Button in [_button, _level_button]:
		button.theme_type_variation = &""
		button.size_flags_horizontal = SIZE_SHRINK_CENTER
		add_child(button)


func update() -> void:
	var subject: Subject = _bench.subject
	_button.visible = SetUp.is_offered(subject)
	_button.disabled = _bench.is_studying
	_level_button.visible = SetUp.is_offered_to_level(subject)
	if _bench.is_studying:
		_label.text = "Looking for ramps…"
	elif _level_button.visible:
		_label.text = "This is a level. For palettes, select one of its sprites or tile layers."
	elif subject.level != null:
		_label.text = "To change this level's light, move Time of Day on its PaletteDaylight."
	elif _bench.is_reading:
		_label.text = "Reading the art…"
	elif _button.visible:
		_label.text = "%s has no palettes yet." % subject.node.name
	elif subject.texture != null:
		_label.text = "This palette texture cannot be shown."
	else:
		_label.text = "Select a sprite, a tile layer, or the node that holds a character's layers."
