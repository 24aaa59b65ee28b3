@tool
extends RefCounted
## A perfect hash of a column of source colors, as palette_hashed.gdshaderinc reads it.

const SourceHash := preload("source_hash.gd")

const SLOTS_A_LINE: int = 256
## Multipliers to try before the table is doubled.
const TRIES_A_SIZE: int = 256
## 2³² over the golden ratio. Its odd multiples make well-mixed multipliers.
const GOLDEN: int = 0x9e3779b9

## By source column. An entry leaves when its last user does.
static var _shared: Dictionary[PackedByteArray, WeakRef] = {}

var slots: ImageTexture
var multiplier: int = GOLDEN
var shift: int

var _sources: PackedByteArray


static func of(source_column: Image) -> SourceHash:
	var sources: PackedByteArray = source_column.get_data()
	if _shared.has(sources):
		return _shared[sources].get_ref()
	var built: SourceHash = SourceHash.new(sources)
	_shared[sources] = weakref(built)
	return built


func _init(sources: PackedByteArray) -> void:
	_sources = sources
	var rows: Dictionary[int, int] = _rows_by_key()
	# With n²/8 slots, about one multiplier in 55 gives no collision.
	shift = 24
	while 8 << (32 - shift) < rows.size() ** 2:
		shift -= 1
	var tries: int = 0
	while _has_collision(rows):
		multiplier = (multiplier + 2 * GOLDEN) & 0xffffffff
		tries += 1
		if tries % TRIES_A_SIZE == 0:
			shift -= 1

	# A float holds 24 bits exactly. No color packs to -1, so that marks an empty slot.
	var lines: int = 1 << (24 - shift)
	var image: Image = Image.create_empty(SLOTS_A_LINE, lines, false, Image.FORMAT_RGF)
	image.fill(Color(-1.0, -1.0, 0.0))
	for key: int in rows:
		var slot: int = _slot(key)
		image.set_pixel(slot % SLOTS_A_LINE, slot >> 8, Color(key, rows[key], 0.0))
	slots = ImageTexture.create_from_image(image)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_sources)


## The rows that can match: no padding, and only the first of a repeated color.
func _rows_by_key() -> Dictionary[int, int]:
	var rows: Dictionary[int, int] = {}
	var cells: PackedInt32Array = _sources.to_int32_array()
	for row: int in cells.size():
		if cells[row] >> 24 != 0:
			rows.get_or_add(cells[row] & 0xffffff, row)
	return rows


func _has_collision(rows: Dictionary[int, int]) -> bool:
	var taken: Dictionary[int, bool] = {}
	for key: int in rows:
		var slot: int = _slot(key)
		if taken.has(slot):
			return true
		taken[slot] = true
	return false


func _slot(key: int) -> int:
	return ((key * multiplier) & 0xffffffff) >> shift
