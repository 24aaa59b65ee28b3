@tool
extends RefCounted
## The colors of a crowd's members, in textures. Those who show the same colors share a column.

## It needs [method upload] again.
signal outdated

const Column := preload("../effects/column.gd")
const Drawing := preload("drawing.gd")
const LookSettings := preload("../effects/look_settings.gd")
const Light := preload("../effects/light.gd")
const Member := preload("member.gd")
const Ribbon := preload("ribbon.gd")
const Shelf := preload("shelf.gd")
const SourceHash := preload("../set/source_hash.gd")

## As the light moves, a frame repaints at least this many columns, and enough more that none is
## further behind than this part of a day.
const LEAST_A_FRAME: int = 256
const MOST_LAG: float = 1.0 / 256.0

var _drawing: Drawing
var _column_shelf: Shelf = Shelf.new()
var _columns: Dictionary[int, Column] = {}
## The columns to paint in this frame, and those that the light has left behind, oldest first.
var _new: Dictionary[int, Column] = {}
var _behind: Dictionary[int, Column] = {}
var _cells: Ribbon = Ribbon.new()
var _hash: SourceHash
var _cycle_offsets: PackedFloat64Array = []
var _time: float = 0.0

var _cube_shelf: Shelf = Shelf.new()
var _cubes: ImageTexture3D = ImageTexture3D.new()
var _are_cubes_changed: bool = false
var _is_light_changed: bool = false


func _init(drawing: Drawing) -> void:
	_drawing = drawing


func dress(member: Member) -> void:
	var column: int = -1
	if member.settings != null:
		var colors: PackedColorArray = member.colors()
		column = _column_shelf.take(Column.key_of(member, colors, 0.0))
		if not _columns.has(column):
			_columns[column] = Column.new(member, colors, 0.0)
			_new[column] = _columns[column]
	var cube: int = -1
	if member.light != null:
		if not _cube_shelf.numbers.has(member.light):
			member.light.changed.connect(_on_light_changed)
			_are_cubes_changed = true
		cube = _cube_shelf.take(member.light)
	undress(member)
	member.column = column
	member.cube = cube
	_drawing.color(member.place, maxi(column, 0), maxi(cube, 0), member.flash_color())


func undress(member: Member) -> void:
	if _column_shelf.give_back(member.column):
		for list: Dictionary in [_columns, _new, _behind]:
			list.erase(member.column)
	var light: Light = _cube_shelf.keys[member.cube] if member.cube >= 0 else null
	if _cube_shelf.give_back(member.cube):
		light.changed.disconnect(_on_light_changed)


func upload(cycling: bool, cycle_seconds: float, time_of_day: float) -> void:
	_upload_cubes()
	var settings: LookSettings = _any_settings()
	var rows: int = settings.table.sources.size() if settings != null else 0
	if not _cells.reserve(_column_shelf.keys.size() * 2 * rows):
		push_error("palswap: a crowd has over 8 million colors in all. Split it.")
		rows = 0
	_drawing.material.set_shader_parameter(&"look_size", rows)
	if rows == 0:
		return

	var offsets: PackedFloat64Array = []
	if cycling:
		offsets = settings.cycle_offsets(cycle_seconds)
	if offsets != _cycle_offsets:
		_cycle_offsets = offsets
		_new = _columns.duplicate()
	_catch_up(time_of_day)
	for column: int in _new:
		var colors: PackedColorArray = _new[column].shown(offsets)
		if _new[column].light != null:
			colors = colors + _new[column].by_day(offsets)
		for row: int in colors.size():
			_cells.cells[2 * column * rows + row] = colors[row].to_abgr32()
		_cells.is_changed = true
		_behind.erase(column)
	_new.clear()
	if _cells.upload() or _hash != settings.table.source_hash:
		_hash = settings.table.source_hash
		_hash.bind(_drawing.material.get_rid(), _cells.texture)
		if _hash.is_small():
			_hash.bind_small(_drawing.material.get_rid())
		_drawing.material.set_shader_parameter(&"is_hash_small", _hash.is_small())
	if not (_behind.is_empty() or RenderingServer.frame_post_draw.is_connected(_on_drawn)):
		RenderingServer.frame_post_draw.connect(_on_drawn, CONNECT_ONE_SHOT)


func _any_settings() -> LookSettings:
	for column: int in _columns:
		return _columns[column].settings
	return null


func _catch_up(time_of_day: float) -> void:
	if _is_light_changed:
		_is_light_changed = false
		_behind.merge(_columns)
	var moved: float = absf(wrapf(time_of_day - _time, -0.5, 0.5))
	_time = time_of_day
	var count: int = maxi(LEAST_A_FRAME, ceili(_columns.size() * moved / MOST_LAG))
	for column: int in _behind.keys().slice(0, count):
		_new[column] = _columns[column]


func _upload_cubes() -> void:
	var is_lit: bool = _cube_shelf.numbers.keys().any(
		func(own: Light) -> bool: return own.changes_colors
	)
	if is_lit and _are_cubes_changed:
		_are_cubes_changed = false
		var side: int = Light.SIDE
		var slices: Array[Image] = []
		for depth: int in Light.SLICES:
			slices.append(
				Image.create_empty(side * _cube_shelf.keys.size(), side, false, Image.FORMAT_RGBA8)
			)
			for light: Light in _cube_shelf.numbers:
				var at: Vector2i = Vector2i(side * _cube_shelf.numbers[light], 0)
				slices[depth].blit_rect(light.slices[depth], Rect2i(0, 0, side, side), at)
		Light.fill(_cubes, slices)
	_drawing.use_cubes(_cubes if is_lit else null)


func _on_light_changed() -> void:
	_are_cubes_changed = true
	_is_light_changed = true
	outdated.emit()


func _on_drawn() -> void:
	outdated.emit()
