@tool
## Colors that the eye cannot tell apart. The library's [code]src/color/alike.rs[/code] is the same
## rule.

const UNSEEN_LEVELS: int = 6


## Each color as the first leader that looks like it. One that is like none leads, as do those in
## [param apart]. Padding stays as it is.
static func joined(colors: PackedColorArray, apart: PackedColorArray = []) -> PackedColorArray:
	var leaders: PackedColorArray = []
	var result: PackedColorArray = colors.duplicate()
	for place: int in colors.size():
		var own: Color = colors[place]
		if own.a == 0.0:
			continue
		var leader: int = -1 if own in apart else _first_like(own, leaders)
		if leader < 0:
			leaders.append(own)
		else:
			result[place] = leaders[leader]
	return result


## From what was [param made] of the joined [param shades], what becomes of the colors themselves.
## Each stays as far from its leader as it was, so faint texture is kept.
static func parted(
	colors: PackedColorArray, shades: PackedColorArray, made: PackedColorArray
) -> PackedColorArray:
	var result: PackedColorArray = made.duplicate()
	for place: int in colors.size():
		if colors[place] != shades[place]:
			var moved: Color = Color(made[place] + colors[place] - shades[place], made[place].a)
			result[place] = Color.hex(moved.clamp().to_rgba32())
	return result


static func _first_like(color: Color, others: PackedColorArray) -> int:
	for place: int in others.size():
		var gap: Color = others[place] - color
		if roundi(255.0 * maxf(absf(gap.r), maxf(absf(gap.g), absf(gap.b)))) <= UNSEEN_LEVELS:
			return place
	return -1
