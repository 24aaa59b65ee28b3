@tool
extends RefCounted
## The part of one texture that a node shows, and the colors in it.

const Cells := preload("../../internal/set/cells.gd")
const Draft := preload("draft.gd")
const ImageFile := preload("image_file.gd")
const ImportSettings := preload("import_settings.gd")

## With this many, no texture can list even half. Smoothed art may have millions.
const MOST_COLORS: int = 2 * Cells.MAX_SOURCE_COLORS + 1
## Fix Alpha Border repaints pixels with less alpha than this.
const FAINT_ALPHA: int = 20

var texture: Texture2D
var path: String
## Where the node looks. With none, it is everywhere.
var regions: Array[Rect2i]

# These are set by read().
var file: ImageFile
## Transparent outside the regions, and null if the pixels cannot be had.
var image: Image
## Each RGB value, and its first pixel.
var colors: Dictionary[int, Vector2i] = {}
var has_faint_pixels: bool = false

var _stamp: String


func _init(its_texture: Texture2D, its_regions: Array[Rect2i]) -> void:
	texture = its_texture
	path = texture.resource_path
	regions = its_regions
	_stamp = _stamp_now()
	if not ImageFile.can_read(path):
		image = Cells.rgba(texture)


## Slow on a big sheet, and safe on another thread.
func read() -> void:
	file = ImageFile.new(path)
	if file.image != null:
		image = file.image
	if image != null:
		image = masked(image)
		_take_census()


## Whether reading again would give the same.
func is_current(wanted_regions: Array[Rect2i]) -> bool:
	return regions == wanted_regions and path == texture.resource_path and _stamp == _stamp_now()


## A texture with the colors that the file stores. Sending a big image to the graphics card stalls
## the editor, so this is the node's own texture unless importing has changed that.
func exact_texture() -> Texture2D:
	var is_exact: bool = (
		texture is CompressedTexture2D
		and Vector2i(texture.get_size()) == image.get_size()
		and not (file.has_harmful_gamma or file.is_grayscale)
		and ImportSettings.harm(path, image, has_faint_pixels).is_empty()
	)
	return texture if is_exact else ImageTexture.create_from_image(image)


func title() -> String:
	return (
		path.get_file() if texture.resource_path and not texture.is_built_in() else "Built-in art"
	)


## The smallest rectangle around all that the node shows.
func bounds() -> Rect2i:
	if regions.is_empty():
		return Rect2i(Vector2i.ZERO, image.get_size() if image != null else Vector2i.ZERO)
	return regions.reduce(func(all: Rect2i, region: Rect2i) -> Rect2i: return all.merge(region))


## A picture of this sheet's size, with only the regions left.
func masked(picture: Image) -> Image:
	if regions.is_empty():
		return picture
	var size: Vector2i = picture.get_size()
	var shown: Image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for region: Rect2i in regions:
		shown.blit_rect(picture, region, region.position)
	return shown


## A pixel's RGB value, or -1 where there is nothing to see.
func color_at(place: Vector2i) -> int:
	if image == null or not Rect2i(Vector2i.ZERO, image.get_size()).has_point(place):
		return -1
	var color: Color = image.get_pixelv(place)
	return color.to_abgr32() & Draft.RGB if color.a > 0.0 else -1


func _take_census() -> void:
	var last: int = 0
	for y: int in image.get_height():
		var line: Image = image.get_region(Rect2i(0, y, image.get_width(), 1))
		var pixels: PackedInt32Array = line.get_data().to_int32_array()
		for pixel: int in pixels:
			if pixel == last:
				continue
			last = pixel
			var alpha: int = pixel >> 24 & 255
			if alpha > 0:
				has_faint_pixels = has_faint_pixels or alpha < FAINT_ALPHA
				if not colors.has(pixel & Draft.RGB):
					colors[pixel & Draft.RGB] = Vector2i(pixels.find(pixel), y)
		if colors.size() >= MOST_COLORS:
			return


## A modification time counts whole seconds, and so can miss a change.
func _stamp_now() -> String:
	return FileAccess.get_md5(path) if FileAccess.file_exists(path) else ""
