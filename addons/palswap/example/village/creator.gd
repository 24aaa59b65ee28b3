extends GridContainer
## A character creator: for each ramp of a set, a menu of its palettes and a color picker.

signal look_changed(look: Dictionary)

@export var palette_set: PaletteSet

var _look: Dictionary = {}
var _menus: Dictionary[String, OptionButton] = {}
var _pickers: Dictionary[String, ColorPickerButton] = {}


func _ready() -> void:
	for ramp: String in palette_set.get_ramp_names():
		var label: Label = Label.new()
		label.text = ramp.capitalize()
		add_child(label)

		var choices: Array = palette_set.get_choices(ramp)
		var menu: OptionButton = OptionButton.new()
		menu.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		# The arrow keys walk, and must not move among the controls.
		menu.focus_mode = Control.FOCUS_NONE
		for choice: String in choices:
			menu.add_item(choice.capitalize())
		menu.item_selected.connect(func(item: int) -> void: _choose(choices[item], ramp))
		add_child(menu)
		_menus[ramp] = menu

		var picker: ColorPickerButton = ColorPickerButton.new()
		picker.custom_minimum_size.x = 48.0
		picker.edit_alpha = false
		picker.focus_mode = Control.FOCUS_NONE
		picker.tooltip_text = "Pick any color, and the whole ramp is shaded to match."
		picker.color_changed.connect(_choose.bind(ramp))
		add_child(picker)
		_pickers[ramp] = picker


func show_look(look: Dictionary) -> void:
	_look = look
	var colors: PackedColorArray = palette_set.get_colors(look)
	for ramp: PaletteRamp in palette_set.ramps:
		var item: int = palette_set.get_choices(ramp.name).find(look[ramp.name])
		_menus[ramp.name].select(item)
		if item < 0:
			_menus[ramp.name].text = "Your own"
		else:
			_pickers[ramp.name].color = colors[ramp.first_row + (ramp.row_count >> 1)]
	look_changed.emit(look)


func _choose(choice: Variant, ramp: String) -> void:
	show_look(_look.merged({ramp: choice}, true))
