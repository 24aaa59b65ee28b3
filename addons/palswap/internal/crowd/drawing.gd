@tool
extends RefCounted
## Draws a crowd's members, each of which has a place here.
##
## Unsorted, they are one MultiMesh. Godot sorts only canvas items, so in a sorted crowd each is an
## item in the RenderingServer, all with one material so that they are batched. Either way the
## shader is told only the place, and reads the rest from a texture.

const Ribbon := preload("ribbon.gd")
const Sheet := preload("sheet.gd")

const NEAREST: RenderingServer.CanvasItemTextureFilter = (
	RenderingServer.CANVAS_ITEM_TEXTURE_FILTER_NEAREST
)
const SHADER: Shader = preload("../shaders/crowd.gdshader")
const SHADER_IN_LIGHT: Shader = preload("../shaders/crowd_in_light.gdshader")
# Where a place's values are in the buffer of a 2D MultiMesh.
const STRIDE: int = 16
const SCALE_X: int = 0
const POSITION_X: int = 3
const SCALE_Y: int = 5
const POSITION_Y: int = 7
const TINT: int = 8
# Where they are in its record, which crowd.gdshaderinc reads.
const RECORD: int = 5
const COLUMN: int = 0
const CUBE: int = 1
const FLASH: int = 2
const ANIMATION: int = 3
const LEAD: int = 4

var material: ShaderMaterial = ShaderMaterial.new()
## The clock of all animations.
var tick: int = 0:
	set(value):
		if value != tick:
			tick = value
			material.set_shader_parameter(&"tick", tick)

var _parent: RID
var _is_sorted: bool = false
## The crowd's, which its items do not inherit.
var _self_modulate: Color = Color.WHITE
var _buffer: PackedFloat32Array = []
var _is_buffer_changed: bool = false
var _records: Ribbon = Ribbon.new()
## The places in use, as a set, in the order that they were given out.
var _places: Dictionary[int, bool] = {}
var _free_places: Array[int] = []
var _multimesh: MultiMesh = MultiMesh.new()
## One for each place, while sorted.
var _items: Array[RID] = []
var _sheet: Sheet
var _rect: Rect2
## What the items and the mesh were made for.
var _settings: Array = []


func _init(parent: RID) -> void:
	_parent = parent
	material.shader = SHADER
	_multimesh.use_colors = true
	_multimesh.use_custom_data = true


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for item: RID in _items:
			RenderingServer.free_rid(item)


## Returns the new place.
func add(at: Vector2) -> int:
	var place: int = _places.size() if _free_places.is_empty() else _free_places.pop_back()
	if place * STRIDE == _buffer.size():
		_buffer.append_array([1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, place & 1023, place >> 10, 0, 0])
		_records.reserve((place + 1) * RECORD)
	else:
		_buffer[place * STRIDE + SCALE_X] = 1.0
		_buffer[place * STRIDE + SCALE_Y] = 1.0
		tint(place, Color.WHITE)
	_places[place] = true
	animate(place, 0, 0)
	move([place], [at])
	return place


func remove(place: int) -> void:
	_places.erase(place)
	_free_places.append(place)
	_buffer[place * STRIDE + SCALE_Y] = 0.0
	tint(place, Color.TRANSPARENT)


func clear() -> void:
	_places.clear()
	_free_places.clear()
	_buffer.clear()
	_free_items()


func position_of(place: int) -> Vector2:
	return Vector2(_buffer[place * STRIDE + POSITION_X], _buffer[place * STRIDE + POSITION_Y])


func move(places: PackedInt32Array, positions: PackedVector2Array) -> void:
	var item_count: int = _items.size()
	for index: int in places.size():
		var place: int = places[index]
		var at: Vector2 = positions[index]
		var start: int = place * STRIDE
		_buffer[start + POSITION_X] = at.x
		_buffer[start + POSITION_Y] = at.y
		if place < item_count:
			var moved: Transform2D = Transform2D(Vector2(_buffer[start], 0.0), Vector2.DOWN, at)
			RenderingServer.canvas_item_set_transform(_items[place], moved)
	_is_buffer_changed = true


func move_all(positions: PackedVector2Array) -> void:
	move(_places.keys(), positions)


func flip(place: int, flip_h: bool) -> void:
	_buffer[place * STRIDE + SCALE_X] = -1.0 if flip_h else 1.0
	move([place], [position_of(place)])


func tint(place: int, its_tint: Color) -> void:
	for channel: int in 4:
		_buffer[place * STRIDE + TINT + channel] = its_tint[channel]
	_is_buffer_changed = true
	if place < _items.size():
		_draw_item(place)


## [param lead] is how many ticks ahead of the clock it is.
func animate(place: int, animation: int, lead: int) -> void:
	_records.cells[place * RECORD + ANIMATION] = animation
	_records.cells[place * RECORD + LEAD] = lead
	_records.is_changed = true


## Starts an animation, unless that is already under way.
func play(place: int, animation: int, sheet: Sheet) -> void:
	var ticks: int = tick + _records.cells[place * RECORD + LEAD]
	if animation != _records.cells[place * RECORD + ANIMATION] or sheet.is_over(animation, ticks):
		animate(place, animation, -tick)


func color(place: int, column: int, cube: int, flash: Color) -> void:
	_records.cells[place * RECORD + COLUMN] = column
	_records.cells[place * RECORD + CUBE] = cube
	_records.cells[place * RECORD + FLASH] = flash.clamp().to_abgr32()
	_records.is_changed = true


## Null where there is no daylight.
func use_cubes(cubes: Texture3D) -> void:
	var shader: Shader = SHADER if cubes == null else SHADER_IN_LIGHT
	if material.shader != shader:
		material.shader = shader
	material.set_shader_parameter(&"_palette_grade", cubes)
	if cubes != null:
		var count: float = float(cubes.get_width()) / cubes.get_height()
		material.set_shader_parameter(&"_palette_cube_count", count)


## Whether it has changed in a way that Godot does not redraw it for.
func is_behind(crowd: CanvasItem) -> bool:
	return crowd.y_sort_enabled != _is_sorted or crowd.self_modulate != _self_modulate


## Call it while the crowd draws. [param sheet] may be null.
func draw(crowd: CanvasItem, sheet: Sheet, offset: Vector2) -> void:
	var settings: Array = [
		sheet, offset, crowd.y_sort_enabled, crowd.light_mask, crowd.visibility_layer
	]
	if settings != _settings:
		_settings = settings
		_is_sorted = crowd.y_sort_enabled
		_free_items()
		_use_sheet(sheet, offset)
	if crowd.self_modulate != _self_modulate:
		_self_modulate = crowd.self_modulate
		for item: RID in _items:
			RenderingServer.canvas_item_set_self_modulate(item, _self_modulate)
	if sheet == null or _places.is_empty():
		return
	if _records.upload():
		material.set_shader_parameter(&"records", _records.texture)
	# Set on the server and not on the node, so that it is never saved into a scene.
	RenderingServer.canvas_item_set_material(_parent, material.get_rid())
	RenderingServer.canvas_item_set_use_parent_material(_parent, false)
	RenderingServer.canvas_item_set_default_texture_filter(_parent, NEAREST)
	var count: int = _places.size() + _free_places.size()
	if _is_sorted:
		for place: int in range(_items.size(), count):
			_add_item(crowd, place)
		return
	if _is_buffer_changed or _multimesh.instance_count != count:
		_is_buffer_changed = false
		if _multimesh.instance_count != count:
			_multimesh.instance_count = count
		_multimesh.buffer = _buffer
	crowd.draw_multimesh(_multimesh, sheet.texture)


func _use_sheet(sheet: Sheet, offset: Vector2) -> void:
	_sheet = sheet
	if sheet == null:
		return
	material.set_shader_parameter(&"grid", sheet.grid)
	material.set_shader_parameter(&"animation_count", sheet.names.size())
	material.set_shader_parameter(&"timeline", sheet.timeline.texture)
	var size: Vector2 = sheet.texture.get_size() / Vector2(sheet.grid)
	_rect = Rect2(offset - (size / 2.0).floor(), size)
	var corners: PackedVector2Array = [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = Transform2D(0.0, size, 0.0, _rect.position) * corners
	arrays[Mesh.ARRAY_TEX_UV] = corners
	var quad: ArrayMesh = ArrayMesh.new()
	quad.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLE_STRIP, arrays)
	_multimesh.mesh = quad


func _add_item(crowd: CanvasItem, place: int) -> void:
	var item: RID = RenderingServer.canvas_item_create()
	RenderingServer.canvas_item_set_parent(item, _parent)
	RenderingServer.canvas_item_set_use_parent_material(item, true)
	RenderingServer.canvas_item_set_default_texture_filter(item, NEAREST)
	RenderingServer.canvas_item_set_draw_index(item, place)
	RenderingServer.canvas_item_set_self_modulate(item, _self_modulate)
	RenderingServer.canvas_item_set_light_mask(item, crowd.light_mask)
	RenderingServer.canvas_item_set_visibility_layer(item, crowd.visibility_layer)
	# The server would otherwise glide it in from the origin.
	RenderingServer.canvas_item_set_interpolated(item, false)
	_items.append(item)
	move([place], [position_of(place)])
	_draw_item(place)


## An item has no custom data, so its place is told by how far outside the texture its region is.
func _draw_item(place: int) -> void:
	var size: Vector2 = _sheet.texture.get_size()
	var region: Rect2 = Rect2(Vector2(place & 1023, place >> 10) * 2.0 * size, size)
	var at: int = place * STRIDE + TINT
	var its_tint: Color = Color(_buffer[at], _buffer[at + 1], _buffer[at + 2], _buffer[at + 3])
	RenderingServer.canvas_item_clear(_items[place])
	if its_tint.a > 0.0:
		RenderingServer.canvas_item_add_texture_rect_region(
			_items[place], _rect, _sheet.texture.get_rid(), region, its_tint, false, false
		)


func _free_items() -> void:
	for item: RID in _items:
		RenderingServer.free_rid(item)
	_items.clear()
