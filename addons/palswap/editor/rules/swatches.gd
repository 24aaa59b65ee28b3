@tool
## The colors of an image that is a line or a grid of swatches, repeats kept. The library's
## [code]src/image/swatches.rs[/code] is the same rule.

const Cells := preload("../../internal/set/cells.gd")
const Layout := preload("../../internal/set/layout.gd")

const FEWEST_CELLS: int = 8
const BAND_ROWS: int = 2
## A larger grid of mostly different colors is likelier painted art than a palette.
const MOST_CELLS: int = 256


## RGBA8 pixels, row by row. There are none if the image is no palette.
static func of(image: Image) -> PackedInt32Array:
	var turned: Image = Layout.in_columns(image, Layout.Kind.ROWS)
	var is_wide: bool = image.get_width() >= image.get_height()
	for strip: Image in [image, turned] if is_wide else [turned, image]:
		if _is_row(strip):
			return _of_row(strip)
	return _of_grid(image, Vector2i(Cells.row_step(turned), Cells.row_step(image)))


static func _of_row(strip: Image) -> PackedInt32Array:
	var line: PackedInt32Array = _line_of(strip, 0)
	var starts: Array = [0]
	var step: int = line.size()
	for x: int in range(1, line.size()):
		if line[x] != line[x - 1]:
			starts.append(x)
			step = Cells._greatest_common_divisor(step, x)
	step = strip.get_height() if step % strip.get_height() == 0 else step
	# Scaled by a fraction, a repeat cannot be told from a wider swatch.
	if step > 1 or strip.get_height() == 1:
		starts = range(0, line.size(), step)
	return starts.map(func(x: int) -> int: return line[x])


## Unlike art, a grid has most of its colors only once.
static func _of_grid(image: Image, swatch: Vector2i) -> PackedInt32Array:
	# Swatches that are a whole number of squares are repeats.
	var side: int = mini(swatch.x, swatch.y)
	if maxi(swatch.x, swatch.y) % side == 0:
		swatch = Vector2i(side, side)
	@warning_ignore("integer_division")
	var size: Vector2i = image.get_size() / swatch
	var cells: PackedInt32Array = []
	if size.x * size.y < FEWEST_CELLS or size.x * size.y > MOST_CELLS:
		return cells
	var distinct: Dictionary[int, bool] = {}
	for y: int in size.y:
		var line: PackedInt32Array = _line_of(image, y * swatch.y)
		for x: int in size.x:
			cells.append(line[x * swatch.x])
			distinct[cells[-1]] = true
	var unpadded: int = cells.size()
	while unpadded > 0 and cells[unpadded - 1] == cells[-1]:
		unpadded -= 1
	var is_band: bool = size.y <= BAND_ROWS and size.x >= FEWEST_CELLS
	var is_varied: bool = distinct.size() >= FEWEST_CELLS and distinct.size() * 2 > unpadded
	return cells if is_band or is_varied else PackedInt32Array()


static func _is_row(image: Image) -> bool:
	var top: PackedInt32Array = _line_of(image, 0)
	return range(image.get_height()).all(func(y: int) -> bool: return _line_of(image, y) == top)


## No one can see the RGB under alpha 0.
static func _line_of(image: Image, y: int) -> PackedInt32Array:
	var line: Image = image.get_region(Rect2i(0, y, image.get_width(), 1))
	var pixels: Array = line.get_data().to_int32_array()
	return pixels.map(func(pixel: int) -> int: return pixel if pixel >> 24 != 0 else 0)
