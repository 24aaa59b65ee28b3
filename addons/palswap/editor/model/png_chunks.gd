@tool
## Edits to a PNG file that leave its pixels alone.

const SIGNATURE_SIZE: int = 8
## A chunk's length, type and checksum.
const OVERHEAD: int = 12
const LOWER_CASE: int = 0x20


static func without_gamma(png: PackedByteArray) -> PackedByteArray:
	var start: int = SIGNATURE_SIZE
	for chunk: PackedByteArray in _chunks(png):
		if _type_of(chunk) == "gAMA":
			return png.slice(0, start) + png.slice(start + chunk.size())
		start += chunk.size()
	return png


## An image as a PNG, with the chunks of a [param former] file that hold for any pixels. Engines
## keep origins and frame sizes there, and artists their licenses.
static func encode(image: Image, former: PackedByteArray) -> PackedByteArray:
	var sides: Array[PackedByteArray] = [PackedByteArray(), PackedByteArray()]
	var side: int = 0
	for chunk: PackedByteArray in _chunks(former):
		side = 1 if _type_of(chunk) == "IDAT" else side
		# The case of the first and last letters marks a chunk as optional, and as safe to copy.
		if chunk[4] & chunk[7] & LOWER_CASE != 0:
			sides[side] += chunk
	var png: PackedByteArray = image.save_png_to_buffer()
	var header_end: int = SIGNATURE_SIZE + _chunks(png)[0].size()
	var pixels: PackedByteArray = png.slice(header_end, -OVERHEAD)
	return png.slice(0, header_end) + sides[0] + pixels + sides[1] + png.slice(-OVERHEAD)


## Those that are whole, up to the end mark.
static func _chunks(png: PackedByteArray) -> Array[PackedByteArray]:
	var chunks: Array[PackedByteArray] = []
	var start: int = SIGNATURE_SIZE
	while start + OVERHEAD <= png.size():
		var end: int = start + OVERHEAD + png.slice(start, start + 4).hex_encode().hex_to_int()
		if end > png.size() or _type_of(png.slice(start, start + OVERHEAD)) == "IEND":
			break
		chunks.append(png.slice(start, end))
		start = end
	return chunks


static func _type_of(chunk: PackedByteArray) -> String:
	return chunk.slice(4, 8).get_string_from_ascii()
