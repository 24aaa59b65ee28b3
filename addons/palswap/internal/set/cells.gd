@tool
## Reads a palette texture into an RGBA image of one pixel a cell, as the palswap command does.

const MAX_SOURCE_COLORS: int = 1024
const MAX_PALETTES: int = 4095
const IMPORT_LOSSY: int = 1
const COMPRESSED: String = (
	"The texture is VRAM-compressed or lossy, which changes its colors. In the Import dock, set "
	+ "Compress > Mode to Lossless and Detect 3D > Compress To to Disabled."
)
const SEEMS_IN_ROWS: String = (
	"The palette texture seems to be laid out in rows. If so, press Turn into Columns in the "
	+ "Palettes panel, or rotate it clockwise and then flip it horizontally."
)
const TOO_BIG: String = (
	"The palette texture is too big: the limits are %d source colors and %d palettes. "
	+ "Split it in two."
)


## A copy of any texture's pixels, or null.
static func rgba(texture: Texture2D) -> Image:
	var stored: Image = null if texture is ViewportTexture else texture.get_image()
	if stored == null or stored.is_empty():
		return null
	# Without a screen, Godot hands out the texture's own image.
	var image: Image = stored.duplicate()
	if image.is_compressed():
		image.decompress()
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RGBA8)
	return image


## What is wrong with a texture that was read as [param cells], each with its remedy.
static func problems(texture: Texture2D, cells: Image, doubt_layout: bool) -> PackedStringArray:
	var found: PackedStringArray = []
	if is_compressed(texture):
		found.append(COMPRESSED)
	if cells.get_width() < 2:
		found.append(
			"The palette texture has no palette. Add a column to the right of the source colors."
		)
	if not fits(cells):
		found.append(TOO_BIG % [MAX_SOURCE_COLORS, MAX_PALETTES])
	elif _is_still_enlarged(cells):
		found.append(
			"The palette texture has swatches of uneven sizes. Scale it by a whole number."
		)
	elif doubt_layout and _seems_in_rows(cells):
		found.append(SEEMS_IN_ROWS)
	return found


static func warn(texture: Texture2D, found: PackedStringArray) -> void:
	var about: String = texture.resource_path if texture.resource_path else str(texture)
	for problem: String in found:
		push_warning("palswap: %s: %s" % [about, problem])


static func is_compressed(texture: Texture2D) -> bool:
	if texture is AtlasTexture:
		return is_compressed((texture as AtlasTexture).atlas)
	if texture == null:
		return false
	# A lossy import leaves no trace in the image. Exported games have no such settings to read.
	var import: ConfigFile = ConfigFile.new()
	if (
		import.load(texture.resource_path + ".import") == OK
		and import.get_value("params", "compress/mode", 0) == IMPORT_LOSSY
	):
		return true
	var image: Image = texture.get_image()
	if image == null:
		return false
	# OpenGL ES hands back plain pixels, whatever it holds.
	var held: Image.Format = RenderingServer.texture_get_format(texture.get_rid())
	return (
		image.is_compressed() or (held >= Image.FORMAT_DXT1 and held <= Image.FORMAT_ASTC_8x8_HDR)
	)


static func fits(cells: Image) -> bool:
	return cells.get_height() <= MAX_SOURCE_COLORS and cells.get_width() <= MAX_PALETTES + 1


static func column(cells: Image, x: int) -> Image:
	return cells.get_region(Rect2i(x, 0, 1, cells.get_height()))


## One pixel for each swatch. Source colors differ, so repeated rows prove an enlargement. Repeated
## columns do not: a palette may well be a copy of its neighbor.
static func shrunk(image: Image) -> Image:
	var width: int = image.get_width()
	var swatch_height: int = row_step(image)
	if swatch_height == 1:
		return image
	var turned: Image = image.duplicate()
	turned.rotate_90(CLOCKWISE)
	var swatch_width: int = row_step(turned)
	if swatch_width == width:
		if width % swatch_height != 0 or width == swatch_height:
			return image
		swatch_width = swatch_height
	@warning_ignore("integer_division")
	var size: Vector2i = image.get_size() / Vector2i(swatch_width, swatch_height)
	var cells: Image = image.duplicate()
	cells.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
	return cells


## The largest step such that a row differs from the one above it only at its multiples.
static func row_step(image: Image) -> int:
	var pixels: PackedInt32Array = image.get_data().to_int32_array()
	var width: int = image.get_width()
	var step: int = image.get_height()
	for y: int in range(1, image.get_height()):
		var start: int = y * width
		if y % step != 0:
			if _look_different(
				pixels.slice(start - width, start), pixels.slice(start, start + width)
			):
				step = _greatest_common_divisor(step, y)
	return step


## Importing paints the RGB under transparent pixels, so that is ignored.
static func _look_different(row: PackedInt32Array, other: PackedInt32Array) -> bool:
	if row != other:
		for x: int in row.size():
			if row[x] != other[x] and (row[x] | other[x]) >> 24 != 0:
				return true
	return false


static func _greatest_common_divisor(a: int, b: int) -> int:
	return a if b == 0 else _greatest_common_divisor(b, a % b)


## Whether the source column has a twin, and so has each color in it.
static func _is_still_enlarged(cells: Image) -> bool:
	if cells.get_width() < 3 or column(cells, 0).get_data() != column(cells, 1).get_data():
		return false
	var sources: PackedInt32Array = column(cells, 0).get_data().to_int32_array()
	for row: int in sources.size():
		if sources.slice(maxi(row - 1, 0), row + 2).count(sources[row]) < 2:
			return false
	return true


## Without the art this is a guess. Shades run from dark to light along a palette, and a shade is
## about as light in each palette, so brightness should vary down a texture more than across it.
static func _seems_in_rows(cells: Image) -> bool:
	var size: Vector2i = cells.get_size().mini(32)
	if size.x < (4 if size.x > size.y else 5) or size.y < 2:
		return false
	var margin: float = 1.0 if size.y == 2 and size.x >= 6 else 4.0
	var corner: Image = cells.get_region(Rect2i(Vector2i.ZERO, size))
	var across: float = _brightness_variance_in_rows(corner)
	corner.rotate_90(CLOCKWISE)
	return across > margin * _brightness_variance_in_rows(corner)


static func _brightness_variance_in_rows(image: Image) -> float:
	var squares: float = 0.0
	var freedom: int = 0
	for y: int in image.get_height():
		var count: int = 0
		var sum: float = 0.0
		for x: int in image.get_width():
			var cell: Color = image.get_pixel(x, y)
			if cell.a > 0.0:
				count += 1
				sum += cell.get_luminance()
				squares += cell.get_luminance() ** 2
		if count > 0:
			squares -= sum ** 2 / count
			freedom += count - 1
	return squares / maxi(freedom, 1)
