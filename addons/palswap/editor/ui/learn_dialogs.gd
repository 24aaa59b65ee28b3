@tool
extends Node
## Asks for a recolored copy, and whether to learn one that no palette gives exactly.

const ImageFile := preload("../model/image_file.gd")
const PaletteCommands := preload("../palette_commands.gd")
const Workbench := preload("../workbench.gd")

var _bench: Workbench
var _chooser: EditorFileDialog = EditorFileDialog.new()
var _question: ConfirmationDialog = ConfirmationDialog.new()
var _accept: Callable


func _init(bench: Workbench, palettes: PaletteCommands) -> void:
	_bench = bench
	_chooser.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	_chooser.access = EditorFileDialog.ACCESS_FILESYSTEM
	_chooser.title = "Choose a Recolored Copy of the Art"
	_chooser.add_filter("*." + ", *.".join(ImageFile.PLAIN_EXTENSIONS), "Images")
	_chooser.file_selected.connect(palettes.learn)
	add_child(_chooser)
	_question.ok_button_text = "Learn the Nearest"
	_question.confirmed.connect(func() -> void: _accept.call())
	palettes.copy_differs.connect(_confirm)
	add_child(_question)


func ask() -> void:
	_chooser.current_dir = ProjectSettings.globalize_path(_bench.file.path().get_base_dir())
	_chooser.popup_file_dialog()


func _confirm(question: String, accept: Callable) -> void:
	_accept = accept
	_question.dialog_text = question
	_question.popup_centered()
