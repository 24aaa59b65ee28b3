@tool
extends Control
## The art, zoomed, as its files store it and as the palette at the cursor swaps it.

## [param color] is the RGB value in the file.
signal clicked(color: int, click: InputEventMouseButton)

const Columns := preload("../../internal/color/columns.gd")
const Cursor := preload("../model/cursor.gd")
const Draft := preload("../model/draft.gd")
const Sheet := preload("../model/sheet.gd")
const SourceHash := preload("../../internal/set/source_hash.gd")

const SHADER: Shader = preload("art_view.gdshader")
const ZOOMS: PackedFloat32Array = [
	0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48
]

var _sheets: Array[Sheet] = []
var _textures: Array[Texture2D] = []
var _bounds: Rect2 = Rect2()
var _zoom: int = ZOOMS.find(1)
## The point of the art that is in the middle.
var _center: Vector2 = Vector2.ZERO
## Until the view is moved, this part of the art follows the control's size.
var _fitted: Rect2

var _canvas: Node2D = Node2D.new()
var _swap: ShaderMaterial = ShaderMaterial.new()
# The material holds these by their RIDs alone.
var _hash: SourceHash
var _cells: ImageTexture


func _init() -> void:
	clip_contents = true
	focus_mode = FOCUS_ALL
	mouse_default_cursor_shape = CURSOR_CROSS
	custom_minimum_size = Vector2(100, 60) * EditorInterface.get_editor_scale()
	_swap.shader = SHADER
	_swap.set_shader_parameter(&"line_width", ceilf(EditorInterface.get_editor_scale()))
	_canvas.texture_filter = TEXTURE_FILTER_NEAREST
	_canvas.draw.connect(_draw_art)
	add_child(_canvas)
	resized.connect(_place)
	focus_entered.connect(queue_redraw)
	focus_exited.connect(queue_redraw)


func _draw() -> void:
	var whole: Rect2 = Rect2(Vector2.ZERO, size)
	draw_style_box(get_theme_stylebox(&"panel", &"Tree"), whole)
	var art: Rect2 = (_canvas.transform * _bounds).intersection(whole)
	draw_texture_rect(get_theme_icon(&"Checkerboard", &"EditorIcons"), art, true)
	if has_focus():
		draw_style_box(get_theme_stylebox(&"focus", &"Tree"), whole)


func _gui_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if click != null and click.pressed:
		_click(click)
	elif motion != null and motion.button_mask & ~MOUSE_BUTTON_MASK_LEFT != 0:
		_pan(-motion.relative)
	elif event is InputEventPanGesture:
		_pan((event as InputEventPanGesture).delta * 8)
	elif event is InputEventKey and event.is_pressed():
		_press((event as InputEventKey).keycode)


## The sheets are drawn over each other, back to front. New ones open on the frame, if there is one.
func show_sheets(sheets: Array[Sheet], frame: Rect2i) -> void:
	var old_bounds: Rect2 = _bounds
	_sheets = sheets.filter(func(sheet: Sheet) -> bool: return sheet.image != null)
	_textures = []
	_bounds = Rect2()
	for sheet: Sheet in _sheets:
		_textures.append(sheet.exact_texture())
		_bounds = _bounds.merge(sheet.bounds()) if _bounds.has_area() else Rect2(sheet.bounds())
	if _bounds != old_bounds or _fitted.has_area():
		_fitted = Rect2(frame) if frame.has_area() else _bounds
	_canvas.queue_redraw()
	_place()


## With no draft, the art is shown as drawn.
func show_palette(draft: Draft, cursor: Cursor) -> void:
	_canvas.material = _swap if draft != null else null
	if draft == null:
		return
	# With a row that keeps it, a color is not striped.
	var keeping: PackedInt32Array = []
	for color: int in draft.kept:
		keeping.append(color | Draft.OPAQUE)
	var columns: Draft = Draft.new()
	columns.sources = draft.with_edges(draft.sources) + keeping
	var height: int = columns.sources.size()
	var selection: PackedInt32Array = []
	selection.resize(height)
	for row: int in cursor.rows:
		selection[row] = Draft.OPAQUE
	var shown: PackedInt32Array = (
		draft.palettes[cursor.palette] if cursor.palette >= 0 else draft.sources
	)
	columns.palettes = [draft.with_edges(shown) + keeping, selection]
	_hash = SourceHash.of(Columns.image(columns.sources, Vector2i(1, height)))
	_cells = ImageTexture.create_from_image(columns.to_image())
	_hash.bind(_swap.get_rid(), _cells)
	_hash.put_in_force(_swap.get_rid())


func fit() -> void:
	_fitted = _bounds
	_place()


## The point under [param anchor] stays there. By default that is the middle.
func zoom_by(steps: int, anchor: Vector2 = size / 2) -> void:
	var point: Vector2 = _canvas.transform.affine_inverse() * anchor
	_zoom = clampi(_zoom + steps, 0, ZOOMS.size() - 1)
	_center = point
	_pan(size / 2 - anchor)


func zoom_in_on(pixel: Vector2i) -> void:
	_zoom = maxi(_zoom, ZOOMS.find(12))
	_center = Vector2(pixel) + Vector2(0.5, 0.5)
	_pan(Vector2.ZERO)


## Where the middle of a pixel of the art is in this control.
func point_of(pixel: Vector2i) -> Vector2:
	return _canvas.transform * (Vector2(pixel) + Vector2(0.5, 0.5))


func _click(click: InputEventMouseButton) -> void:
	if click.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		zoom_by(1 if click.button_index == MOUSE_BUTTON_WHEEL_UP else -1, click.position)
	elif click.button_index == MOUSE_BUTTON_LEFT:
		var pixel: Vector2i = (_canvas.transform.affine_inverse() * click.position).floor()
		for layer: int in range(_sheets.size() - 1, -1, -1):
			if _sheets[layer].color_at(pixel) >= 0:
				clicked.emit(_sheets[layer].color_at(pixel), click)
				return


func _press(key: Key) -> void:
	match key:
		KEY_LEFT, KEY_RIGHT:
			_pan(Vector2(size.x / 4, 0) * (1 if key == KEY_RIGHT else -1))
		KEY_UP, KEY_DOWN:
			_pan(Vector2(0, size.y / 4) * (1 if key == KEY_DOWN else -1))
		KEY_PLUS, KEY_EQUAL, KEY_KP_ADD:
			zoom_by(1)
		KEY_MINUS, KEY_KP_SUBTRACT:
			zoom_by(-1)
		_:
			return
	accept_event()


func _pan(screen_pixels: Vector2) -> void:
	_fitted = Rect2()
	_center = (_center + screen_pixels / ZOOMS[_zoom]).clamp(_bounds.position, _bounds.end)
	_place()


func _place() -> void:
	if _fitted.has_area():
		var room: Vector2 = size / _fitted.size
		_zoom = maxi(ZOOMS.bsearch(minf(room.x, room.y), false) - 1, 0)
		_center = _fitted.get_center()
	_canvas.scale = Vector2.ONE * ZOOMS[_zoom]
	_canvas.position = (size / 2 - _center * ZOOMS[_zoom]).round()
	queue_redraw()


func _draw_art() -> void:
	for layer: int in _sheets.size():
		var sheet: Sheet = _sheets[layer]
		for region: Rect2i in sheet.regions if sheet.regions else [sheet.bounds()]:
			_canvas.draw_texture_rect_region(_textures[layer], region, region)
