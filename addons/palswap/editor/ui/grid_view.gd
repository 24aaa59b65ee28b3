@tool
extends Control
## Draws the cells that are in sight, under a row of names and beside the ramps and source colors.

const Columns := preload("../../internal/color/columns.gd")
const Cursor := preload("../model/cursor.gd")
const Draft := preload("../model/draft.gd")

## In the place of a row: the names on top. In the place of a palette: the ramps on the left.
const MARGIN: int = -2

var draft: Draft
## The palettes that the node shows.
var used: PackedInt32Array = []

var _cursor: Cursor
var _across: HScrollBar = HScrollBar.new()
var _down: VScrollBar = VScrollBar.new()

var _unit: float = EditorInterface.get_editor_scale()
var _cell: Vector2 = (Vector2(76, 22) * _unit).round()
var _ramps_width: float = roundf(64 * _unit)
## Where the cells that scroll begin.
var _corner: Vector2 = Vector2(_ramps_width + roundf(92 * _unit), roundf(26 * _unit))


func _init(cursor: Cursor) -> void:
	_cursor = cursor
	clip_contents = true
	custom_minimum_size = _corner + Vector2(_cell.x, _cell.y * 2)
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	for bar: ScrollBar in [_across, _down]:
		add_child(bar)
		bar.step = 1.0
		bar.value_changed.connect(queue_redraw.unbind(1))
	resized.connect(_fit_bars)
	cursor.moved.connect(_show_cursor)


func _draw() -> void:
	draw_style_box(get_theme_stylebox(&"panel", &"Tree"), Rect2(Vector2.ZERO, size))
	if draft == null:
		return
	var first: Vector2i = Vector2i(int(_across.value), int(_down.value))
	var end: Vector2i = (first + _page() + Vector2i.ONE).min(_counts())
	for row: int in range(first.y, end.y):
		_draw_source(row)
		for palette: int in range(first.x, end.x):
			_draw_swatch(rect_of(row, palette), draft.palettes[palette][row])
	for ramp: PaletteRamp in draft.ramps:
		_draw_ramp(
			ramp, maxi(ramp.first_row, first.y), mini(ramp.first_row + ramp.row_count, end.y)
		)
	for palette: int in [Cursor.SOURCES] + range(first.x, end.x):
		_draw_heading(palette)
	if _cursor.palette == Cursor.SOURCES or _cursor.palette >= first.x:
		_draw_selection(first.y, end.y)
	if has_focus():
		draw_style_box(get_theme_stylebox(&"focus", &"Tree"), Rect2(Vector2.ZERO, size))


func _get_tooltip(at: Vector2) -> String:
	var place: Vector2i = place_at(at)
	if draft == null or place.x == MARGIN or place.x >= _counts().x or place.y >= _counts().y:
		return ""
	if place.y == MARGIN:
		return "Palette %d: %s" % [place.x, _title(place.x)] if place.x >= 0 else ""
	var source: String = Columns.unpacked(draft.sources[place.y]).to_html(false)
	var shown: String = draft.shown_color(place.y, place.x).to_html(false)
	var change: String = "stays as it is" if shown == source else "becomes #" + shown
	return "Row %d: #%s %s" % [place.y, source, change if place.x >= 0 else ""]


func show_draft(next: Draft, used_palettes: PackedInt32Array) -> void:
	draft = next
	used = used_palettes
	_fit_bars()
	queue_redraw()


func rect_of(row: int, palette: int) -> Rect2:
	var scrolled: Vector2 = Vector2(palette - _across.value, row - _down.value)
	var rect: Rect2 = Rect2(_corner + scrolled * _cell, _cell)
	if palette == Cursor.SOURCES:
		rect = Rect2(_ramps_width, rect.position.y, _corner.x - _ramps_width, _cell.y)
	return Rect2(rect.position.x, 0, rect.size.x, _corner.y) if row == MARGIN else rect


## The palette and the row under a point. They may lie past the last.
func place_at(at: Vector2) -> Vector2i:
	var place: Vector2i = Vector2i((at - _corner) / _cell + Vector2(_across.value, _down.value))
	if at.x < _corner.x:
		place.x = MARGIN if at.x < _ramps_width else Cursor.SOURCES
	return Vector2i(place.x, MARGIN if at.y < _corner.y else place.y)


func _counts() -> Vector2i:
	return Vector2i(draft.palettes.size(), draft.sources.size()) if draft else Vector2i.ZERO


## How many whole cells are in sight.
func _page() -> Vector2i:
	var bars: Vector2 = Vector2(_down.get_minimum_size().x, _across.get_minimum_size().y)
	return Vector2i((size - _corner - bars) / _cell).maxi(1)


func _fit_bars() -> void:
	var bars: Array[ScrollBar] = [_across, _down]
	for axis: int in 2:
		bars[axis].max_value = _counts()[axis]
		bars[axis].page = _page()[axis]
		bars[axis].visible = _counts()[axis] > _page()[axis]
	_across.set_anchors_and_offsets_preset(PRESET_BOTTOM_WIDE)
	_across.offset_left = _corner.x
	_down.set_anchors_and_offsets_preset(PRESET_RIGHT_WIDE)
	_down.offset_top = _corner.y


func _show_cursor() -> void:
	_down.value = clampf(_down.value, _cursor.row - _page().y + 1, _cursor.row)
	if _cursor.palette != Cursor.SOURCES:
		_across.value = clampf(_across.value, _cursor.palette - _page().x + 1, _cursor.palette)
	queue_redraw()


func _title(palette: int) -> String:
	var ramp: PaletteRamp = draft.ramp_at(_cursor.row)
	for title: String in [draft.name_of(palette, ramp), draft.name_of(palette)]:
		if not title.is_empty():
			return title
	return str(palette)


func _draw_source(row: int) -> void:
	var rect: Rect2 = rect_of(row, Cursor.SOURCES)
	if row in _cursor.rows:
		draw_style_box(get_theme_stylebox(&"selected", &"Tree"), rect)
	_draw_swatch(Rect2(rect.position, Vector2.ONE * _cell.y), draft.sources[row])
	var hex: String = Columns.unpacked(draft.sources[row]).to_html(false)
	var is_padding: bool = draft.sources[row] & Draft.OPAQUE == 0
	_draw_text(rect.grow_side(SIDE_LEFT, -_cell.y), "unused" if is_padding else hex)


## An empty cell, which keeps the source color, is a dash.
func _draw_swatch(rect: Rect2, cell: int) -> void:
	if cell & Draft.OPAQUE != 0:
		draw_rect(rect.grow(-_unit), Columns.unpacked(cell))
	else:
		var half: Vector2 = Vector2(4 * _unit, 0)
		var faint: Color = get_theme_color(&"font_disabled_color", &"Editor")
		draw_line(rect.get_center() - half, rect.get_center() + half, Color(faint, 0.2), _unit)


func _draw_ramp(ramp: PaletteRamp, first: int, end: int) -> void:
	if first < end:
		var top: float = rect_of(first, 0).position.y
		var bar: Rect2 = Rect2(_ramps_width - 5 * _unit, top, 2 * _unit, (end - first) * _cell.y)
		var accent: Color = get_theme_color(&"accent_color", &"Editor")
		draw_rect(bar.grow_individual(0, -3 * _unit, 0, -3 * _unit), accent)
		_draw_text(Rect2(0, top, bar.position.x, _cell.y), ramp.name)


func _draw_heading(palette: int) -> void:
	var rect: Rect2 = rect_of(MARGIN, palette)
	if palette == _cursor.palette:
		draw_style_box(get_theme_stylebox(&"selected", &"Tree"), rect.grow(-_unit))
	_draw_text(rect, "Source" if palette == Cursor.SOURCES else _title(palette), palette in used)


func _draw_selection(first: int, end: int) -> void:
	var accent: Color = get_theme_color(&"accent_color", &"Editor")
	var contrast: Color = get_theme_color(&"base_color", &"Editor")
	for row: int in range(first, end):
		var rect: Rect2 = rect_of(row, _cursor.palette)
		if row == _cursor.row or row in _cursor.rows:
			draw_rect(rect.grow(-2.5 * _unit), contrast, false, _unit)
			var color: Color = get_theme_color(&"font_color", &"Tree")
			draw_rect(rect.grow(-_unit), color if row == _cursor.row else accent, false, 2 * _unit)


func _draw_text(rect: Rect2, text: String, is_marked: bool = false) -> void:
	var line: TextLine = TextLine.new()
	var font: Font = get_theme_font(&"bold" if is_marked else &"main", &"EditorFonts")
	line.add_string(text, font, get_theme_font_size(&"font_size", &"Tree"))
	line.width = rect.size.x - 6 * _unit
	var color: Color = get_theme_color(&"accent_color" if is_marked else &"font_color", &"Editor")
	var offset: Vector2 = Vector2(4 * _unit, (rect.size.y - line.get_size().y) / 2)
	line.draw(get_canvas_item(), (rect.position + offset).round(), color)
