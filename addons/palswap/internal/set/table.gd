@tool
extends RefCounted
## The colors of a palette texture, by column. It never changes, so what it works out is kept.

const Cells := preload("cells.gd")
const SourceHash := preload("source_hash.gd")

const MOST_GAIN: float = 2.0
## A color darker than this may come out of any dimming as it went in.
const NEAR_BLACK: float = 0.125

var cells: Image
var source_hash: SourceHash
## Opaque, except that padding is transparent.
var sources: PackedColorArray

var _palettes: Dictionary[int, PackedColorArray] = {}
var _gains: Dictionary[int, Color] = {}


func _init(image: Image) -> void:
	cells = image
	source_hash = SourceHash.of(Cells.column(cells, 0))
	sources = palette(-1).duplicate()
	for row: int in sources.size():
		sources[row].a = ceilf(sources[row].a)


func palette_count() -> int:
	return cells.get_width() - 1


## The cells as painted. Do not change the result.
func palette(index: int) -> PackedColorArray:
	if not _palettes.has(index):
		var column: PackedColorArray = []
		for row: int in cells.get_height():
			column.append(cells.get_pixel(index + 1, row))
		_palettes[index] = column
	return _palettes[index]


## Paints some rows of [param colors] with a palette, except where it is transparent.
func paint(colors: PackedColorArray, index: int, rows: Vector2i, use_alpha: bool) -> void:
	var column: PackedColorArray = sources if index < 0 else palette(index)
	for row: int in range(rows.x, rows.y):
		if use_alpha:
			colors[row] = column[row]
		elif column[row].a > 0.0:
			colors[row] = Color(column[row], 1.0)


## Shows [param colors] in the light of a palette such as dusk, which was painted for the source
## colors. A source color gets exactly its cell. Any other differs from that cell as it does from
## the source color, dimmed by as much as the palette dims all differences.
func lit(colors: PackedColorArray, index: int) -> PackedColorArray:
	if index < 0:
		return colors
	var column: PackedColorArray = palette(index)
	var gain: Color = _gain(index)
	var result: PackedColorArray = colors.duplicate()
	for row: int in result.size():
		if _is_lit(sources[row], column[row]):
			var color: Color = column[row] + gain * (colors[row] - sources[row])
			result[row] = Color(color.clamp(), colors[row].a)
	return result


## A cell that is left as drawn, such as a lamp's, spares any look too.
static func _is_lit(source: Color, cell: Color) -> bool:
	return cell.a > 0.0 and (Color(cell, 1.0) != source or source.v < NEAR_BLACK)


## For each channel, the slope of the line that best fits the palette against the source colors.
func _gain(index: int) -> Color:
	if _gains.has(index):
		return _gains[index]
	var column: PackedColorArray = palette(index)
	var gain: Color = Color.WHITE
	for channel: int in 3:
		var count: int = 0
		var sum: Vector2 = Vector2.ZERO
		var products: Vector2 = Vector2.ZERO
		for row: int in column.size():
			if _is_lit(sources[row], column[row]) and sources[row].a > 0.0:
				var source: float = sources[row][channel]
				var cell: float = column[row][channel]
				var point: Vector2 = Vector2(source, cell)
				count += 1
				sum += point
				products += point * point.x
		var spread: Vector2 = products - sum * sum.x / maxi(count, 1)
		if spread.x > 0.001:
			gain[channel] = clampf(spread.y / spread.x, 0.0, MOST_GAIN)
		elif sum.x > 0.0:
			# Sources that are all alike give no slope, so the line is drawn through black.
			gain[channel] = minf(sum.y / sum.x, MOST_GAIN)
	_gains[index] = gain
	return gain
