@tool
extends VBoxContainer
## The art view, with its zoom buttons and a menu of the node's sheets.

const ArtView := preload("art_view.gd")
const IconButton := preload("icon_button.gd")
const Sheet := preload("../model/sheet.gd")
const Workbench := preload("../workbench.gd")

var view: ArtView = ArtView.new()

var _bench: Workbench
var _menu: OptionButton = OptionButton.new()
## The sheets that each item of the menu shows.
var _pages: Array[Array] = []


func _init(bench: Workbench) -> void:
	_bench = bench
	var bar: HFlowContainer = HFlowContainer.new()
	_menu.size_flags_horizontal = SIZE_EXPAND_FILL
	_menu.fit_to_longest_item = false
	_menu.clip_text = true
	_menu.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_menu.item_selected.connect(_turn_to)
	bar.add_child(_menu)
	bar.add_child(IconButton.new(&"ZoomLess", "Zoom out", view.zoom_by.bind(-1)))
	bar.add_child(IconButton.new(&"CenterView", "Show all of the art", view.fit))
	bar.add_child(IconButton.new(&"ZoomMore", "Zoom in", view.zoom_by.bind(1)))
	view.size_flags_vertical = SIZE_EXPAND_FILL
	add_child(bar)
	add_child(view)
	bench.sheets_changed.connect(_list_sheets)


func show_pixel(texture: Texture2D, pixel: Vector2i) -> void:
	for page: int in _pages.size():
		var sheet: Sheet = _pages[page][0]
		if _pages[page].size() == 1 and sheet.texture == texture:
			_turn_to(page)
			view.zoom_in_on(pixel)


func _list_sheets() -> void:
	var shown: String = _menu.text
	_menu.clear()
	_pages = []
	if _can_stack(_bench.stack):
		_menu.add_item("All layers")
		_pages.append(_bench.stack.duplicate())
	var page: int = 0
	var is_new: bool = not _bench.sheets.any(
		func(sheet: Sheet) -> bool: return sheet.title() == shown
	)
	var has_stack: bool = not _pages.is_empty()
	for sheet: Sheet in _bench.sheets:
		var is_main: bool = is_new and not has_stack and sheet.texture == _bench.main_texture
		page = _pages.size() if is_main or sheet.title() == shown else page
		_menu.add_item(sheet.title())
		_pages.append([sheet])
	_menu.disabled = _pages.size() < 2
	_turn_to(page if not _pages.is_empty() else -1)


func _turn_to(page: int) -> void:
	_menu.select(page)
	var sheets: Array[Sheet] = []
	sheets.assign(_pages[page] if page >= 0 else [])
	var has_main: bool = sheets.any(
		func(sheet: Sheet) -> bool: return sheet.texture == _bench.main_texture
	)
	view.show_sheets(sheets, _bench.main_frame if has_main else Rect2i())


## Sheets of one size are taken to have the same frames in the same places.
static func _can_stack(layers: Array[Sheet]) -> bool:
	if layers.is_empty() or layers.count(layers[0]) == layers.size():
		return false
	return layers.all(func(layer: Sheet) -> bool: return layer.bounds() == layers[0].bounds())
