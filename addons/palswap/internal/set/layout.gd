@tool
## Which way a palette texture runs, going by the colors of its art. The library's
## [code]Layout::of[/code] is the same rule.

## Where the source colors are: in the left column, the top row or the bottom row.
enum Kind { COLUMNS, ROWS, BOTTOM }

const WHITE: int = 0xffffff


## It is in columns unless its top or its bottom row plainly lists more of the art's RGB values.
static func of(image: Image, art: Dictionary) -> Kind:
	var left: Vector2i = _score(image, Kind.COLUMNS, art)
	var top: Vector2i = _score(image, Kind.ROWS, art)
	var bottom: Vector2i = _score(image, Kind.BOTTOM, art)
	var row: Vector2i = bottom if bottom.x > top.x else top
	# The corner is in both lines, so one match says nothing.
	var is_fuller: bool = left.x <= 1 or row.x * left.y >= left.x * row.y
	if row.x > maxi(left.x, 1) and row.x * 2 >= row.y and is_fuller and image.get_height() > 1:
		return Kind.BOTTOM if bottom.x > top.x else Kind.ROWS
	return Kind.COLUMNS


## Whether the art is so plainly that of the left column that there is no need to see more of it.
static func is_plainly_columns(image: Image, art: Dictionary) -> bool:
	var in_rows: int = maxi(_score(image, Kind.ROWS, art).x, _score(image, Kind.BOTTOM, art).x)
	return _score(image, Kind.COLUMNS, art).x > maxi(in_rows, 1)


static func in_columns(image: Image, kind: Kind) -> Image:
	if kind == Kind.COLUMNS:
		return image
	var turned: Image = image.duplicate()
	turned.rotate_90(CLOCKWISE)
	if kind == Kind.ROWS:
		turned.flip_x()
	return turned


## The visible RGB values of an RGBA8 image, as a set.
static func colors_in(image: Image) -> Dictionary[int, bool]:
	var colors: Dictionary[int, bool] = {}
	var last: int = 0
	for pixel: int in image.get_data().to_int32_array():
		if pixel != last and pixel >> 24 != 0:
			colors[pixel & WHITE] = true
		last = pixel
	return colors


## How many of the art's colors a layout's line of source colors has, and how many it could.
static func _score(image: Image, kind: Kind, art: Dictionary) -> Vector2i:
	var line: Rect2i = Rect2i(0, 0, 1, image.get_height())
	if kind != Kind.COLUMNS:
		line = Rect2i(0, 0 if kind == Kind.ROWS else image.get_height() - 1, image.get_width(), 1)
	var listed: Dictionary[int, bool] = colors_in(image.get_region(line))
	var found: Array = listed.keys().filter(func(color: int) -> bool: return art.has(color))
	# Black and white are in a flash palette, and in half of all art, by chance.
	var is_chance: bool = found.size() == found.count(0) + found.count(WHITE)
	var count: int = found.size()
	if is_chance and count * 2 <= art.size():
		count = mini(count, 1)
	return Vector2i(count, mini(art.size(), listed.size()))
