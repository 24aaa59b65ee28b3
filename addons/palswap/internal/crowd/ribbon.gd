@tool
extends RefCounted
## Numbers or colors for a shader, end to end in an RGBA8 texture that wraps at 4,096 a line.

const Columns := preload("../color/columns.gd")

const SIDE: int = 4096

var cells: PackedInt32Array = []
var texture: ImageTexture

## Set it after changing a cell.
var is_changed: bool = false


## Returns false if no texture holds so many.
func reserve(count: int) -> bool:
	if count > cells.size() and count <= SIDE * SIDE:
		cells.resize(ceili(float(count) / SIDE) * SIDE)
	return count <= cells.size()


## Returns whether [member texture] is a new one.
func upload() -> bool:
	if not is_changed or cells.is_empty():
		return false
	is_changed = false
	@warning_ignore("integer_division")
	var image: Image = Columns.image(cells, Vector2i(SIDE, cells.size() / SIDE))
	if texture != null and texture.get_height() == image.get_height():
		texture.update(image)
		return false
	texture = ImageTexture.create_from_image(image)
	return true
