@tool
extends RefCounted
## The palette that comes closest to turning a sheet into a recolored copy, as in `palswap learn`.

const Columns := preload("../../internal/color/columns.gd")
const Draft := preload("draft.gd")

## A copy that pairs up more colors than this is another picture, and not worth the memory.
const MOST_PAIRS: int = 65536

## Why nothing can be learned, or an empty string.
var refusal: String = ""
## Each RGB value of the base, and its commonest replacement: the first met, on a tie.
var pairs: Dictionary[int, int] = {}
## How many pixels of the swapped base will differ from the copy.
var wrong_pixels: int = 0
## What the palette cannot reproduce, in reading order.
var mismatches: PackedStringArray = []

## By a pixel of the base and the copy's pixel in its place, packed together.
var _counts: Dictionary[int, int] = {}
var _first_places: Dictionary[int, int] = {}


func _init(base: Image, copy: Image) -> void:
	if base.get_size() != copy.get_size():
		refusal = (
			"The copy is %d×%d and the sheet is %d×%d. A palette cannot change the size."
			% [copy.get_width(), copy.get_height(), base.get_width(), base.get_height()]
		)
	elif not _count(base.get_data().to_int32_array(), copy.get_data().to_int32_array()):
		refusal = "The copy is a different picture, or is smoothed. Choose a recolored copy."
	else:
		_choose_commonest()
		_find_mismatches(base.get_width())


func _count(base: PackedInt32Array, copy: PackedInt32Array) -> bool:
	var start: int = 0
	for end: int in range(1, base.size() + 1):
		if end < base.size() and base[end] == base[start] and copy[end] == copy[start]:
			continue
		var key: int = _visible(base[start]) << 32 | _visible(copy[start]) & 0xffffffff
		if not _counts.has(key):
			if _counts.size() == MOST_PAIRS:
				return false
			_counts[key] = 0
			_first_places[key] = start
		_counts[key] += end - start
		start = end
	return true


func _choose_commonest() -> void:
	var votes: Dictionary[Vector2i, int] = {}
	for key: int in _counts:
		if key >> 32 != 0:
			var source: int = key >> 32 & Draft.RGB
			pairs.get_or_add(source, source)
			if key & 0xffffffff != 0:
				var pair: Vector2i = Vector2i(source, key & Draft.RGB)
				votes[pair] = votes.get(pair, 0) + _counts[key]
	var most: Dictionary[int, int] = {}
	for pair: Vector2i in votes:
		if votes[pair] > most.get(pair.x, 0):
			most[pair.x] = votes[pair]
			pairs[pair.x] = pair.y


func _find_mismatches(width: int) -> void:
	for key: int in _counts:
		var from: int = key >> 32 & 0xffffffff
		var to: int = key & 0xffffffff
		var swapped: int = 0 if from == 0 else pairs[from & Draft.RGB] | from & ~Draft.RGB
		if swapped != to:
			wrong_pixels += _counts[key]
			@warning_ignore("integer_division")
			var place: Vector2i = Vector2i(_first_places[key] % width, _first_places[key] / width)
			var values: Array = [_hex(from), _hex(to), _hex(swapped), _counts[key], place]
			mismatches.append("%s becomes %s, not %s, in %d px, first at %s" % values)


static func _visible(pixel: int) -> int:
	return pixel if pixel & Draft.OPAQUE != 0 else 0


static func _hex(pixel: int) -> String:
	var color: Color = Columns.unpacked(pixel)
	return "transparent" if pixel == 0 else "#" + color.to_html(color.a < 1.0)
