@tool
## Version 1's fit: the colors of a master palette that come nearest to a ramp, with its shades kept
## distinct and in order. The library's [code]src/ramps/v1/fit.rs[/code] is the same rule.

const Oklch := preload("../../internal/color/oklch.gd")
const Shading := preload("../../internal/color/shading_v2.gd")

const COLOR_WEIGHT: float = 2.5
const CLEAR_STEP: float = 0.035
const UNCLEAR_STEP_COST: float = 0.02
const MERGE_COST: float = 10000.0


## The ramp is opaque, and the master has a visible color.
static func fit(ramp: PackedColorArray, master: PackedColorArray) -> PackedColorArray:
	var shades: Array[int] = Shading._dark_to_light(ramp)
	var choices: Array[int] = Shading._dark_to_light(master)
	var tones: Array[Oklch] = []
	for choice: int in choices:
		tones.append(Oklch.of(Color.hex(choice)))
	# For each choice, the least cost of the shades so far if the last of them takes it.
	var costs: PackedFloat64Array = []
	costs.resize(choices.size())
	var trails: Array[PackedInt32Array] = []
	for shade: int in shades:
		trails.append(PackedInt32Array() if trails.is_empty() else _step(costs, tones))
		var wanted: Oklch = Oklch.of(Color.hex(shade))
		for place: int in tones.size():
			costs[place] += (wanted.lightness - tones[place].lightness) ** 2
			costs[place] += COLOR_WEIGHT * wanted.tinted(tones[place], -1.0).chroma ** 2

	var least: float = Array(costs).min()
	var taken: PackedInt32Array = [costs.find(least)]
	for place: int in range(shades.size() - 1, 0, -1):
		taken.insert(0, trails[place][taken[0]])
	var fitted: PackedColorArray = []
	for color: Color in ramp:
		fitted.append(Color.hex(choices[taken[shades.find(color.to_rgba32())]]))
	return fitted


## For each choice, the cheapest one for the shade before. Its cost goes into [param costs].
static func _step(costs: PackedFloat64Array, tones: Array[Oklch]) -> PackedInt32Array:
	var before: PackedFloat64Array = costs.duplicate()
	var trail: PackedInt32Array = []
	# Each is a cost and a choice.
	var darker: Array = [INF, 0]
	var clearly_darker: Array = [INF, 0]
	var clear_count: int = 0
	for place: int in tones.size():
		while tones[clear_count].lightness + CLEAR_STEP <= tones[place].lightness:
			clearly_darker = [clearly_darker, [before[clear_count], clear_count]].min()
			clear_count += 1
		var best: Array = [clearly_darker, darker, [before[place] + MERGE_COST, place]].min()
		darker = [darker, [before[place] + UNCLEAR_STEP_COST, place]].min()
		costs[place] = best[0]
		var choice: int = best[1]
		trail.append(choice)
	return trail
