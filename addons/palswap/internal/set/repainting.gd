@tool
## Copies of images with other colors in them, made by a script and not by a shader.

const Columns := preload("../color/columns.gd")
const Table := preload("table.gd")


## Art with each source color of a table replaced by its row of [param column].
static func swapped(art: Image, table: Table, column: PackedColorArray) -> Image:
	var colors: PackedInt32Array = Columns.packed(column)
	var rows: Dictionary[int, int] = table.source_hash.rows
	var pixels: PackedInt32Array = art.get_data().to_int32_array()
	for place: int in pixels.size():
		var row: int = rows.get(pixels[place] & 0xffffff, -1)
		if row >= 0:
			var alpha: int = roundi((pixels[place] >> 24 & 255) * (colors[row] >> 24 & 255) / 255.0)
			pixels[place] = colors[row] & 0xffffff | alpha << 24
	return Columns.image(pixels, art.get_size())


## Image.set_pixel() would round down.
static func with_pixel(image: Image, at: Vector2i, color: Color) -> Image:
	var copy: Image = image.duplicate()
	var pixel: PackedInt32Array = [color.clamp().to_abgr32()]
	copy.blit_rect(Columns.image(pixel, Vector2i.ONE), Rect2i(0, 0, 1, 1), at)
	return copy
