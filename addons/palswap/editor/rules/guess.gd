@tool
extends RefCounted
## The ramps of some art, from its colors, which of them touch, and where they lie. The library's
## [code]src/ramps/find.rs[/code] is the same rule, and says what each number is for.

const Cells := preload("../../internal/set/cells.gd")
const Columns := preload("../../internal/color/columns.gd")
const Edges := preload("../../internal/set/edges.gd")
const Figures := preload("figures.gd")
const Group := preload("group.gd")
const Oklch := preload("../../internal/color/oklch.gd")
const RampNames := preload("ramp_names.gd")
const Shades := preload("shades.gd")
const SkinFinder := preload("skin.gd")
const SmoothArt := preload("smooth_art.gd")
const Survey := preload("survey.gd")

const BLACK: float = 0.19
const MAIN_LINE: Array[float] = [0.43, 1.0, 0.2]
const OUTER_LINE: Array[float] = [0.43, 0.06, 0.6]
const INNER_LINE: Array[float] = [0.3, 0.04, 1.5]
const MOST_IN_LINES: float = 0.6
const DYED_LEEWAY: float = 1.4
const SPECK: float = 0.005

## Then nothing else is set.
var has_too_many_colors: bool = false
## Whether some of the colors look alike. Those are in one ramp.
var has_alike: bool = false
## The largest first, each as RGB values from dark to light.
var ramps: Array[PackedInt32Array] = []
## A word for each ramp, which may repeat. A few pixels of one color have none.
var names: PackedStringArray = []
## The dark colors of the art's lines, and the solid ones that it is drawn on.
var outline: PackedInt32Array = []
var background: PackedInt32Array = []
## As [member PaletteSet.edges]. There are none unless the art is smooth.
var edges: PackedInt32Array = []

var _survey: Survey
var _figures: Figures = Figures.new()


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
	for image: Image in images:
		_figures.add(image)
	_figures.merge(Edges.main_ends(edges))
	var shades: Shades = Shades.new(_survey.colors())
	_survey = _survey.merged(shades.leaders)
	_figures.merge(shades.leaders)

	var drawn: Array = Array(_survey.colors()).filter(
		func(own: int) -> bool: return not _is_behind(own)
	)
	var inks: Array = _inks(drawn)
	_take(_grouped(drawn.filter(func(own: int) -> bool: return own not in inks)), shades)
	outline = shades.with_followers(inks)
	background = shades.with_followers(Array(_survey.colors()).filter(_is_behind))
	has_alike = (ramps + [outline, background]).any(_has_alike)


static func _has_alike(ramp: PackedInt32Array) -> bool:
	return Shades.new(ramp).all() != ramp


func _is_behind(color: int) -> bool:
	return (
		edges.is_empty() and _figures.of(color)[Figures.IN_BACKDROPS] > _survey.areas[color] / 2.0
	)


## None if they would be all.
func _inks(colors: PackedInt32Array) -> PackedInt32Array:
	var silhouette: int = 0
	var area: int = 0
	for color: int in colors:
		area += _survey.areas[color]
		silhouette += _figures.of(color)[Figures.AROUND]
	var inks: PackedInt32Array = []
	for color: int in colors:
		var around: int = _figures.of(color)[Figures.AROUND]
		var within: int = 0
		for other: int in colors:
			within += _survey.contact(color, other)
		var is_main: bool = (
			around > silhouette / 2.0 and _survey.areas[color] <= MOST_IN_LINES * area
		)
		if (
			Oklch.of(Columns.unpacked(color)).lightness < BLACK
			or _is_line(color, MAIN_LINE if is_main else OUTER_LINE, around)
			or _is_line(color, INNER_LINE, around + within)
		):
			inks.append(color)
	return inks if inks.size() < colors.size() else PackedInt32Array()


func _is_line(color: int, line: Array[float], edge_count: int) -> bool:
	var tone: Oklch = Oklch.of(Columns.unpacked(color))
	var is_thin: bool = edge_count > line[2] * _survey.areas[color]
	return tone.lightness < line[0] and tone.chroma < line[1] and is_thin


func _grouped(colors: PackedInt32Array) -> Array[Group]:
	var groups: Array[Group] = []
	for color: int in colors:
		groups.append(Group.new(color, colors, _survey, _figures))
	Group.gather(groups, 1.0)
	SkinFinder.new(groups, _survey).mark()
	Group.gather(groups, DYED_LEEWAY)
	return groups


func _take(groups: Array[Group], shades: Shades) -> void:
	var total: int = 0
	for own: Group in groups:
		total += own.area
	for own: Group in groups:
		ramps.append(shades.with_followers(own.colors))
		var is_speck: bool = ramps[-1].size() == 1 and own.area < SPECK * total
		names.append(own.verdict if own.verdict or is_speck else RampNames.of(ramps[-1]))
