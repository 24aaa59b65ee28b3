@tool
## Sorts loose colors into ramps, exactly as the library does for `palswap extract`.

const Columns := preload("columns.gd")
const Oklch := preload("oklch.gd")

# How much these count against two colors being neighbors, where a change of hue counts 1.
const LIGHTNESS_WEIGHT: float = 0.3
const CHROMA_WEIGHT: float = 0.8
## The usual rise in lightness from one shade to the next.
const USUAL_STEP: float = 0.09
## Colors that differ by more than this are never neighbors.
const WIDEST_STEP: float = 0.1
## A ramp with less chroma than this is gray, and its hue is noise.
const GRAY_CHROMA: float = 0.025


## Each ramp runs from dark to light. Grays come first, then the rest by hue.
static func group(colors: PackedInt32Array) -> Array[PackedInt32Array]:
	var by_lightness: Array[Array] = []
	for color: int in colors:
		var shade: Oklch = Oklch.of(Columns.unpacked(color))
		by_lightness.append([shade.lightness, color, shade])
	by_lightness.sort()
	var shades: Array[Oklch] = []
	var sorted: Array[int] = []
	for entry: Array in by_lightness:
		sorted.append(entry[1])
		shades.append(entry[2])

	# Take the likeliest steps first. A color has at most one neighbor each way.
	var lighter: Dictionary[int, int] = {}
	var darker: Dictionary[int, int] = {}
	for step: Array in _steps(shades):
		if not (darker.has(step[1]) or lighter.has(step[2])):
			darker[step[1]] = step[2]
			lighter[step[2]] = step[1]

	var by_hue: Array[Array] = []
	for start: int in shades.size():
		if not darker.has(start):
			var places: Array[int] = [start]
			while lighter.has(places[-1]):
				places.append(lighter[places[-1]])
			by_hue.append([_place_by_hue(shades, places), places])
	by_hue.sort()
	var ramps: Array[PackedInt32Array] = []
	for entry: Array in by_hue:
		var ramp: PackedInt32Array = []
		for place: int in entry[1]:
			ramp.append(sorted[place])
		ramps.append(ramp)
	return ramps


## Each possible step as its cost, its light end and its dark end, cheapest first.
static func _steps(shades: Array[Oklch]) -> Array[Array]:
	var steps: Array[Array] = []
	for light: int in shades.size():
		var to: Oklch = shades[light]
		for dark: int in light:
			var from: Oklch = shades[dark]
			var lightness: float = LIGHTNESS_WEIGHT * (to.lightness - from.lightness - USUAL_STEP)
			var chroma: float = CHROMA_WEIGHT * (to.chroma - from.chroma)
			var hue_squared: float = 2.0 * to.chroma * from.chroma * (1.0 - cos(to.hue - from.hue))
			var cost: float = sqrt(lightness * lightness + chroma * chroma + hue_squared)
			if cost <= WIDEST_STEP:
				steps.append([cost, light, dark])
	steps.sort()
	return steps


static func _place_by_hue(shades: Array[Oklch], places: Array[int]) -> float:
	var a: float = 0.0
	var b: float = 0.0
	for place: int in places:
		a += shades[place].chroma * cos(shades[place].hue) / places.size()
		b += shades[place].chroma * sin(shades[place].hue) / places.size()
	return -1.0 if sqrt(a * a + b * b) < GRAY_CHROMA else fposmod(atan2(b, a), TAU)
