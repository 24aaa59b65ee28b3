@tool
## Arithmetic on columns of colors, one color for each row of a palette texture.

const RGB: int = 0xffffff


static func mixed(from: PackedColorArray, to: PackedColorArray, weight: float) -> PackedColorArray:
	if weight <= 0.0 or from.size() != to.size():
		return from if weight <= 0.0 else to
	var result: PackedColorArray = from.duplicate()
	for row: int in result.size():
		result[row] = from[row].lerp(to[row], weight)
	return result


## Moves some rows' colors down, wrapping. A fraction of a row mixes two steps.
static func rotated(colors: PackedColorArray, rows: Vector2i, offset: float) -> PackedColorArray:
	var result: PackedColorArray = colors.duplicate()
	var count: int = rows.y - rows.x
	var step: int = floori(offset)
	for place: int in count:
		var now: Color = colors[rows.x + posmod(place - step, count)]
		var next: Color = colors[rows.x + posmod(place - step - 1, count)]
		result[rows.x + place] = now.lerp(next, offset - step)
	return result


## RGBA8 pixels, rounded to the nearest level. Image.set_pixel() would round down.
static func packed(colors: PackedColorArray) -> PackedInt32Array:
	var pixels: PackedInt32Array = []
	pixels.resize(colors.size())
	for row: int in colors.size():
		pixels[row] = colors[row].to_abgr32()
	return pixels


## With each color rounded to the nearest level.
static func rounded(colors: PackedColorArray) -> PackedColorArray:
	var result: PackedColorArray = colors.duplicate()
	for row: int in result.size():
		result[row] = Color.hex(colors[row].to_rgba32())
	return result


static func unpacked(pixel: int) -> Color:
	return Color.from_rgba8(pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255, pixel >> 24 & 255)


## The colors of some RGB values.
static func opaque(values: PackedInt32Array) -> PackedColorArray:
	return Array(values).map(func(value: int) -> Color: return Color(unpacked(value), 1.0))


static func image(pixels: PackedInt32Array, size: Vector2i) -> Image:
	return Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, pixels.to_byte_array())
