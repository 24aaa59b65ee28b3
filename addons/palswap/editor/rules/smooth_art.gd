@tool
## Tells the flat colors of smooth art from the mixes of them along its edges. The library's
## [code]src/ramps/smooth.rs[/code] and [code]src/swap/edges.rs[/code] say what each number is for.

const Cells := preload("../../internal/set/cells.gd")
const Draft := preload("../model/draft.gd")
const Survey := preload("survey.gd")

const FEWEST_EDGES: int = 12
const EDGES_A_FLAT: int = 2
const EXACT_MIX: float = 2.5
const WHOLE: int = 256
const REACH: float = 16.0
const ALPHA_NOISE: float = 221.0
const MOST_GLAZE: float = 1.0 / 3.0
const NEAREST_ENDS: int = 32


## A color as a share of the way from one flat color to another.
class Mix:
	var from: int
	var to: int
	var share: float
	var distance: float = INF
	var is_glaze: bool = false


static func is_smooth(survey: Survey) -> bool:
	var flats: PackedInt32Array = _flats(survey, [])
	var is_possible: bool = not flats.is_empty() and flats.size() <= Cells.MAX_SOURCE_COLORS
	var others: int = survey.areas.size() - flats.size()
	if not is_possible or others < maxi(FEWEST_EDGES, EDGES_A_FLAT * flats.size()):
		return false
	var sampled: int = 0
	var exact: int = 0
	for color: int in survey.colors():
		var is_solid_edge: bool = not survey.flats.has(color) and survey.alphas[color] > 127
		if is_solid_edge and sampled < Cells.MAX_SOURCE_COLORS:
			var mix: Mix = _find(color, 255, flats)
			sampled += 1
			exact += int(mix != null and mix.distance <= EXACT_MIX)
	return exact * 2 >= sampled


## The mixes of [param sources] and of the art's other flat colors, the commonest first, as
## [member PaletteSet.edges] stores them.
static func edges(survey: Survey, sources: PackedInt32Array = []) -> PackedInt32Array:
	var flats: PackedInt32Array = _flats(survey, sources)
	var ends: PackedInt32Array = flats.slice(0, 2 * Cells.MAX_SOURCE_COLORS)
	var found: PackedInt32Array = []
	for color: int in survey.colors():
		var mix: Mix = null if color in flats else _find(color, survey.alphas[color], ends)
		if mix != null:
			var weight: int = roundi(mix.share * WHOLE)
			var to: int = mix.from if mix.is_glaze else mix.to
			found.append_array([color, mix.from, to, WHOLE - weight, 0 if mix.is_glaze else weight])
	return found


static func _flats(survey: Survey, sources: PackedInt32Array) -> PackedInt32Array:
	var flats: PackedInt32Array = sources.duplicate()
	for color: int in survey.colors():
		if survey.flats.has(color) and color not in sources:
			flats.append(color)
	return flats


## Null if even the nearest mix is far.
static func _find(color: int, alpha: int, flats: PackedInt32Array) -> Mix:
	var order: PackedInt64Array = []
	for place: int in flats.size():
		order.append((_levels(flats[place]) - _levels(color)).length_squared() << 16 | place)
	order.sort()
	var near: PackedInt32Array = []
	for key: int in order.slice(0, NEAREST_ENDS):
		near.append(flats[key & 0xffff])

	var reach: float = REACH + ALPHA_NOISE / alpha
	var mix: Mix = _nearest(color, near, flats, 1.0)
	if mix.distance > reach:
		mix = _nearest(color, near, [0, Draft.RGB], MOST_GLAZE)
		mix.is_glaze = true
	return mix if mix.distance <= reach else null


## Vector3 would have too little precision to break ties as the library does.
static func _nearest(
	color: int, starts: PackedInt32Array, ends: PackedInt32Array, most: float
) -> Mix:
	var best: Mix = Mix.new()
	for from: int in starts:
		var start: Vector3i = _levels(from)
		var offset: Vector3i = _levels(color) - start
		for to: int in ends:
			var line: Vector3i = Vector3i(to & 255, to >> 8 & 255, to >> 16) - start
			var along: float = line.x * offset.x + line.y * offset.y + line.z * offset.z
			var share: float = clampf(along / maxi(line.length_squared(), 1), 0.0, most)
			var red: float = offset.x - share * line.x
			var green: float = offset.y - share * line.y
			var blue: float = offset.z - share * line.z
			var distance: float = sqrt(red * red + green * green + blue * blue)
			if distance < best.distance:
				best.from = from
				best.to = to
				best.share = share
				best.distance = distance
	return best


static func _levels(color: int) -> Vector3i:
	return Vector3i(color & 255, color >> 8 & 255, color >> 16)
