@tool
class_name PaletteCrowd
extends Node2D
## Draws thousands of animated characters from one sheet, each in its own look, in one draw call.
##
## Members are numbers and not nodes. They are drawn in the order they were added, centered on their
## positions. Each row of the sheet is an animation. Blends, flashes, cycles and the time of day
## need a [PaletteSwapper]; here there is [member CanvasItem.modulate], and a tint for each member.
## [codeblock]
## var dealer := PaletteDealer.new($PaletteCrowd.palette_set)
## for i in 10000:
##     $PaletteCrowd.add_member(dealer.deal(), Vector2(randf(), randf()) * 2000.0)
## [/codeblock]

const Columns := preload("internal/columns.gd")
const SourceHash := preload("internal/source_hash.gd")

const _SHADER: Shader = preload("internal/palette_crowd.gdshader")
## The looks' texture is at most this many cells wide and high.
const _SIDE: int = 4096
# Where a member's values are in the buffer of a 2D MultiMesh.
const _STRIDE: int = 16
const _POSITION_X: int = 3
const _POSITION_Y: int = 7
const _TINT: int = 8
const _ANIMATION: int = 14
const _FIRST_FRAME: int = 15

## The sprite sheet. It cannot be an [AtlasTexture].
@export var texture: Texture2D:
	set(value):
		texture = value
		_reshape()

## The frames in each animation.
@export_range(1, 256) var hframes: int = 1:
	set(value):
		hframes = maxi(value, 1)
		_reshape()

## The animations in the sheet, one above another.
@export_range(1, 256) var vframes: int = 1:
	set(value):
		vframes = maxi(value, 1)
		_reshape()

## How fast every member's animation plays. It stops while the game is paused.
@export_range(0.0, 60.0, 0.1, "suffix:fps") var frames_per_second: float = 8.0

## The colors and names that the members' looks choose from.
@export var palette_set: PaletteSet:
	set(value):
		if palette_set != null:
			palette_set.changed.disconnect(_on_set_changed)
		palette_set = value
		if palette_set != null:
			palette_set.changed.connect(_on_set_changed)
		_on_set_changed()

var _looks: Array[Dictionary] = []
## The members whose colors in [member _cells] are out of date.
var _stale: Dictionary[int, bool] = {}
var _buffer: PackedFloat32Array = []
var _cells: PackedInt32Array = []
var _cells_texture: ImageTexture
var _hash: SourceHash
var _frames_played: float = 0.0
var _material: ShaderMaterial = ShaderMaterial.new()
var _multimesh: MultiMesh = MultiMesh.new()


func _init() -> void:
	_material.shader = _SHADER
	_multimesh.use_colors = true
	_multimesh.use_custom_data = true


func _process(delta: float) -> void:
	advance(delta)


func _draw() -> void:
	if texture == null or _looks.is_empty():
		return
	_upload_looks()
	if _multimesh.instance_count != _looks.size():
		_multimesh.instance_count = _looks.size()
	_multimesh.buffer = _buffer
	# Set on the server and not on the node, so that it is never saved into a scene.
	RenderingServer.canvas_item_set_material(get_canvas_item(), _material.get_rid())
	draw_multimesh(_multimesh, texture)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if texture == null or texture is AtlasTexture:
		warnings.append("Give this a Texture that is a whole sprite sheet.")
	if material != null or use_parent_material:
		warnings.append("A crowd draws with its own shader. Clear its Material settings.")
	if palette_set == null:
		warnings.append("Give this a Palette Set.")
	else:
		warnings.append_array(palette_set.get_problems())
	return warnings


## Returns the new member's number. They count up from 0.
func add_member(look: Dictionary, at: Vector2) -> int:
	var member: int = _looks.size()
	_looks.append({})
	_buffer.append_array(
		[1, 0, 0, at.x, 0, 1, 0, at.y, 1, 1, 1, 1, member & 1023, member >> 10, 0, 0]
	)
	set_member_look(member, look)
	return member


## How many members there are.
func get_member_count() -> int:
	return _looks.size()


## Removes every member.
func clear() -> void:
	_looks.clear()
	_stale.clear()
	_buffer.clear()
	queue_redraw()


## See [PaletteSet] for what a look may hold.
func set_member_look(member: int, look: Dictionary) -> void:
	if _begin_change(member):
		_looks[member] = look.duplicate()
		_stale[member] = true


## Moves a member, in this node's coordinates.
func set_member_position(member: int, at: Vector2) -> void:
	if _begin_change(member):
		_buffer[member * _STRIDE + _POSITION_X] = at.x
		_buffer[member * _STRIDE + _POSITION_Y] = at.y


## Mirrors a member, to face the other way.
func set_member_flip_h(member: int, flip_h: bool) -> void:
	if _begin_change(member):
		_buffer[member * _STRIDE] = -1.0 if flip_h else 1.0


## Chooses a member's row of the sheet, and how many frames ahead of the crowd it is.
func set_member_animation(member: int, row: int, frame_offset: int = 0) -> void:
	if _begin_change(member):
		_buffer[member * _STRIDE + _ANIMATION] = posmod(row, vframes)
		_buffer[member * _STRIDE + _FIRST_FRAME] = posmod(frame_offset, hframes)


## Tints a member after the swap. A transparent tint hides it.
func set_member_modulate(member: int, tint: Color) -> void:
	if _begin_change(member):
		for channel: int in 4:
			_buffer[member * _STRIDE + _TINT + channel] = tint[channel]


## Moves the animation on by some time. The crowd does this itself each frame; to step it by hand,
## set its [member Node.process_mode] to disabled.
func advance(seconds: float) -> void:
	var before: int = int(_frames_played)
	_frames_played = fposmod(_frames_played + seconds * frames_per_second, hframes)
	if int(_frames_played) != before:
		_material.set_shader_parameter(&"frames_played", int(_frames_played))


func _begin_change(member: int) -> bool:
	if member < 0 or member >= _looks.size():
		push_error("palswap: %s has no member %d. It has %d." % [name, member, _looks.size()])
		return false
	queue_redraw()
	return true


func _on_set_changed() -> void:
	for member: int in _looks.size():
		_stale[member] = true
	queue_redraw()
	update_configuration_warnings()


func _reshape() -> void:
	update_configuration_warnings()
	queue_redraw()
	if texture == null:
		return
	_material.set_shader_parameter(&"frames", Vector2i(hframes, vframes))
	var size: Vector2 = texture.get_size() / Vector2(hframes, vframes)
	var corners: PackedVector2Array = [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = Transform2D(0.0, size, 0.0, -(size / 2.0).floor()) * corners
	arrays[Mesh.ARRAY_TEX_UV] = corners
	var quad: ArrayMesh = ArrayMesh.new()
	quad.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLE_STRIP, arrays)
	_multimesh.mesh = quad


func _upload_looks() -> void:
	if _stale.is_empty():
		return
	var look_size: int = palette_set.get_colors({}).size() if palette_set != null else 0
	var lines: int = ceili(float(_looks.size()) * look_size / _SIDE)
	if lines > _SIDE:
		push_error("palswap: %s has over 16 million colors in all. Split the crowd." % name)
		look_size = 0
	_material.set_shader_parameter(&"look_size", look_size)
	if look_size == 0:
		return

	_cells.resize(lines * _SIDE)
	for member: int in _stale:
		var colors: PackedColorArray = palette_set.get_colors(_looks[member])
		for row: int in look_size:
			_cells[member * look_size + row] = colors[row].to_abgr32()
	_stale.clear()
	_cells_texture = ImageTexture.create_from_image(Columns.image(_cells, Vector2i(_SIDE, lines)))
	_hash = palette_set._table.source_hash
	_hash.bind(_material.get_rid(), _cells_texture)
