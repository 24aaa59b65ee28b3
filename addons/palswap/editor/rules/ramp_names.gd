@tool
## A plain English word for a ramp, much as the library's [code]src/ramps/name.rs[/code] gives.

const Columns := preload("../../internal/color/columns.gd")
const Oklch := preload("../../internal/color/oklch.gd")

const VIVID_CHROMA: float = 0.06
const TAN_CHROMA: float = 0.12
const GRAY_CHROMA: float = 0.03
## By the hue in degrees at which each ends.
const HUES: Dictionary[int, String] = {
	8: "pink",
	38: "red",
	75: "orange",
	112: "yellow",
	170: "green",
	215: "teal",
	282: "blue",
	335: "purple",
}


## The ramp is RGB values from dark to light.
static func of(ramp: PackedInt32Array) -> String:
	return _word(_telling_shade(ramp))


## The most vivid shade, or the middle one if all are dull.
static func _telling_shade(ramp: PackedInt32Array) -> Oklch:
	var telling: Oklch = Oklch.of(Columns.unpacked(ramp[ramp.size() >> 1]))
	for color: int in ramp:
		var shade: Oklch = Oklch.of(Columns.unpacked(color))
		if shade.chroma > maxf(telling.chroma, VIVID_CHROMA):
			telling = shade
	return telling


static func _word(shade: Oklch) -> String:
	if shade.chroma < GRAY_CHROMA:
		return "black" if shade.lightness < 0.3 else ("white" if shade.lightness >= 0.9 else "gray")
	var degrees: float = rad_to_deg(fposmod(shade.hue, TAU))
	var is_tan_hue: bool = degrees >= 28.0 and degrees < 76.0
	if is_tan_hue and shade.chroma >= 0.035 and shade.chroma < 0.15 and shade.lightness > 0.68:
		return "tan" if shade.chroma <= TAN_CHROMA else "orange"
	var ends: Array[int] = HUES.keys().filter(func(end: int) -> bool: return degrees < end)
	var hue: String = "pink" if ends.is_empty() else HUES[ends[0]]
	var is_dark_orange: bool = hue in ["orange", "yellow"] and shade.lightness < 0.62
	return "brown" if is_dark_orange or (hue == "red" and shade.chroma < 0.08) else hue
