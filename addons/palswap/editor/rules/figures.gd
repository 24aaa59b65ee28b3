@tool
extends RefCounted
## Where in its sprites each color lies, and what shape those have. The library's
## [code]src/ramps/figures.rs[/code] is the same rule, and says what each number is for.

## What a color's whereabouts hold, after a number for each band.
enum { IN_CREATURES = 8, IN_FIGURES, IN_STANDING, IN_BACKDROPS, AROUND, NUMBERS }

const Backdrop := preload("backdrop.gd")
const Survey := preload("survey.gd")

const BANDS: int = IN_CREATURES
const HEAD_BANDS: int = 3
const CREATURE: Array[float] = [0.15, 0.0]
const FIGURE: Array[float] = [0.15, 0.74]
const STANDING: Array[float] = [0.2, 0.9]
const SHOULDERS: float = 0.4

var _places: Dictionary[int, PackedInt64Array] = {}

# These are of the image that is being added.
var _backdrop: int
var _bands: int
var _has_silhouette: bool
var _areas: Dictionary[int, int]
var _sides: int
var _ends: int
var _corners: int


static func nowhere() -> PackedInt64Array:
	var place: PackedInt64Array = []
	place.resize(NUMBERS)
	return place


static func add_to(sum: PackedInt64Array, more: PackedInt64Array) -> void:
	for index: int in NUMBERS:
		sum[index] += more[index]


## How much some colors have of the bands of the whole art, each of which counts by its weight.
static func share(own: PackedInt64Array, all: PackedInt64Array, weights: Array[float]) -> float:
	var part: float = 0.0
	var whole: float = 0.0
	for band: int in BANDS:
		part += own[band] * weights[band]
		whole += all[band] * weights[band]
	return part / maxf(whole, 1.0)


## In sprite heights, how far some pixels lie from others, and how far above them.
static func offset(own: PackedInt64Array, other: PackedInt64Array) -> Array[float]:
	var ours: float = 0.0
	var theirs: float = 0.0
	for band: int in BANDS:
		ours += own[band]
		theirs += other[band]
	var lead: float = 0.0
	var apart: float = 0.0
	var above: float = 0.0
	for band: int in BANDS:
		lead += own[band] / maxf(ours, 1.0) - other[band] / maxf(theirs, 1.0)
		apart += absf(lead)
		above += lead
	return [apart / BANDS, above / BANDS]


func add(image: Image) -> void:
	var size: Vector2i = image.get_size()
	var is_opaque: bool = Backdrop.is_opaque(image)
	_backdrop = Backdrop.of(image) if is_opaque else Survey.CLEAR
	_has_silhouette = not is_opaque or _backdrop != Survey.CLEAR
	var shoulders: int = (
		size.x - Backdrop.edge(image, Rect2i(0, size.y - 1, size.x, 1)).count(_backdrop)
	)
	var is_portrait: bool = is_opaque and shoulders >= SHOULDERS * size.x
	_bands = HEAD_BANDS if is_portrait else BANDS
	_areas = {}
	_sides = 0
	_ends = 0
	_corners = 0
	var left: PackedInt32Array = Survey.column_of(image, -1)
	for x: int in size.x + 1:
		var column: PackedInt32Array = Survey.column_of(image, x)
		_add_column(left, column)
		left = column

	var hidden: int = size.x * size.y
	for color: int in _areas:
		hidden -= _areas[color]
		of(color)[IN_CREATURES] += _areas[color] * int(is_portrait or _is(CREATURE))
		of(color)[IN_FIGURES] += _areas[color] * int(is_portrait or _is(FIGURE))
		of(color)[IN_STANDING] += _areas[color] * int(_is(STANDING))
	if _backdrop != Survey.CLEAR:
		of(_backdrop)[IN_BACKDROPS] += hidden


func of(color: int) -> PackedInt64Array:
	if not _places.has(color):
		_places[color] = nowhere()
	return _places[color]


## Counts each key of [param into] as its value from now on.
func merge(into: Dictionary[int, int]) -> void:
	for color: int in into:
		if into[color] != color:
			add_to(of(into[color]), of(color))
			_places.erase(color)


func _is(least: Array[float]) -> bool:
	return _corners >= least[0] * (_sides + _ends) and _sides >= least[1] * _ends


func _shown(pixel: int) -> int:
	return Survey.CLEAR if Survey.seen(pixel) == _backdrop else Survey.seen(pixel)


## Nothing new happens while neither column changes, so they are taken in runs.
func _add_column(left: PackedInt32Array, column: PackedInt32Array) -> void:
	var start: int = 0
	var pixel: int = 0
	var beside: int = 0
	# Where each run of the sprite at hand starts.
	var starts: PackedInt32Array = []
	for y: int in column.size():
		if column[y] == pixel and left[y] == beside:
			continue
		var color: int = _shown(pixel)
		var next: int = _shown(column[y])
		_sides += _add_edges(color, _shown(beside), y - start)
		_ends += _add_edges(color, next, 1)
		_corners += int([color, next, _shown(beside), _shown(left[y])].count(Survey.CLEAR) == 1)
		if next != color:
			starts.append(y)
			if next == Survey.CLEAR:
				_add_sprite(column, starts)
				starts.clear()
		start = y
		pixel = column[y]
		beside = left[y]


## Returns how many of them are on the silhouette.
func _add_edges(one: int, other: int, count: int) -> int:
	if (one == Survey.CLEAR) == (other == Survey.CLEAR):
		return 0
	of(mini(one, other))[AROUND] += count * int(_has_silhouette)
	return count


## Takes in the visible pixels of a column from the first of [param starts] up to the last.
func _add_sprite(column: PackedInt32Array, starts: PackedInt32Array) -> void:
	var length: int = starts[-1] - starts[0]
	var band: int = 0
	for run: int in starts.size() - 1:
		var color: int = Survey.seen(column[starts[run]])
		var from: int = starts[run] - starts[0]
		var to: int = starts[run + 1] - starts[0]
		_areas[color] = _areas.get(color, 0) + to - from
		while from < to:
			# A pixel is in the band that holds its middle.
			@warning_ignore("integer_division")
			var band_end: int = (2 * length * (band + 1) + _bands - 1) / (2 * _bands)
			of(color)[band] += (mini(to, band_end) - from) * length
			from = mini(to, band_end)
			band += int(from == band_end)
