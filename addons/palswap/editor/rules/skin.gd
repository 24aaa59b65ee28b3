@tool
extends RefCounted
## Tells which groups may be skin. The library's [code]src/ramps/skin.rs[/code] is the same rule,
## and says what each number is for.

const Columns := preload("../../internal/color/columns.gd")
const Figures := preload("figures.gd")
const Group := preload("group.gd")
const Oklch := preload("../../internal/color/oklch.gd")
const Survey := preload("survey.gd")

const MAYBE: String = "maybe_skin"
const SURELY: String = "skin"

const FROM_PINK: Array[float] = [0.0, 20.0]
const FROM_YELLOW: Array[float] = [90.0, 68.0]
const FROM_GRAY: Array[float] = [0.015, 0.04]
const FROM_BLACK: Array[float] = [0.15, 0.3]
const FROM_VIVID: Array[float] = [0.31, 0.22]
const PALE: Array[float] = [1.02, 0.82]
const LEAST_TONED: float = 0.2
const FACE: Array[float] = [0.3, 1.0, 1.0, 0.5, 0.0, 0.0, 0.0, 0.0]
const CROWN: Array[float] = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
const LIMBS: Array[float] = [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]
const LEAST_FACE: float = 0.01
const HAIR_COST: float = 0.9
const BARE_LIMBS: float = 0.4
const RIVAL: float = 0.4
const CLOSE_RIVAL: float = 0.8
const SURE_FACE: float = 0.07
const COVERED: float = 0.75
const BALD: float = 0.5
const REDDEST: Array[float] = [15.0, 35.0]
const YELLOWEST: float = 80.0
const NATURAL_CHROMA: float = 0.125
const SAME_TONE: float = 0.06
const SHADE_AREA: float = 0.3
const SHADE_CONTACT: float = 0.25
const SHADE_APART: float = 0.25
const SHADOW_AREA: float = 1.5
const RED_SHADOW: float = 60.0

var _groups: Array[Group]
var _survey: Survey
var _all: PackedInt64Array = Figures.nowhere()


func _init(groups: Array[Group], survey: Survey) -> void:
	_groups = groups
	_survey = survey
	for own: Group in groups:
		Figures.add_to(_all, own.place)


## Gives each group its verdict, once the likeliest has taken in its stray shades.
func mark() -> void:
	var best: Group = _likeliest()
	if best == null:
		return
	for own: Group in _groups:
		if own != best and _is_shade_of(own, best):
			best.take_in(own, _groups)
			mark()
			return

	var most: float = _score(best)
	var has_rival: bool = not _is_covered(best) and _share(best, CROWN) < BALD
	for own: Group in _groups:
		var score: float = _score(own)
		if score > RIVAL * most:
			own.verdict = MAYBE
			var is_close: bool = score >= CLOSE_RIVAL * most and _is_covered(own)
			has_rival = has_rival or (own != best and (is_close or not _is_covered(best)))
	if not has_rival and _is_natural(best):
		best.verdict = SURELY


func _likeliest() -> Group:
	var scores: Array = _groups.map(_score)
	var most: float = scores.max() if scores else 0.0
	return _groups[scores.rfind(most)] if most > 0.0 else null


func _share(own: Group, bands: Array[float]) -> float:
	return Figures.share(own.place, _all, bands)


func _is_covered(own: Group) -> bool:
	return _share(own, FACE) > SURE_FACE and _share(own, CROWN) < COVERED * _share(own, FACE)


func _is_natural(own: Group) -> bool:
	var hue: float = rad_to_deg(own.tone.hue)
	return (
		own.place[Figures.IN_STANDING] > own.area / 2.0
		and _toned(own) > 0.5
		and hue >= lerpf(REDDEST[0], REDDEST[1], own.tone.lightness)
		and hue < YELLOWEST
		and own.tone.chroma < NATURAL_CHROMA
	)


func _is_shade_of(own: Group, skin: Group) -> bool:
	var is_beside: bool = (
		Figures.offset(own.place, skin.place)[0] < SHADE_APART
		and maxf(own.contact_share(skin), skin.contact_share(own)) >= SHADE_CONTACT
	)
	if _toned(own) > 0.5:
		var is_stray: bool = is_beside and own.area <= SHADE_AREA * skin.area
		return is_stray or own.tone.distance_to(skin.tone) < SAME_TONE
	var reddening: float = rad_to_deg(angle_difference(own.tone.hue, skin.tone.hue))
	return (
		is_beside
		and own.colors.size() == 1
		and own.area <= SHADOW_AREA * skin.area
		and own.tone.lightness < skin.tone.lightness
		and reddening >= 0.0
		and reddening < RED_SHADOW
	)


func _score(own: Group) -> float:
	var face: float = _share(own, FACE)
	var limbs: float = _share(own, LIMBS)
	var in_people: int = own.place[Figures.IN_FIGURES if face > 0.5 else Figures.IN_CREATURES]
	if face < LEAST_FACE or in_people <= own.area / 2.0 or _toned(own) < LEAST_TONED:
		return 0.0
	var as_hair: float = HAIR_COST * _share(own, CROWN) * Oklch.between([BARE_LIMBS, 0.0], limbs)
	var place: float = face * own.tone.lightness * (limbs + 0.01) ** Oklch.THIRD
	return _toned(own) * (1.0 - as_hair) * place ** 0.25


## The share of a group's pixels that have the tones of skin.
func _toned(own: Group) -> float:
	var pixels: float = 0.0
	for color: int in own.colors:
		var tone: Oklch = Oklch.of(Columns.unpacked(color))
		pixels += (
			_survey.areas[color]
			* Oklch.between(FROM_PINK, rad_to_deg(tone.hue))
			* Oklch.between(FROM_YELLOW, rad_to_deg(tone.hue))
			* Oklch.between(FROM_GRAY, tone.chroma / Oklch.between(PALE, tone.lightness))
			* Oklch.between(FROM_VIVID, tone.chroma / maxf(tone.lightness, FROM_BLACK[0]))
			* Oklch.between(FROM_BLACK, tone.lightness)
		)
	return pixels / own.area
