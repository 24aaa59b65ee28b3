@tool
extends RefCounted
## The ramps of some art, from its colors, which of them touch, and where they lie. The library's
## [code]src/ramps/find.rs[/code] is the same rule, and says what each number is for.

const Cells := preload("../../internal/cells.gd")
const Columns := preload("../../internal/columns.gd")
const Edges := preload("../../internal/edges.gd")
const Oklch := preload("../../internal/oklch.gd")
const RampNames := preload("ramp_names.gd")
const RampOrder := preload("../../internal/ramp_order.gd")
const Shades := preload("shades.gd")
const SmoothArt := preload("smooth_art.gd")
const Survey := preload("survey.gd")

const CONTACT_BONUS: float = 0.15
const CONTACT_POWER: float = 0.75
const HEIGHT_COST: float = 0.1
const DOUBT: float = 0.05
const OUTLINE_LIGHTNESS: float = 0.27
const OUTLINE_SHARE: float = 0.6

## Then nothing else is set.
var has_too_many_colors: bool = false
## Whether some of the colors look alike. Those are in one ramp.
var has_alike: bool = false
## RGB values from dark to light. A color that goes with no other is a ramp of one.
var ramps: Array[PackedInt32Array] = []
## A word for each ramp. Words may repeat.
var names: PackedStringArray = []
## The dark color that runs around the art, if there is one, and any that look like it.
var outline: PackedInt32Array = []
## As [member PaletteSet.edges]. There are none unless the art is smooth.
var edges: PackedInt32Array = []

var _survey: Survey
## How many pixel edges each color shares with any other.
var _totals: Dictionary[int, int] = {}


## Slow on big art, and safe on another thread.
func read(images: Array[Image]) -> void:
	_survey = Survey.of(images)
	var is_smooth: bool = (
		_survey.areas.size() <= Survey.MOST_COLORS and SmoothArt.is_smooth(_survey)
	)
	if is_smooth:
		edges = SmoothArt.edges(_survey)
		_survey = _survey.merged(Edges.main_ends(edges))
	has_too_many_colors = _survey.areas.size() > Cells.MAX_SOURCE_COLORS
	if has_too_many_colors:
		return
	var shades: Shades = Shades.new(_survey.colors())
	_survey = _survey.merged(shades.leaders)
	for both: Vector2i in _survey.contacts:
		for color: int in [both.x, both.y]:
			_totals[color] = _totals.get(color, 0) + _survey.contacts[both]
	var others: PackedInt32Array = []
	for color: int in _survey.areas:
		if _is_outline(color):
			outline.append(color)
		else:
			others.append(color)
	ramps = RampOrder.group(others, _cost)
	if is_smooth:
		ramps = SmoothArt.regrouped(ramps, _survey)
	var whole: Array[PackedInt32Array] = []
	whole.assign(ramps.map(shades.with_followers))
	names = RampNames.of(ramps, whole, _survey)
	ramps = whole
	outline = shades.with_followers(outline)
	has_alike = (ramps + [outline]).any(_has_alike)


static func _has_alike(ramp: PackedInt32Array) -> bool:
	return Shades.new(ramp).all() != ramp


func _is_outline(color: int) -> bool:
	return (
		Oklch.of(Columns.unpacked(color)).lightness < OUTLINE_LIGHTNESS
		and _contact(color, Survey.CLEAR) > OUTLINE_SHARE * _totals.get(Survey.CLEAR, 0)
		and _survey.areas.size() > 1
	)


func _contact(one: int, other: int) -> int:
	return _survey.contacts.get(Survey.pair(one, other), 0)


func _cost(one: int, other: int) -> float:
	var shared: int = _contact(one, other)
	if shared == 0:
		return INF
	var share: float = shared / sqrt(float(_totals[one]) * _totals[other])
	return DOUBT + HEIGHT_COST * _apart(one, other) - CONTACT_BONUS * share ** CONTACT_POWER


## The part of a sprite's height by which one color's pixels must move to lie as the other's do.
func _apart(one: int, other: int) -> float:
	var these: PackedInt64Array = _survey.places_of([one])
	var those: PackedInt64Array = _survey.places_of([other])
	var sum: float = 0.0
	for bands: int in range(1, Survey.BANDS):
		var part: float = Survey.in_top(these, bands) / _survey.areas[one]
		sum += absf(part - Survey.in_top(those, bands) / _survey.areas[other])
	return sum / Survey.BANDS
