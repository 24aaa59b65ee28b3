@tool
extends VBoxContainer
## The Palettes panel: the grid, the art, and tabs for names and for problems.

const ArtPane := preload("art_pane.gd")
const Cursor := preload("../model/cursor.gd")
const Details := preload("details.gd")
const Draft := preload("../model/draft.gd")
const Grid := preload("grid.gd")
const IconButton := preload("icon_button.gd")
const LookKeeper := preload("../model/look_keeper.gd")
const Notice := preload("notice.gd")
const PaletteCommands := preload("../palette_commands.gd")
const Problems := preload("problems.gd")
const RampCommands := preload("../ramp_commands.gd")
const SetUp := preload("../set_up.gd")
const StartPage := preload("start_page.gd")
const Subject := preload("../model/subject.gd")
const Tools := preload("tools.gd")
const Workbench := preload("../workbench.gd")

const NAMES_TAB: int = 0
const PROBLEMS_TAB: int = 1

var _bench: Workbench
var _cursor: Cursor = Cursor.new()
## The palette texture that the cursor is in.
var _texture: Texture2D

var _grid: Grid = Grid.new(_cursor)
var _table: VBoxContainer = VBoxContainer.new()
var _tabs: TabContainer = TabContainer.new()
var _start_page: StartPage
var _notice: Notice
var _tools: Tools
var _save: Button
var _art: ArtPane
var _details: Details
var _problems: Problems


func _init(bench: Workbench) -> void:
	_bench = bench
	var palettes: PaletteCommands = PaletteCommands.new(bench, _cursor)
	var ramps: RampCommands = RampCommands.new(bench, _cursor)
	_start_page = StartPage.new(bench, start)
	_notice = Notice.new(bench)
	_tools = Tools.new(bench, _cursor, _grid, palettes, ramps)
	_save = IconButton.new(&"Save", "Save the palettes. Saving a scene also does", bench.files.save)
	_art = ArtPane.new(bench)
	_details = Details.new(bench, _cursor, _grid, palettes, ramps)
	_problems = Problems.new(bench)
	_lay_out()

	bench.changed.connect(_update)
	bench.diagnosed.connect(_update)
	_cursor.moved.connect(_show_cursor)
	_art.view.clicked.connect(_on_art_clicked)
	_details.wanted.connect(_tabs.set_current_tab.bind(NAMES_TAB))
	_problems.pixel_wanted.connect(_art.show_pixel)
	visibility_changed.connect(func() -> void: bench.is_active = is_visible_in_tree())


## Gives the node palettes if it has none, and puts the keyboard in the grid.
func start() -> void:
	var node: Node = _bench.subject.node
	if _bench.is_reading:
		await _bench.diagnosed
	# Importing must not begin inside an input event or a deferred call.
	await get_tree().process_frame
	if is_same(node, _bench.subject.node) and SetUp.is_offered(_bench.subject):
		_bench.refused.emit(await SetUp.run(_bench))
		_bench.refresh()
	if _grid.is_visible_in_tree():
		_grid.grab_focus()


func _lay_out() -> void:
	custom_minimum_size.y = 300 * EditorInterface.get_editor_scale()
	_tools.add_child(_save)
	_table.add_child(_tools)
	_table.add_child(_grid)
	var left: MarginContainer = MarginContainer.new()
	left.add_child(_table)
	left.add_child(_start_page)
	_tabs.size_flags_stretch_ratio = 1.1
	for page: Control in [_details, _problems]:
		var scroll: ScrollContainer = ScrollContainer.new()
		scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
		scroll.follow_focus = true
		scroll.add_child(page)
		_tabs.add_child(scroll)
	_tabs.get_child(NAMES_TAB).name = "Names"
	_tabs.get_child(PROBLEMS_TAB).name = "Why Doesn't It Swap?"
	var right: Control = _split(_art, _tabs)
	right.size_flags_stretch_ratio = 1.5
	var split: Control = _split(left, right)
	for control: Control in [split, _grid]:
		control.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(_notice)
	add_child(split)


func _update() -> void:
	var draft: Draft = _bench.draft
	var used: PackedInt32Array = (
		LookKeeper.used_by(_bench.subject.swap, draft) if draft else PackedInt32Array()
	)
	_grid.show_draft(draft, used)
	_table.visible = draft != null
	_start_page.visible = draft == null
	_start_page.update()
	_details.visible = draft != null
	if draft != null:
		_cursor.fit(draft.sources.size(), draft.palettes.size())
	if _texture != _bench.subject.texture and (draft != null or _bench.subject.texture == null):
		_texture = _bench.subject.texture
		_cursor.go(0, maxi(used[0], 0) if not used.is_empty() else 0)
		_notice.dismiss()
		_tabs.current_tab = NAMES_TAB
	_save.disabled = _bench.files.unsaved_paths().is_empty()
	_notice.update()
	_problems.update()
	var warning: Texture2D = get_theme_icon(&"NodeWarning", &"EditorIcons")
	_tabs.set_tab_icon(PROBLEMS_TAB, null if _bench.findings.is_empty() else warning)
	if draft == null:
		_tabs.current_tab = PROBLEMS_TAB
	_show_cursor()


func _show_cursor() -> void:
	var subject: Subject = _bench.subject
	_art.view.show_palette(null if subject.is_encoded else _bench.draft, _cursor)
	if _bench.draft != null:
		_tools.update()
		_details.update()


func _on_art_clicked(color: int, click: InputEventMouseButton) -> void:
	if _bench.draft == null or _bench.subject.is_encoded:
		return
	var row: int = _bench.draft.row_for(color)
	if row < 0:
		_tabs.current_tab = PROBLEMS_TAB
		return
	var adds: bool = click.shift_pressed or click.is_command_or_control_pressed()
	_cursor.go(row, _cursor.palette, Cursor.Mode.TOGGLE if adds else Cursor.Mode.REPLACE)
	if not adds:
		_cursor.select(_bench.draft.rows_like(row))
	_grid.grab_focus()
	if click.double_click and not adds:
		_tools.pick()


static func _split(left: Control, right: Control) -> Control:
	var split: HSplitContainer = HSplitContainer.new()
	for side: Control in [left, right]:
		side.size_flags_horizontal = SIZE_EXPAND_FILL
		split.add_child(side)
	return split
