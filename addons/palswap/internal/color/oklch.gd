@tool
extends RefCounted
## A color in Oklch, the polar form of Björn Ottosson's Oklab, in which lightness, chroma and hue
## can each be changed without the others seeming to.

const Oklch := preload("oklch.gd")

const THIRD: float = 1.0 / 3.0
## Halvings in the search for the most chroma that a screen can show.
const GAMUT_STEPS: int = 16
## Rounding errors this far outside the gamut are far less than a level.
const GAMUT_MARGIN: float = 0.00001

var lightness: float
var chroma: float
## In radians.
var hue: float


static func of(color: Color) -> Oklch:
	var red: float = _linear_of(color.r8)
	var green: float = _linear_of(color.g8)
	var blue: float = _linear_of(color.b8)
	var long: float = (0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue) ** THIRD
	var medium: float = (0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue) ** THIRD
	var short: float = (0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue) ** THIRD
	var a: float = 1.9779984951 * long - 2.428592205 * medium + 0.4505937099 * short
	var b: float = 0.0259040371 * long + 0.7827717662 * medium - 0.808675766 * short
	var level: float = 0.2104542553 * long + 0.793617785 * medium - 0.0040720468 * short
	return Oklch.new(level, sqrt(a * a + b * b), atan2(b, a))


## How far a value has come from one number to another: from 0 to 1.
static func between(ends: Array[float], value: float) -> float:
	return clampf(inverse_lerp(ends[0], ends[1], value), 0.0, 1.0)


## Color's own conversions have half the precision, and would not always agree with the library.
static func _linear_of(level: int) -> float:
	var value: float = level / 255.0
	return value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4


static func _level_of(linear: float) -> int:
	var value: float = (
		linear * 12.92 if linear < 0.0031308 else 1.055 * linear ** (1.0 / 2.4) - 0.055
	)
	return clampi(roundi(value * 255.0), 0, 255)


func _init(its_lightness: float, its_chroma: float, its_hue: float) -> void:
	lightness = its_lightness
	chroma = its_chroma
	hue = its_hue


## With some of another color's tint added. Vector2 would have too little precision.
func tinted(other: Oklch, amount: float) -> Oklch:
	var a: float = chroma * cos(hue) + other.chroma * cos(other.hue) * amount
	var b: float = chroma * sin(hue) + other.chroma * sin(other.hue) * amount
	return Oklch.new(lightness, sqrt(a * a + b * b), atan2(b, a))


## The square of the distance through Oklab in all but lightness.
func tint_squared_to(other: Oklch) -> float:
	var turn: float = 2.0 * chroma * other.chroma * (1.0 - cos(hue - other.hue))
	return (chroma - other.chroma) ** 2 + turn


func distance_to(other: Oklch) -> float:
	return sqrt((lightness - other.lightness) ** 2 + tint_squared_to(other))


## Part of the way to another color, in a straight line through Oklab.
func mixed(other: Oklch, part: float) -> Oklch:
	var rest: Oklch = Oklch.new(lerpf(lightness, other.lightness, part), chroma * (1.0 - part), hue)
	return rest.tinted(other, part)


## A color that no screen can show loses chroma. Clipping its channels would shift its hue.
func to_color() -> Color:
	var shown: float = chroma
	if not _is_in_gamut(shown):
		shown = 0.0
		for step: int in GAMUT_STEPS:
			var tried: float = shown + chroma / (2 << step)
			if _is_in_gamut(tried):
				shown = tried
	var rgb: PackedFloat64Array = _linear(shown)
	return Color.from_rgba8(_level_of(rgb[0]), _level_of(rgb[1]), _level_of(rgb[2]))


func _is_in_gamut(at_chroma: float) -> bool:
	var rgb: PackedFloat64Array = _linear(at_chroma)
	rgb.sort()
	return rgb[0] >= -GAMUT_MARGIN and rgb[2] <= 1.0 + GAMUT_MARGIN


func _linear(at_chroma: float) -> PackedFloat64Array:
	var a: float = at_chroma * cos(hue)
	var b: float = at_chroma * sin(hue)
	var long: float = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
	var medium: float = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
	var short: float = (lightness - 0.0894841775 * a - 1.291485548 * b) ** 3
	return [
		4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
		-1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
		-0.0041960863 * long - 0.7034186147 * medium + 1.707614701 * short
	]
