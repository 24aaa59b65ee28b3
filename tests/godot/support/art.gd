## Test pictures. The random ones are seeded.

## PNG chunks with their checksums: a sprite's origin, and a text.
const ORIGIN = "00000008677241620000000800000018a1a0bef1"
const LICENSE = "0000000b744558744c6963656e7365004343306ed56316"


static func texture(image: Image) -> ImageTexture:
	return ImageTexture.create_from_image(image)


## A picture from a function of x and y, rounded to bytes.
static func paint(size: Vector2i, color_at: Callable) -> Image:
	var bytes = PackedByteArray()
	bytes.resize(size.x * size.y * 4)
	for y in size.y:
		for x in size.x:
			bytes.encode_u32((y * size.x + x) * 4, color_at.call(x, y).clamp().to_abgr32())
	return Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, bytes)


## A palette texture from lists of colors or hex strings.
static func columns(lists: Array) -> Image:
	return paint(Vector2i(lists.size(), lists[0].size()), func(x, y): return Color(lists[x][y]))


static func strip(colors: Array) -> Image:
	return paint(Vector2i(colors.size(), 1), func(x, _y): return Color(colors[x]))


## Distinct opaque colors.
static func colors(count: int, random_seed: int) -> Array:
	var random = RandomNumberGenerator.new()
	random.seed = random_seed
	var distinct = {}
	while distinct.size() < count:
		distinct[Color.hex(random.randi() | 0xff)] = true
	return distinct.keys()


## Art that uses each color in turn, with the alphas given.
static func using(source_colors: Array, size: Vector2i, alphas = [255, 255, 128, 255, 0]) -> Image:
	return paint(
		size,
		func(x, y):
			var place = y * size.x + x
			var alpha = alphas[(place + place / source_colors.size()) % alphas.size()]
			return Color(Color(source_colors[place % source_colors.size()]), alpha / 255.0)
	)


static func of(resource: Texture2D) -> Image:
	var image = resource.get_image().duplicate()
	image.convert(Image.FORMAT_RGBA8)
	return image


## A PNG with a chunk on each side of its pixels.
static func with_chunks(image: Image) -> PackedByteArray:
	var hex = image.save_png_to_buffer().hex_encode()
	return (hex.left(66) + ORIGIN + hex.substr(66).left(-24) + LICENSE + hex.right(24)).hex_decode()


static func has_chunks(path: String) -> bool:
	var hex = FileAccess.get_file_as_bytes(path).hex_encode()
	return hex.find(ORIGIN) == 66 and hex.left(-24).ends_with(LICENSE)
