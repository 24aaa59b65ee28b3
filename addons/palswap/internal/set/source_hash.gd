@tool
extends RefCounted
## A perfect hash of a column of source colors, as hash.gdshaderinc reads it.
##
## The table is RGBA8, as some phones and browsers halve the precision of a float texture. A slot
## holds red, green, and the row plus one in two bytes. Blue has no room there, and needs none: the
## hash multiplies 24 bits by an odd number, so two colors that differ only in blue differ in its
## top byte, and never share a slot.

const Columns := preload("../color/columns.gd")
const SourceHash := preload("source_hash.gd")

const SLOTS_A_LINE: int = 256
## As many as look.gdshaderinc has room for. One line of slots seldom holds more.
const MOST_SMALL_ROWS: int = 48
## Multipliers to try before the table is doubled.
const TRIES_A_SIZE: int = 256
## 2²⁴ over the golden ratio, in the top 24 of 32 bits. Its odd multiples mix well.
const GOLDEN: int = 0x9e377900

## By source column. An entry leaves when its last user does.
static var _shared: Dictionary[PackedByteArray, WeakRef] = {}

## The rows that can match, by packed RGB: no padding, and only the first of a repeated color.
var rows: Dictionary[int, int] = {}

var _sources: PackedByteArray
var _slots: ImageTexture
var _multiplier: int = GOLDEN
var _shift: int
## What small_hash.gdshaderinc reads, if there are few enough rows.
var _small_slots: PackedInt32Array = []
var _single_pixel: ImageTexture = ImageTexture.create_from_image(
	Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
)


static func of(source_column: Image) -> SourceHash:
	var sources: PackedByteArray = source_column.get_data()
	if _shared.has(sources):
		return _shared[sources].get_ref()
	var built: SourceHash = SourceHash.new(sources)
	_shared[sources] = weakref(built)
	return built


func _init(sources: PackedByteArray) -> void:
	_sources = sources
	var cells: PackedInt32Array = sources.to_int32_array()
	for row: int in cells.size():
		if cells[row] >> 24 != 0:
			rows.get_or_add(cells[row] & 0xffffff, row)

	# With n²/8 slots, about one multiplier in 55 gives no collision.
	_shift = 24
	while 8 << (32 - _shift) < rows.size() ** 2:
		_shift -= 1
	var tries: int = 0
	while _has_collision():
		_multiplier = (_multiplier + 2 * GOLDEN) & 0xffffffff
		tries += 1
		if tries % TRIES_A_SIZE == 0:
			_shift -= 1

	var size: Vector2i = Vector2i(SLOTS_A_LINE, 1 << (24 - _shift))
	var slots: PackedInt32Array = []
	slots.resize(size.x * size.y)
	for key: int in rows:
		slots[_slot(key)] = key & 0xffff | (rows[key] + 1) << 16
	_slots = ImageTexture.create_from_image(Columns.image(slots, size))
	if size.y == 1 and cells.size() <= MOST_SMALL_ROWS:
		_small_slots.resize(SLOTS_A_LINE)
		for key: int in rows:
			_small_slots[_slot(key)] = key | (rows[key] + 1) << 24


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_sources)


## [param cells] is a palette texture with these source colors.
func bind(material: RID, cells: Texture2D) -> void:
	RenderingServer.material_set_param(material, &"_palette_cells", cells.get_rid())
	RenderingServer.material_set_param(material, &"_palette_size", Vector2i(cells.get_size()))
	RenderingServer.material_set_param(material, &"_palette_slots", _slots.get_rid())
	RenderingServer.material_set_param(material, &"_palette_multiplier", _multiplier)
	RenderingServer.material_set_param(material, &"_palette_shift", _shift)


## Tells palette_hashed.gdshaderinc to use what was bound, and not to scan its palette_texture.
func put_in_force(material: RID) -> void:
	RenderingServer.material_set_param(material, &"palette_texture", _single_pixel.get_rid())


func is_small() -> bool:
	return not _small_slots.is_empty()


func bind_small(material: RID) -> void:
	RenderingServer.material_set_param(material, &"_palette_small_hash", _small_slots)
	RenderingServer.material_set_param(material, &"_palette_multiplier", _multiplier)


func _has_collision() -> bool:
	var taken: Dictionary[int, bool] = {}
	for key: int in rows:
		var slot: int = _slot(key)
		if taken.has(slot):
			return true
		taken[slot] = true
	return false


func _slot(key: int) -> int:
	return ((key * _multiplier) & 0xffffffff) >> _shift
