@tool
extends VBoxContainer
## Lists why the node does not swap, with a button for each fix.

signal pixel_wanted(texture: Texture2D, pixel: Vector2i)

const Finding := preload("../model/finding.gd")
const Fixes := preload("../fixes.gd")
const IconButton := preload("icon_button.gd")
const Workbench := preload("../workbench.gd")

var _bench: Workbench
var _listed: Array = []


func _init(bench: Workbench) -> void:
	_bench = bench
	size_flags_horizontal = SIZE_EXPAND_FILL


func update() -> void:
	# Rebuilding the same list would take the focus from its buttons.
	var listing: Array = [_bench.subject.swap == null, _bench.lock, _bench.subject.level == null]
	listing += _bench.findings.map(func(finding: Finding) -> String: return finding.text)
	if listing == _listed:
		return
	_listed = listing
	for line: Node in get_children():
		remove_child(line)
		line.queue_free()
	if _bench.findings.is_empty() and _bench.subject.level == null:
		_add_text("It has no palettes yet." if listing[0] else "Nothing is wrong with this node.")
	for index: int in _bench.findings.size():
		_add_finding(index)


func _add_finding(index: int) -> void:
	var finding: Finding = _bench.findings[index]
	if index > 0:
		add_child(HSeparator.new())
	_add_text(finding.text)
	var buttons: HFlowContainer = HFlowContainer.new()
	if Fixes.is_offered(_bench, finding):
		var label: String = Finding.FIX_LABELS[finding.kind]
		buttons.add_child(IconButton.new(&"Tools", "", _fix.bind(index), label))
	if finding.texture != null:
		buttons.add_child(IconButton.new(&"Search", "", _show.bind(index), "Show"))
	for button: Button in buttons.get_children():
		button.theme_type_variation = &""
	add_child(buttons)


func _add_text(text: String) -> void:
	var label: Label = Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	add_child(label)


func _fix(index: int) -> void:
	Fixes.apply(_bench, _bench.findings[index])


func _show(index: int) -> void:
	pixel_wanted.emit(_bench.findings[index].texture, _bench.findings[index].place)
