@tool
## The solid color that some art is drawn on. The library's [code]src/image/backdrop.rs[/code] is
## the same rule, and says what each number is for.

const Survey := preload("survey.gd")

const BORDER_FIFTHS: int = 3
const FEWEST_ON_TOP: int = 4


## [method Image.detect_alpha] takes nearly opaque for opaque.
static func is_opaque(image: Image) -> bool:
	for pixel: int in image.get_data().to_int32_array():
		if pixel >> 24 != -1:
			return false
	return true


## For an opaque image. With none, this is [constant Survey.CLEAR].
static func of(image: Image) -> int:
	var size: Vector2i = image.get_size()
	var border: PackedInt32Array = []
	for x: int in [0, size.x - 1]:
		border += edge(image, Rect2i(x, 0, 1, size.y))
	for y: int in [0, size.y - 1]:
		border += edge(image, Rect2i(0, y, size.x, 1))
	border.sort()
	# What is over half of a sorted list is in its middle.
	var color: int = border[border.size() >> 1]
	if border.count(color) * 5 >= BORDER_FIFTHS * border.size():
		var colors: Dictionary[int, bool] = {}
		for pixel: int in image.get_data().to_int32_array():
			colors[pixel] = true
			if colors.size() > FEWEST_ON_TOP:
				return color
	return Survey.CLEAR


static func edge(image: Image, line: Rect2i) -> PackedInt32Array:
	return Array(image.get_region(line).get_data().to_int32_array()).map(Survey.seen)
