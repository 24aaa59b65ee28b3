@tool
## A plain English word for each ramp of some art. The library's [code]src/ramps/skin.rs[/code] and
## [code]name.rs[/code] are the same rules, and say what each number is for.

const Columns := preload("../../internal/columns.gd")
const Oklch := preload("../../internal/oklch.gd")
const Survey := preload("survey.gd")

const VIVID_CHROMA: float = 0.06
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

const SKIN_HUE: Array[float] = [25.0, 58.0]
const HUE_LIGHTNESS: Array[float] = [0.25, 0.8]
const SKIN_CHROMA: float = 0.1
const RICHER: Array[float] = [0.1, 0.55]
const PALER: Array[float] = [1.05, 0.75]
const HUE_LEEWAY: float = 27.0
const CHROMA_LEEWAY: Array[float] = [0.27, 0.022]
const DARKEST: float = 0.22
const LEAST_SHARE: float = 0.05
const COVERED: float = 0.5
const TOP_COST: float = 0.4


## Each ramp is RGB values from dark to light. Those in [param whole] also have their look-alikes.
static func of(
	ramps: Array[PackedInt32Array], whole: Array[PackedInt32Array], survey: Survey
) -> PackedStringArray:
	var colors: PackedInt32Array = []
	for ramp: PackedInt32Array in ramps:
		colors.append_array(ramp)
	var all: PackedInt64Array = survey.places_of(colors)
	var names: PackedStringArray = []
	var skin: int = -1
	var best: float = -INF
	for ramp: PackedInt32Array in ramps:
		var score: float = _skin_score(ramp, survey, all)
		if score > -INF and score >= best:
			best = score
			skin = names.size()
		names.append(_word(_telling_shade(whole[names.size()])))
	if skin >= 0:
		names[skin] = "skin"
	return names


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
		return "tan"
	var ends: Array[int] = HUES.keys().filter(func(end: int) -> bool: return degrees < end)
	var hue: String = "pink" if ends.is_empty() else HUES[ends[0]]
	var is_dark_orange: bool = hue in ["orange", "yellow"] and shade.lightness < 0.62
	return "brown" if is_dark_orange or (hue == "red" and shade.chroma < 0.08) else hue


## Minus infinity if the ramp cannot be skin.
static func _skin_score(ramp: PackedInt32Array, survey: Survey, all: PackedInt64Array) -> float:
	var own: PackedInt64Array = survey.places_of(ramp)
	var area: float = Survey.in_top(own, Survey.BANDS)
	var share: float = area / Survey.in_top(all, Survey.BANDS)
	var top: int = Survey.BANDS >> 2
	var at_top: float = Survey.in_top(own, top) / maxf(Survey.in_top(all, top), 1.0) / share
	var is_placed: bool = (
		own[Survey.IN_UPRIGHT] > area / 2.0
		or (own[Survey.IN_CREATURES] > area / 2.0 and at_top < COVERED)
	)
	var is_large: bool = share > LEAST_SHARE and Survey.in_top(own, 2 * top) > LEAST_SHARE * area
	var votes: float = 0.0
	for color: int in ramp:
		var tone: Oklch = Oklch.of(Columns.unpacked(color))
		if tone.lightness > DARKEST:
			votes += survey.areas[color] * maxf(1.0 - _strangeness(tone), -1.0)
	var is_skin: bool = ramp.size() > 1 and is_placed and is_large and votes > 0.0
	return sqrt(share) - TOP_COST * at_top if is_skin else -INF


## 0 for a typical tone of skin, and 1 for one that is barely natural.
static func _strangeness(tone: Oklch) -> float:
	var hue: float = lerpf(SKIN_HUE[0], SKIN_HUE[1], Oklch.between(HUE_LIGHTNESS, tone.lightness))
	var chroma: float = (
		SKIN_CHROMA
		* minf(Oklch.between(RICHER, tone.lightness), Oklch.between(PALER, tone.lightness))
	)
	var turn: float = rad_to_deg(angle_difference(deg_to_rad(hue), tone.hue)) / HUE_LEEWAY
	var excess: float = (tone.chroma - chroma) / (chroma * CHROMA_LEEWAY[0] + CHROMA_LEEWAY[1])
	return sqrt(turn * turn + excess * excess)
