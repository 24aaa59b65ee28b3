@tool
extends Node
## What is known about the selected node: its palettes, its art, and what is wrong with it.

## The subject or its palettes have changed.
signal changed
signal sheets_changed
## The art has been read, and the findings are up to date.
signal diagnosed
## Something was not done, or has done harm, and the user must be told.
signal refused(reason: String)

const Cells := preload("../internal/set/cells.gd")
const Diagnosis := preload("model/diagnosis.gd")
const Draft := preload("model/draft.gd")
const Finding := preload("model/finding.gd")
const History := preload("history.gd")
const Jobs := preload("jobs.gd")
const Layout := preload("../internal/set/layout.gd")
const NodeArt := preload("model/node_art.gd")
const OpenFiles := preload("open_files.gd")
const OtherUsers := preload("model/other_users.gd")
const PaletteFile := preload("model/palette_file.gd")
const ProjectFiles := preload("project_files.gd")
const Sheet := preload("model/sheet.gd")
const Subject := preload("model/subject.gd")

## How long the editor must be left alone before the node is looked at again.
const SETTLE_SECONDS: float = 0.25
## Other programs may count on the rows, so no edit turns them in passing.
const IN_ROWS: String = "The palette texture is in rows. To edit it, press Turn into Columns."

var files: OpenFiles = OpenFiles.new()
var history: History
var jobs: Jobs = Jobs.new()

## While this is off, no file is read.
var is_active: bool = false:
	set(value):
		is_active = value
		refresh()

var subject: Subject = Subject.new(null)
## Null if the palettes cannot be edited.
var file: PaletteFile
## Why they cannot, or an empty string.
var lock: String = ""
## Which way the texture runs, going by the art.
var layout: Layout.Kind = Layout.Kind.COLUMNS
## Null if there are no palettes to show.
var draft: Draft
var sheets: Array[Sheet] = []
## The sheets that lie on top of each other in a layered character, back to front.
var stack: Array[Sheet] = []
## The texture and the frame that the panel opens on.
var main_texture: Texture2D
var main_frame: Rect2i
var findings: Array[Finding] = []
var is_reading: bool = false
var is_studying: bool = false

var _selected: Object
var _image: Image
var _settling: Timer = Timer.new()
var _is_outdated: bool = false


func _init(undo: EditorUndoRedoManager) -> void:
	history = History.new(undo, files)
	_settling.one_shot = true
	_settling.timeout.connect(refresh)
	add_child(_settling)
	add_child(jobs)
	files.changed.connect(_read_palettes)
	files.changed.connect(refresh_soon)
	undo.history_changed.connect(refresh_soon)
	undo.version_changed.connect(refresh_soon)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(refresh_soon.unbind(1))
	ProjectSettings.settings_changed.connect(refresh_soon)


## [param selected] is a Node, a PaletteSet or null.
func select(selected: Object) -> void:
	_selected = selected
	refresh()


func refresh_soon() -> void:
	if is_inside_tree():
		_settling.start(SETTLE_SECONDS)


func refresh() -> void:
	_settling.stop()
	if (
		not is_instance_valid(_selected)
		or (_selected is Node and not (_selected as Node).is_inside_tree())
	):
		_selected = null
	var before: Subject = subject
	subject = Subject.new(_selected)
	if subject.level != null:
		_selected = subject.level
	elif subject.node != null and subject.swap == Subject.swap_of(subject.node):
		# The node outlasts an undone swapper, but leads only to the first of several.
		_selected = subject.node
	if not is_same(before.node, subject.node):
		_show_sheets([], [])
		findings = []
	_read_palettes()
	if is_active:
		_read_art()


## Applies [param change] to a copy of the draft. It returns why it refused, or an empty string.
func edit(action: String, change: Callable, merges: bool = false) -> bool:
	var refusal: String = lock
	var after: Draft = draft.copy()
	if refusal.is_empty():
		refusal = change.call(after)
	if refusal.is_empty():
		var others: OtherUsers = OtherUsers.new(draft, after)
		history.edit(action, file, subject.palette_set, draft, after, merges)
		if others.may_exist():
			_warn_of(others)
	else:
		refused.emit(refusal)
	return refusal.is_empty()


## Gives the art's images to [param work] on another thread. Await this. It returns whether the
## result is still wanted, which it is not once another node has been selected.
func study(work: Callable) -> bool:
	if is_studying:
		return false
	var before: Subject = subject
	is_studying = true
	changed.emit()
	while is_reading:
		await jobs.frame_passed
	var images: Array[Image] = []
	for sheet: Sheet in sheets:
		if sheet.image != null:
			images.append(sheet.image)
	await jobs.run(func() -> void: work.call(images))
	is_studying = false
	changed.emit()
	return is_same(before.node, subject.node) and before.texture == subject.texture


## The open scene's swappers have been kept in step, and the set is what has changed.
func _warn_of(others: OtherUsers) -> void:
	var skipped: PackedStringArray = []
	if subject.palette_set != null:
		skipped.append(subject.palette_set.resource_path)
	var scene: Node = EditorInterface.get_edited_scene_root()
	if scene != null:
		skipped.append(scene.scene_file_path)
		others.find_in(scene)
	var addon: String = (get_script() as Script).resource_path.get_base_dir().get_base_dir() + "/"
	var paths: PackedStringArray = Array(ProjectFiles.paths()).filter(
		func(path: String) -> bool: return not (path.begins_with(addon) and path.ends_with(".gd"))
	)
	await jobs.run(others.find.bind(paths, file.path(), skipped))
	if not others.places.is_empty():
		refused.emit(others.warning())
		# The notice goes with the next edit, and the Output panel keeps this.
		push_warning("palswap: " + others.warning())


func _read_palettes() -> void:
	var texture: Texture2D = subject.texture if is_active else null
	file = files.open(texture) if texture != null else null
	_image = file.image if file != null else (Cells.rgba(texture) if texture != null else null)
	layout = _find_layout()
	var shown: Image = Layout.in_columns(_image, layout) if _is_shown_turned() else _image
	var can_show: bool = shown != null and Cells.fits(Cells.shrunk(shown))
	draft = Draft.of(shown, subject.palette_set) if can_show else null
	lock = _find_lock()
	changed.emit()


func _is_shown_turned() -> bool:
	var may_turn: bool = subject.palette_set == null or subject.palette_set._may_be_in_rows()
	return may_turn and layout != Layout.Kind.COLUMNS


func _find_layout() -> Layout.Kind:
	var colors: Dictionary[int, Vector2i] = {}
	for sheet: Sheet in [] if subject.is_encoded else sheets:
		colors.merge(sheet.colors)
	return Layout.of(_image, colors) if _image != null else Layout.Kind.COLUMNS


func _find_lock() -> String:
	if draft == null:
		return ""
	var built: PaletteSet = subject.palette_set
	if built != null and not built.built_from.is_empty():
		var source: String = built.resource_path.get_base_dir().path_join(built.built_from)
		return "This set is built. Edit %s, and run palswap build." % source.simplify_path()
	if file == null:
		return "The palette texture is not a PNG file of its own, so it cannot be edited here."
	if (
		subject.palette_set != null
		and subject.palette_set.format_version > PaletteSet.FORMAT_VERSION
	):
		return "The set was saved by a newer palswap. Update the add-on to edit it."
	return IN_ROWS if _is_shown_turned() else ""


func _read_art() -> void:
	_is_outdated = is_reading
	if is_reading:
		return
	var art: NodeArt = NodeArt.new(subject.layers)
	var wanted: Dictionary[Texture2D, Sheet] = {}
	for sheet: Sheet in sheets:
		if art.has(sheet.texture) and sheet.is_current(art.regions_of(sheet.texture)):
			wanted[sheet.texture] = sheet
	var unread: Array[Sheet] = []
	for texture: Texture2D in art.textures():
		if not wanted.has(texture):
			wanted[texture] = Sheet.new(texture, art.regions_of(texture))
			unread.append(wanted[texture])
	if not unread.is_empty():
		is_reading = true
		changed.emit()
		await jobs.run(_read_all.bind(unread))
		is_reading = false
		changed.emit()
	var is_same_node: bool = not _is_outdated or art.is_of(subject.layers)
	if is_same_node:
		var sheet_of: Callable = func(texture: Texture2D) -> Sheet: return wanted[texture]
		main_texture = art.main_texture
		main_frame = art.main_frame
		_show_sheets(art.textures().map(sheet_of), art.layers.map(sheet_of))
	if _is_outdated:
		refresh()
	else:
		if layout != _find_layout():
			_read_palettes()
		findings = Diagnosis.new(subject, sheets, _image, layout).findings
		diagnosed.emit()


func _show_sheets(all: Array, layers: Array) -> void:
	if all != sheets or layers != stack:
		sheets.assign(all)
		stack.assign(layers)
		sheets_changed.emit()


static func _read_all(unread: Array[Sheet]) -> void:
	for sheet: Sheet in unread:
		sheet.read()
