@tool
extends RefCounted
## How much of some art each color covers, which colors touch, and which are flat, as the library's
## [code]src/ramps/survey.rs[/code] counts them.
##
## A color is its RGB value. This visits every pixel, so keep it off the main thread.

const Draft := preload("../model/draft.gd")
const Survey := preload("survey.gd")

## In the place of a color, where nothing is visible.
const CLEAR: int = 1 << 24
## A photograph is given up on before it fills the memory.
const MOST_COLORS: int = 65536
const FLAT_BLOCKS: int = 3

var areas: Dictionary[int, int] = {}
## How many pixel edges two colors share, the lesser first.
var contacts: Dictionary[Vector2i, int] = {}
## The most alpha that each color has anywhere.
var alphas: Dictionary[int, int] = {}
var flats: Dictionary[int, bool] = {}

## Those of the image that is being added.
var _blocks: Dictionary[int, int] = {}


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


## A column's pixels, and then a transparent one. Beyond the image all are that.
static func column_of(image: Image, x: int) -> PackedInt32Array:
	var column: PackedInt32Array = []
	if x >= 0 and x < image.get_width():
		column = image.get_region(Rect2i(x, 0, 1, image.get_height())).get_data().to_int32_array()
	column.resize(image.get_height() + 1)
	return column


static func seen(pixel: int) -> int:
	return pixel & Draft.RGB if pixel >> 24 != 0 else CLEAR


func add(image: Image) -> void:
	_blocks = {}
	var left: PackedInt32Array = column_of(image, -1)
	for x: int in image.get_width():
		var column: PackedInt32Array = column_of(image, x)
		_add_column(left, column, x > 0)
		left = column
		if areas.size() > MOST_COLORS:
			break
	for color: int in _blocks:
		if _blocks[color] >= FLAT_BLOCKS:
			flats[color] = true


func contact(one: int, other: int) -> int:
	return contacts.get(pair(one, other), 0)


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


## As if each key of [param into] were its value.
func merged(into: Dictionary[int, int]) -> Survey:
	var result: Survey = Survey.new()
	for color: int in areas:
		var flat: int = into.get(color, color)
		result.areas[flat] = result.areas.get(flat, 0) + areas[color]
	for both: Vector2i in contacts:
		var one: int = into.get(both.x, both.x)
		var other: int = into.get(both.y, both.y)
		result._touch(one, other, contacts[both])
	return result


## Nothing new happens while neither column changes, so they are taken in runs.
func _add_column(left: PackedInt32Array, column: PackedInt32Array, has_left: bool) -> void:
	var height: int = column.size() - 1
	var start: int = 0
	for y: int in range(1, height + 1):
		var pixel: int = column[start]
		if column[y] == pixel and left[y] == left[start] and y < height:
			continue
		var color: int = seen(pixel)
		if has_left:
			_touch(color, seen(left[start]), y - start)
		if y < height:
			_touch(color, seen(column[y]), 1)
		if color != CLEAR:
			areas[color] = areas.get(color, 0) + y - start
			var most: int = alphas.get(color, 0)
			alphas[color] = maxi(most, pixel >> 24 & 255)
		if pixel == left[start] and pixel >> 24 == -1:
			_blocks[color] = _blocks.get(color, 0) + y - start - 1
		start = y


func _touch(one: int, other: int, edges: int) -> void:
	if one != other:
		var both: Vector2i = pair(one, other)
		contacts[both] = contacts.get(both, 0) + edges
