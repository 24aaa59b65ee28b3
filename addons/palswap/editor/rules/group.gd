@tool
extends RefCounted
## The colors that shade one thing. The library's [code]src/ramps/group.rs[/code] is the same rule,
## and says what each number is for.

const Columns := preload("../../internal/color/columns.gd")
const Figures := preload("figures.gd")
const Group := preload("group.gd")
const Oklch := preload("../../internal/color/oklch.gd")
const Survey := preload("survey.gd")

const HUE_GAP: float = 12.0
const TOWARD_SHADOW: float = 140.0
const FROM_SHADOW: float = 50.0
const SHADOW_HUE: float = 290.0
const SATURATION_GAP: Array[float] = [0.18, 0.2]
const LIGHTNESS_GAP: float = 0.42
const GRAYISH: float = 0.08
const CONTACT: float = 1.3
const USUAL_CONTACT: float = 0.35
const NO_OUTLINE: Array[float] = [0.45, 0.65]
const APART: float = 2.8
const DARK_ON_TOP: float = 15.0
const SPECK: float = 0.02
const SPECK_LEEWAY: float = 0.5

var colors: PackedInt32Array
var area: int
var place: PackedInt64Array
## The mean of its pixels.
var tone: Oklch
## "skin" or "maybe_skin", or else empty.
var verdict: String = ""

## By the first color of each group that it touches.
var _contacts: Dictionary[int, int] = {}
var _edges: int = 0


## Joins groups that cost less than [param most], and sorts what is left.
static func gather(groups: Array[Group], most: float) -> void:
	var total: float = 0.0
	for own: Group in groups:
		total += own.area
	var settled: Dictionary[Group, bool] = {}
	while true:
		var least: Group = null
		for own: Group in groups:
			if not settled.has(own) and (least == null or own.area <= least.area):
				least = own
		if least == null:
			break
		settled[least] = true
		var best: Group = least._best_fit(groups, total, most)
		if best != null:
			settled.erase(best)
			best.take_in(least, groups)
	groups.sort_custom(func(one: Group, other: Group) -> bool: return one._rank() < other._rank())


static func _saturation(of: Oklch) -> float:
	return of.chroma / (maxf(of.lightness, 0.25) * minf(sqrt((1.05 - of.lightness) / 0.3), 1.0))


static func _from_shadow(of: Oklch) -> float:
	return absf(angle_difference(of.hue, deg_to_rad(SHADOW_HUE)))


## Up to about 1 for two shades of one thing.
static func _unlike(dark: Oklch, light: Oklch) -> float:
	var rise: float = light.lightness - dark.lightness
	if rise < 0.0:
		return _unlike(light, dark)
	var drift: float = TOWARD_SHADOW if _from_shadow(dark) < _from_shadow(light) else FROM_SHADOW
	var has_hue: float = minf(minf(_saturation(dark), _saturation(light)) / GRAYISH, 1.0)
	var hue: float = (
		rad_to_deg(angle_difference(dark.hue, light.hue)) * has_hue / (HUE_GAP + drift * rise)
	)
	var duller: float = sqrt(_saturation(dark)) - sqrt(_saturation(light))
	duller /= SATURATION_GAP[0] + SATURATION_GAP[1] * rise
	return sqrt(hue ** 2 + duller ** 2 + (rise / LIGHTNESS_GAP) ** 4)


func _init(color: int, all: PackedInt32Array, survey: Survey, figures: Figures) -> void:
	colors = [color]
	area = survey.areas[color]
	place = figures.of(color).duplicate()
	tone = Oklch.of(Columns.unpacked(color))
	for other: int in all:
		if survey.contact(color, other) > 0:
			_contacts[other] = survey.contact(color, other)
			_edges += _contacts[other]


func take_in(gone: Group, groups: Array[Group]) -> void:
	groups.erase(gone)
	area += gone.area
	tone = tone.mixed(gone.tone, float(gone.area) / area)
	Figures.add_to(place, gone.place)
	colors += gone.colors
	_edges += gone._edges - 2 * _contacts.get(gone.colors[0], 0)
	for other: Group in groups:
		var edges: int = other._contacts.get(gone.colors[0], 0)
		if other != self and edges > 0:
			_contacts[other.colors[0]] = _contacts.get(other.colors[0], 0) + edges
			other._contacts[colors[0]] = _contacts[other.colors[0]]


func contact_share(other: Group) -> float:
	var around: float = place[Figures.AROUND] * Oklch.between(NO_OUTLINE, tone.lightness)
	return _contacts.get(other.colors[0], 0) / maxf(_edges + around, 1.0)


func _rank() -> Array:
	return [-area, fposmod(tone.hue, TAU)]


func _best_fit(groups: Array[Group], total: float, most: float) -> Group:
	var size: float = minf(area / total / SPECK, 1.0)
	var least: float = most + SPECK_LEEWAY * (1.0 - size)
	var best: Group = null
	for other: Group in groups:
		if other == self or not (verdict + other.verdict).is_empty():
			continue
		var cost: float = (
			_unlike(tone, other.tone) - CONTACT * (contact_share(other) - USUAL_CONTACT)
		)
		if cost < least:
			var offset: Array[float] = Figures.offset(place, other.place)
			var dark_on_top: float = maxf(offset[1] * (other.tone.lightness - tone.lightness), 0.0)
			cost += size * (APART * offset[0] + DARK_ON_TOP * dark_on_top)
		if cost < least:
			least = cost
			best = other
	return best
