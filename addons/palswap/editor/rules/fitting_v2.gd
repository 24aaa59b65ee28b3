@tool
extends RefCounted
## Version 2's fit of colors to a master palette, all at once. The library's
## [code]src/ramps/v2/fit.rs[/code] is the same rule, and says what each number is for.
##
## A patch is all the pixels of one color. This is slow, so keep it off the main thread.

const Columns := preload("../../internal/color/columns.gd")
const FitChoices := preload("fit_choices.gd")
const FittingV2 := preload("fitting_v2.gd")
const Oklch := preload("../../internal/color/oklch.gd")
const RampOrder := preload("../../internal/color/ramp_order.gd")
const Survey := preload("survey.gd")

const CLEAR: Array[float] = [0.06, 0.09]
const VISIBLE: float = 0.05
const LOST_EDGE: float = 0.06
const NOISE_WEIGHT: float = 0.15
const RAMP_EDGES: int = 2
const PUSHERS: int = 64
const MOST_ROUNDS: int = 8

var _master: FitChoices
## For each patch, the largest first: what its own pixels cost in each master color open to it.
var _choices: Array[Dictionary] = []
var _borders: Array[Array] = []
## For each patch, a place in the master.
var _taken: PackedInt32Array = []
## The distances from one place in the master to all, once they are needed.
var _contrasts: Dictionary[int, PackedFloat64Array] = {}


## The edges from one patch to another, with the difference wanted across them.
class Border:
	var other: int
	var edges: int
	var contrast: float
	var rise: float
	## How much it matters if the edges fade, and if their light side turns dark.
	var clarity: float
	var steepness: float

	func _init(its_other: int, its_edges: int, from: Oklch, to: Oklch) -> void:
		other = its_other
		edges = its_edges
		contrast = from.distance_to(to)
		rise = to.lightness - from.lightness
		clarity = Oklch.between(CLEAR, contrast)
		steepness = Oklch.between([0.0, CLEAR[1]], absf(rise))


## A master color for each of some distinct RGB values. The master has a visible color.
static func fit(
	survey: Survey, colors: PackedInt32Array, master: PackedColorArray
) -> PackedColorArray:
	var patches: PackedInt32Array = survey.by_area(colors)
	var search: FittingV2 = FittingV2.new(survey, patches, master)
	search._run()
	var fitted: PackedColorArray = []
	for color: int in colors:
		fitted.append(search._master.colors[search._taken[patches.find(color)]])
	return fitted


## The edges that two patches share, by their places.
static func _edges_of(survey: Survey, patches: PackedInt32Array) -> Dictionary[Vector2i, int]:
	var places: Dictionary[int, int] = {}
	for color: int in patches:
		places[color] = places.size()
	var edges: Dictionary[Vector2i, int] = {}
	for both: Vector2i in survey.contacts:
		if places.has(both.x) and places.has(both.y):
			var ends: Vector2i = Vector2i(places[both.x], places[both.y])
			var is_in_order: bool = Survey.red_first(both.x) < Survey.red_first(both.y)
			edges[ends if is_in_order else Vector2i(ends.y, ends.x)] = survey.contacts[both]
	for ramp: PackedInt32Array in [] if survey.areas.has_all(patches) else RampOrder.group(patches):
		for step: int in ramp.size() - 1:
			if not survey.areas.has_all([ramp[step], ramp[step + 1]]):
				edges[Vector2i(places[ramp[step]], places[ramp[step + 1]])] = RAMP_EDGES
	edges.sort()
	return edges


func _init(survey: Survey, patches: PackedInt32Array, master: PackedColorArray) -> void:
	_master = FitChoices.new(master)
	var wanted: Array[Oklch] = []
	for color: int in patches:
		var area: int = survey.areas.get(color, 1)
		wanted.append(Oklch.of(Columns.unpacked(color)))
		_choices.append(_master.of(Columns.unpacked(color), area))
		_borders.append([])
		var cheapest: int = _choices[-1].keys()[0]
		_taken.append(cheapest)
	var edges: Dictionary[Vector2i, int] = _edges_of(survey, patches)
	for ends: Vector2i in edges:
		_borders[ends.x].append(Border.new(ends.y, edges[ends], wanted[ends.x], wanted[ends.y]))
		_borders[ends.y].append(Border.new(ends.x, edges[ends], wanted[ends.y], wanted[ends.x]))


func _run() -> void:
	var cheapest: PackedInt32Array = _taken.duplicate()
	for _round: int in MOST_ROUNDS:
		var before: PackedInt32Array = _taken.duplicate()
		for patch: int in _taken.size():
			_settle(patch)
		for patch: int in mini(_taken.size(), PUSHERS):
			for choice: int in _choices[patch]:
				if choice != _taken[patch]:
					_try_push(patch, choice, cheapest)
		if _taken == before:
			break


## Gives a patch its best choice while all others stay, and returns the change in cost.
func _settle(patch: int) -> float:
	var old: float = _cost(patch, _taken[patch])
	var least: float = old
	for choice: int in _choices[patch]:
		if _choices[patch][choice] < least and choice != _taken[patch]:
			var cost: float = _cost(patch, choice)
			if cost < least:
				least = cost
				_taken[patch] = choice
	return least - old


## Gives a patch a choice and lets its large neighbors make way, unless all that is no gain.
func _try_push(patch: int, choice: int, cheapest: PackedInt32Array) -> void:
	var change: float = _cost(patch, choice) - _cost(patch, _taken[patch])
	var before: PackedInt32Array = _taken.duplicate()
	_taken[patch] = choice
	var pushers: PackedInt32Array = [patch]
	var next: int = 0
	while next < pushers.size():
		var pusher: int = pushers[next]
		next += 1
		for border: Border in _borders[pusher]:
			var other: int = border.other
			var old: int = _taken[other]
			if other >= PUSHERS or old != before[other]:
				continue
			if old == _taken[pusher] or (pusher == patch and old != cheapest[other]):
				change += _settle(other)
				if _taken[other] != old:
					pushers.append(other)
	if change >= 0.0:
		_taken = before


func _cost(patch: int, choice: int) -> float:
	if not _contrasts.has(choice):
		_contrasts[choice] = _master.tones.map(_master.tones[choice].distance_to)
	var contrasts: PackedFloat64Array = _contrasts[choice]
	var sum: float = 0.0
	for border: Border in _borders[patch]:
		var other: int = _taken[border.other]
		var contrast: float = contrasts[other]
		var lost: float = maxf(1.0 - contrast / VISIBLE, 0.0) * border.clarity
		# The master runs from dark to light.
		if (other - choice) * border.rise < 0.0:
			lost = maxf(lost, border.steepness)
		var noise: float = maxf(contrast - border.contrast, 0.0)
		sum += border.edges * (LOST_EDGE * lost + NOISE_WEIGHT * noise * noise)
	return _choices[patch][choice] + sum
