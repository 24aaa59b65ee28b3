@tool
extends RefCounted
## How much of some art each color covers, where it lies, which colors touch, and which are flat,
## as the library's [code]src/ramps/survey.rs[/code] and [code]figures.rs[/code] count them.
##
## A color is its RGB value. This visits every pixel, so keep it off the main thread.

const Draft := preload("../model/draft.gd")
const Survey := preload("survey.gd")

## In the place of a color, where nothing is visible.
const CLEAR: int = 1 << 24
## A photograph is given up on before it fills the memory.
const MOST_COLORS: int = 65536
## Each column of a sprite is cut into this many bands, from its top to its bottom.
const BANDS: int = 8
## After the bands: the pixels in images of creatures, and in those of standing figures.
const IN_CREATURES: int = BANDS
const IN_UPRIGHT: int = BANDS + 1
const RAGGED: float = 0.2
const UPRIGHT: float = 1.12
const FLAT_BLOCKS: int = 3

var areas: Dictionary[int, int] = {}
## How many pixel edges two colors share, the lesser first.
var contacts: Dictionary[Vector2i, int] = {}
## The most alpha that each color has anywhere.
var alphas: Dictionary[int, int] = {}
var flats: Dictionary[int, bool] = {}

var _places: Dictionary[int, PackedInt64Array] = {}

# These are of the image that is being added.
var _areas: Dictionary[int, int] = {}
var _blocks: Dictionary[int, int] = {}
var _sides: int = 0
var _ends: int = 0
var _corners: int = 0


static func of(images: Array[Image]) -> Survey:
	var survey: Survey = Survey.new()
	for image: Image in images:
		survey.add(image)
	return survey


static func pair(one: int, other: int) -> Vector2i:
	return Vector2i(mini(one, other), maxi(one, other))


## A color as the library orders it, and back.
static func red_first(color: int) -> int:
	return (color & 255) << 16 | color & 0xff00 | color >> 16


## The pixels in this many bands from the top, of what [method places_of] gave.
static func in_top(places: PackedInt64Array, bands: int) -> float:
	var sum: int = 0
	for band: int in bands:
		sum += places[band]
	return sum


func add(image: Image) -> void:
	_areas = {}
	_blocks = {}
	_sides = 0
	_ends = 0
	_corners = 0
	var size: Vector2i = image.get_size()
	var nothing: PackedInt32Array = []
	nothing.resize(size.y + 1)
	var left: PackedInt32Array = nothing
	for x: int in size.x + 1:
		var column: PackedInt32Array = nothing
		if x < size.x:
			column = image.get_region(Rect2i(x, 0, 1, size.y)).get_data().to_int32_array()
			column.append(0)
		_add_column(left, column, x > 0 and x < size.x)
		left = column
		if _areas.size() > MOST_COLORS:
			break

	var is_creature: bool = _corners >= RAGGED * (_sides + _ends)
	for color: int in _areas:
		areas[color] = areas.get(color, 0) + _areas[color]
		_places[color][IN_CREATURES] += _areas[color] * int(is_creature)
		_places[color][IN_UPRIGHT] += _areas[color] * int(is_creature and _sides >= UPRIGHT * _ends)
		if _blocks.get(color, 0) >= FLAT_BLOCKS:
			flats[color] = true


## Every visible color, the commonest first.
func colors() -> PackedInt32Array:
	return by_area(areas.keys())


func by_area(some: PackedInt32Array) -> PackedInt32Array:
	var order: PackedInt64Array = []
	for color: int in some:
		var area: int = areas.get(color, 0)
		order.append(-area << 24 | red_first(color))
	order.sort()
	return Array(order).map(func(key: int) -> int: return red_first(key & Draft.RGB))


## The sum over some colors of their pixels in each band, in creatures, and in standing figures.
func places_of(some: PackedInt32Array) -> PackedInt64Array:
	var sum: PackedInt64Array = _no_places()
	for color: int in some:
		for index: int in sum.size():
			sum[index] += _places[color][index]
	return sum


## As if each key of [param into] were its value.
func merged(into: Dictionary[int, int]) -> Survey:
	var result: Survey = Survey.new()
	var members: Dictionary[int, PackedInt32Array] = {}
	for color: int in areas:
		var flat: int = into.get(color, color)
		result.areas[flat] = result.areas.get(flat, 0) + areas[color]
		members[flat] = members.get(flat, PackedInt32Array()) + PackedInt32Array([color])
	for flat: int in members:
		result._places[flat] = places_of(members[flat])
	for both: Vector2i in contacts:
		var one: int = into.get(both.x, both.x)
		var other: int = into.get(both.y, both.y)
		result._touch(one, other, contacts[both])
	return result


static func _seen(pixel: int) -> int:
	return pixel & Draft.RGB if pixel >> 24 != 0 else CLEAR


static func _no_places() -> PackedInt64Array:
	var places: PackedInt64Array = []
	places.resize(IN_UPRIGHT + 1)
	return places


## Both columns end in a transparent pixel beyond the image. Nothing new happens while neither
## changes, so they are taken in runs.
func _add_column(left: PackedInt32Array, column: PackedInt32Array, both_exist: bool) -> void:
	var height: int = column.size() - 1
	var start: int = 0
	var pixel: int = 0
	var beside: int = 0
	# Where each run of the sprite at hand starts.
	var starts: PackedInt32Array = []
	for y: int in height + 1:
		if column[y] == pixel and left[y] == beside and y < height:
			continue
		var color: int = _seen(pixel)
		var next: int = _seen(column[y])
		var is_clear: bool = color == CLEAR
		var is_clear_beside: bool = beside >> 24 == 0
		if both_exist and y > start:
			_touch(color, _seen(beside), y - start)
		if y > 0 and y < height:
			_touch(color, next, 1)
		if pixel == beside and pixel >> 24 == -1:
			_blocks[color] = _blocks.get(color, 0) + y - start - 1
		_sides += (y - start) * int(is_clear != is_clear_beside)
		_ends += int(is_clear != (next == CLEAR))
		var clear_count: int = int(is_clear) + int(is_clear_beside) + int(next == CLEAR)
		_corners += int(clear_count + int(left[y] >> 24 == 0) == 1)
		if column[y] != pixel and not (is_clear and next == CLEAR):
			starts.append(y)
			if next == CLEAR:
				_add_sprite(column, starts)
				starts.clear()
		start = y
		pixel = column[y]
		beside = left[y]


## Takes in the visible pixels of a column from the first of [param starts] up to the last.
func _add_sprite(column: PackedInt32Array, starts: PackedInt32Array) -> void:
	var length: int = starts[-1] - starts[0]
	var band: int = 0
	for run: int in starts.size() - 1:
		var pixel: int = column[starts[run]]
		var color: int = pixel & Draft.RGB
		var from: int = starts[run] - starts[0]
		var to: int = starts[run + 1] - starts[0]
		if not _places.has(color):
			_places[color] = _no_places()
			alphas[color] = 0
		_areas[color] = _areas.get(color, 0) + to - from
		alphas[color] = maxi(alphas[color], pixel >> 24 & 255)
		while from < to:
			# A pixel is in the band that holds its middle.
			@warning_ignore("integer_division")
			var band_end: int = (2 * length * (band + 1) + BANDS - 1) / (2 * BANDS)
			_places[color][band] += mini(to, band_end) - from
			from = mini(to, band_end)
			band += int(from == band_end)


func _touch(one: int, other: int, edges: int) -> void:
	if one != other:
		var both: Vector2i = pair(one, other)
		contacts[both] = contacts.get(both, 0) + edges
