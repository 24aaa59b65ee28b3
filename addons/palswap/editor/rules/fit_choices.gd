@tool
extends RefCounted
## A master palette, and the few of its colors that version 2's fit lets a color choose from.

const Oklch := preload("../../internal/color/oklch.gd")
const Shading := preload("../../internal/color/shading_v2.gd")

const HUE_WEIGHT: float = 3.0
const GARISH_WEIGHT: float = 4.0
const GRAYING: float = 0.02
const COLORFUL: Array[float] = [0.025, 0.07]
const CHOICES: int = 8
const FOREIGN: float = 0.13
const ONE_RAMP: float = 0.03
const ART_LIGHTNESS: Array[float] = [0.2, 0.9]
const ONE_RAMP_AREA: float = 0.18

## From dark to light.
var colors: PackedColorArray = []
var tones: Array[Oklch] = []

var _is_one_ramp: bool


## The square of the error in all but lightness.
static func _tint_error(wanted: Oklch, found: Oklch) -> float:
	var chroma: float = (found.chroma - wanted.chroma) ** 2
	var hue: float = maxf(wanted.tint_squared_to(found) - chroma, 0.0)
	var graying: float = (
		Oklch.between(COLORFUL, wanted.chroma) - Oklch.between(COLORFUL, found.chroma)
	)
	var weight: float = GARISH_WEIGHT if found.chroma > wanted.chroma else 1.0
	return chroma * weight + HUE_WEIGHT * hue + GRAYING * maxf(graying, 0.0)


func _init(master: PackedColorArray) -> void:
	for color: int in Shading._dark_to_light(master):
		colors.append(Color.hex(color))
		tones.append(Oklch.of(colors[-1]))
	_is_one_ramp = range(tones.size()).all(_is_shade_of_darker)


## Places among [member colors], the cheapest first, with what so many pixels cost in each.
func of(color: Color, area: float) -> Dictionary[int, float]:
	var own: int = colors.find(Color.hex(Shading._key(color)))
	if own >= 0:
		return {own: 0.0}
	var wanted: Oklch = Oklch.of(color)
	var lightness: float = wanted.lightness
	if _is_one_ramp and tones.size() > 1:
		var darkest: float = maxf(tones[0].lightness, ART_LIGHTNESS[0])
		var lightest: float = minf(tones[-1].lightness, ART_LIGHTNESS[1])
		lightness = remap(lightness, ART_LIGHTNESS[0], ART_LIGHTNESS[1], darkest, lightest)
		area *= ONE_RAMP_AREA
	var tints: PackedFloat64Array = []
	var order: Array[Array] = []
	for place: int in tones.size():
		tints.append(0.0 if _is_one_ramp else _tint_error(wanted, tones[place]))
		order.append([((lightness - tones[place].lightness) ** 2 + tints[place]) * area, place])
	order.sort()
	var most: float = (sqrt(tints[order[0][1]]) + FOREIGN) ** 2
	var choices: Dictionary[int, float] = {}
	for choice: Array in order:
		if tints[choice[1]] <= most and choices.size() < CHOICES:
			choices[choice[1]] = choice[0]
	return choices


func _is_shade_of_darker(place: int) -> bool:
	var light: Oklch = tones[place]
	for dark: Oklch in tones.slice(0, place):
		if sqrt(dark.tint_squared_to(light)) >= light.lightness - dark.lightness + ONE_RAMP:
			return false
	return true
