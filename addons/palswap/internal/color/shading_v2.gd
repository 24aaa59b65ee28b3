@tool
## Version 2's rule for growing a whole ramp from one color. The library's
## [code]src/ramps/v2/grow.rs[/code] is the same rule, and says what each number is for.

const Oklch := preload("oklch.gd")

const BLACK: float = 0.17
const WHITE: float = 0.97
const GLARE: float = 0.08
const USUAL_FALL: float = 0.175
const USUAL_RISE: float = 0.09
const EVENING: float = 0.85
const SOFT_STEP: Array[float] = [0.045, 0.035]
const DEEP_SHADOW: float = 0.35
const BOLD_STEP: Array[float] = [0.14, 0.18]
const OUTLINE: Array[float] = [0.36, 0.3]
const OUTLINED_SHADES: int = 5
const GLINT: Array[float] = [0.92, 0.96]
const GLINT_STEP: Array[float] = [0.1, 0.13]
const END_DRIFT: float = 0.2
const LEAST_STEP: float = 0.01
const LEAST_SPACING: float = 0.4
const NEAR: float = 0.08
const PALEST: float = 1.05
const SHADOW_RICHNESS: float = 0.5
const SHADOW_TINT: Array[float] = [305.0, 0.1]
const LIGHT_TINT: Array[float] = [105.0, 0.05]
const HUE_SHIFT: float = 0.8
const HUE_GRIP: float = 3.0


## The middle shade becomes [param picked]. If that leaves no room for the shades beyond it, as with
## black or white, a darker or lighter shade does. Padding stays as it is.
static func grow(sources: PackedColorArray, picked: Color) -> PackedColorArray:
	var shades: Array[int] = _dark_to_light(sources)
	if shades.is_empty():
		return sources
	var grown: Array[Color] = _shade(shades, shades.size() >> 1, _key(picked))
	var ramp: PackedColorArray = sources.duplicate()
	for row: int in ramp.size():
		if ramp[row].a > 0.0:
			ramp[row] = grown[shades.find(_key(ramp[row]))]
	return ramp


## The opaque color in bytes, for [method Color.hex].
static func _key(color: Color) -> int:
	return color.clamp().to_rgba32() | 0xff


static func _dark_to_light(colors: PackedColorArray) -> Array[int]:
	var places: Dictionary[int, Array] = {}
	for color: Color in colors:
		if color.a > 0.0:
			places[_key(color)] = [Oklch.of(color.clamp()).lightness, _key(color)]
	var shades: Array[int] = places.keys()
	shades.sort_custom(func(a: int, b: int) -> bool: return places[a] < places[b])
	return shades


static func _shade(shades: Array[int], anchor: int, picked: int) -> Array[Color]:
	var grown: Array[Color] = []
	var old: Array[Oklch] = []
	var old_levels: PackedFloat64Array = []
	for shade: int in shades:
		grown.append(Color.hex(shade))
		old.append(Oklch.of(grown[-1]))
		old_levels.append(old[-1].lightness)
	if shades[anchor] == picked:
		return grown

	var wanted: Oklch = Oklch.of(Color.hex(picked))
	var tint_gap: float = wanted.tinted(old[anchor], -1.0).chroma
	var distance: float = sqrt(tint_gap ** 2 + (wanted.lightness - old_levels[anchor]) ** 2)
	var likeness: float = Oklch.between([NEAR, 0.0], distance)
	var levels: PackedFloat64Array = _levels(old_levels, anchor, wanted.lightness, 1.0 - likeness)
	var base: Oklch = Oklch.new(levels[anchor], wanted.chroma, wanted.hue)
	var nearest: int = anchor
	for place: int in old.size():
		var quirk: Oklch = old[place].tinted(_lit(old[anchor], old_levels[place]), -1.0)
		grown[place] = _lit(base, levels[place]).tinted(quirk, likeness).to_color()
		if absf(levels[place] - wanted.lightness) < absf(levels[nearest] - wanted.lightness):
			nearest = place
	grown[nearest] = Color.hex(picked)
	return grown


## The new lightness of each shade.
static func _levels(
	old: PackedFloat64Array, anchor: int, wanted: float, novelty: float
) -> PackedFloat64Array:
	var last: int = old.size() - 1
	var evening: float = EVENING * novelty * _plainness(old)
	var darkest: float = minf(BLACK, old[0])
	var lightest: float = maxf(WHITE, old[last])
	var room: float = 0.0
	var highest: float = lightest
	var steps: PackedFloat64Array = []
	for place: int in last:
		steps.append(maxf(old[place + 1] - old[place], minf(LEAST_STEP, 0.5 / old.size())))
		if place < anchor:
			room += steps[place] * LEAST_SPACING
		else:
			highest -= steps[place] * LEAST_SPACING
	var lowest: float = clampf(old[anchor], darkest + room, BLACK + room)
	var base: float = minf(maxf(wanted, lowest), highest)

	var levels: PackedFloat64Array = old.duplicate()
	levels[anchor] = base
	for place: int in range(anchor - 1, -1, -1):
		var fall: float = lerpf(steps[place] / (old[place + 1] + GLARE), USUAL_FALL, evening)
		levels[place] = levels[place + 1] - (levels[place + 1] + GLARE) * fall
	for place: int in range(anchor, last):
		levels[place + 1] = levels[place] + lerpf(steps[place], USUAL_RISE, evening)
	var drift: float = (base - old[anchor]) * END_DRIFT
	if old.size() >= OUTLINED_SHADES:
		var outline: float = minf(levels[0], maxf(old[0], BLACK) + maxf(drift, 0.0))
		levels[0] = lerpf(levels[0], outline, Oklch.between(OUTLINE, old[0]))
	if anchor < last:
		var is_glint: float = (
			Oklch.between(GLINT, old[last]) * Oklch.between(GLINT_STEP, steps[last - 1])
		)
		var glint: float = maxf(levels[last], old[last] + minf(drift, 0.0))
		levels[last] = lerpf(levels[last], glint, is_glint)

	var below: float = base - levels[0]
	var above: float = levels[last] - base
	for place: int in levels.size():
		var rise: float = levels[place] - base
		if rise > 0.0:
			levels[place] = base + rise * minf((lightest - base) / above, 1.0)
		elif rise < 0.0:
			levels[place] = base + rise * minf((base - darkest) / below, 1.0)
	return levels


## 1 for a ramp of ordinary pixel art, and 0 for one that is soft, bold or too short to tell.
static func _plainness(levels: PackedFloat64Array) -> float:
	if levels.size() < 3:
		return 0.0
	var finest: float = 1.0
	for place: int in levels.size() - 1:
		if levels[place] > DEEP_SHADOW:
			finest = minf(finest, levels[place + 1] - levels[place])
	var mean: float = (levels[-1] - levels[0]) / (levels.size() - 1)
	return (1.0 - Oklch.between(SOFT_STEP, finest)) * (1.0 - Oklch.between(BOLD_STEP, mean))


## A color as it is painted in more or less light.
static func _lit(color: Oklch, lightness: float) -> Oklch:
	var rise: float = lightness - color.lightness
	var paling: float = sqrt((PALEST - lightness) / (PALEST - color.lightness))
	var tint: Array[float] = LIGHT_TINT
	if rise < 0.0:
		tint = SHADOW_TINT
		paling = lerpf(1.0, paling, SHADOW_RICHNESS)
	var chroma: float = color.chroma * paling * lightness / maxf(color.lightness, BLACK)
	var toward: float = deg_to_rad(tint[0])
	var turn: float = absf(rise) * HUE_SHIFT * clampf(HUE_GRIP * sin(toward - color.hue), -1.0, 1.0)
	var own: Oklch = Oklch.new(lightness, chroma, color.hue + turn)
	return own.tinted(Oklch.new(lightness, tint[1], toward), absf(rise) * lightness)
