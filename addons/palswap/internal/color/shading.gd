@tool
## Grows a whole ramp from one color, shaded as the source ramp is.

const Oklch := preload("oklch.gd")

## Below this chroma a color is gray, and its hue is noise.
const GRAY_CHROMA: float = 0.03
## Below this lightness, all shades look black.
const DARKEST: float = 0.15
## Near black or white, the shades are squeezed, but to no less than this part of their spacing.
const LEAST_SPACING: float = 0.4
const MOST_CHROMA_RATIO: float = 1.5
const MOST_HUE_SHIFT: float = PI / 9.0


## The middle shade becomes [param picked], unless that leaves no room for the shades beyond it.
## The others keep their distance from it. Padding stays as it is.
static func grow(sources: PackedColorArray, picked: Color) -> PackedColorArray:
	var shades: Array[Oklch] = []
	for source: Color in sources:
		if source.a > 0.0:
			shades.append(Oklch.of(source))
	if shades.is_empty():
		return sources
	shades.sort_custom(func(a: Oklch, b: Oklch) -> bool: return a.lightness < b.lightness)
	var middle: Oklch = shades[shades.size() >> 1]
	var below: float = middle.lightness - shades[0].lightness
	var above: float = shades[-1].lightness - middle.lightness

	var base: Oklch = Oklch.of(picked.clamp())
	var lowest: float = DARKEST + below * LEAST_SPACING if below > 0.0 else 0.0
	base.lightness = clampf(base.lightness, lowest, 1.0 - above * LEAST_SPACING)

	var ramp: PackedColorArray = sources.duplicate()
	for row: int in ramp.size():
		if ramp[row].a > 0.0:
			var shade: Oklch = Oklch.of(ramp[row])
			var rise: float = shade.lightness - middle.lightness
			if rise > 0.0:
				rise *= minf(1.0, (1.0 - base.lightness) / above)
			elif rise < 0.0:
				rise *= minf(1.0, (base.lightness - DARKEST) / below)
			ramp[row] = _follow(base, rise, shade, middle)
	return ramp


## Differs from [param base] in chroma and hue as [param shade] does from [param middle].
static func _follow(base: Oklch, rise: float, shade: Oklch, middle: Oklch) -> Color:
	var result: Oklch = Oklch.new(base.lightness + rise, base.chroma, base.hue)
	if middle.chroma >= GRAY_CHROMA:
		result.chroma *= minf(shade.chroma / middle.chroma, MOST_CHROMA_RATIO)
		if shade.chroma >= GRAY_CHROMA:
			var shift: float = angle_difference(middle.hue, shade.hue)
			result.hue += clampf(shift, -MOST_HUE_SHIFT, MOST_HUE_SHIFT)
	return result.to_color()
