@tool
extends HBoxContainer
## A line above the panel: why something was refused, why nothing can be edited, or a conflict.

const IconButton := preload("icon_button.gd")
const PaletteFile := preload("../model/palette_file.gd")
const Workbench := preload("../workbench.gd")

var _bench: Workbench
var _refusal: String = ""
var _label: Label = Label.new()
var _keep: Button = IconButton.new(
	&"Edit", "They replace the file when saved", _keep_edits, "Keep My Edits"
)
var _take: Button = IconButton.new(
	&"Reload", "Undo brings the edits back", _take_file, "Take the File's"
)
var _close: Button = IconButton.new(&"Close", "Dismiss", dismiss)


func _init(bench: Workbench) -> void:
	_bench = bench
	_label.size_flags_horizontal = SIZE_EXPAND_FILL
	_label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	for control: Control in [_label, _keep, _take, _close]:
		add_child(control)
	bench.refused.connect(_on_refused)
	bench.files.changed.connect(dismiss)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_label.add_theme_color_override(&"font_color", get_theme_color(&"warning_color", &"Editor"))


func update() -> void:
	var has_conflict: bool = _bench.file != null and _bench.file.has_conflict
	_label.text = "Studying the art…" if _bench.is_studying and _bench.draft else _bench.lock
	if has_conflict:
		_label.text = (
			"%s changed on disk while it had unsaved edits." % _bench.file.path().get_file()
		)
	if not _refusal.is_empty():
		_label.text = _refusal
	_close.visible = not _refusal.is_empty()
	_keep.visible = has_conflict and _refusal.is_empty()
	_take.visible = _keep.visible
	visible = not _label.text.is_empty()


func dismiss() -> void:
	_on_refused("")


func _on_refused(reason: String) -> void:
	_refusal = reason
	update()


func _keep_edits() -> void:
	_bench.file.keep_edits()


func _take_file() -> void:
	var file: PaletteFile = _bench.file
	_bench.history.replace("Take the File's Palettes", file, file.image, file.saved_image)
