@tool
extends RefCounted
## The light on some of a level: the time of day, and how deep they are in each zone. All who are
## equally deep share one.

signal changed

const Columns := preload("../color/columns.gd")
const NamedChanges := preload("../set/named_changes.gd")

## A node goes this many steps deep as it fades into a zone.
const DEEPEST: int = 12
## Art that has no row is lit through a cube of colors with this many to a side. PALSWAP_CUBE in
## grade.gdshaderinc.
const SIDE: int = 12
## Behind the cube's slices are one for the colors that stay lit, and one for the lamps' base.
const SLICES: int = SIDE + 2
const MOST_LIT_COLORS: int = SIDE * SIDE
## It is dark once this much of a palette shows.
const DARK_SHARE: float = 0.5

static var _cube: PackedColorArray = _new_cube()

## By the zone's instance ID.
var depths: Dictionary[int, int]
## How far the day is from one palette to the next.
var part: float = 0.0
## Goes up when [method ends] would give other colors.
var revision: int = 0
## What grade.gdshaderinc reads. It is transparent while the light changes nothing.
var grade: ImageTexture3D = ImageTexture3D.new()
var slices: Array[Image] = []
## False at noon, outside all zones.
var changes_colors: bool = false

var _day: Day = Day.new()
## For each zone, in the order that they apply: its palette, tint, roof and weight.
var _zones: Array[Array] = []
var _cube_ends: Array[PackedColorArray]


## A daylight's settings, while the time is between two of its palettes.
class Day:
	var palettes: PackedStringArray = ["", ""]
	var strength: float = 1.0
	var tint: Color = Color.WHITE
	## Opaque pixels.
	var lit_colors: PackedInt32Array = []
	## See lamps.gd. It changes no color, and is not among the values.
	var lamp_base: Color = Color.WHITE

	static func is_as_drawn(palette: String) -> bool:
		return palette in ["", "-1"]

	func values() -> Array:
		return [palettes, strength, tint, lit_colors]


## Gives a texture new slices. It stays the same texture to the materials that read it.
static func fill(texture: ImageTexture3D, its_slices: Array[Image]) -> void:
	var width: int = its_slices[0].get_width()
	if texture.get_width() == width:
		texture.update(its_slices)
	else:
		texture.create(Image.FORMAT_RGBA8, width, SIDE, its_slices.size(), false, its_slices)


static func _new_cube() -> PackedColorArray:
	var cube: PackedColorArray = []
	for blue: int in SIDE:
		for green: int in SIDE:
			for red: int in SIDE:
				cube.append(Color(Color(red, green, blue) / (SIDE - 1), 1.0))
	return cube


func _init(its_depths: Dictionary[int, int]) -> void:
	depths = its_depths


func change(day: Day, its_part: float) -> void:
	var zones: Array[Array] = []
	for id: int in depths:
		var zone: PaletteZone = instance_from_id(id) as PaletteZone
		if zone != null:
			zones.append([zone.palette, zone.tint, zone.indoors, float(depths[id]) / DEEPEST])
	if slices.is_empty() or day.values() != _day.values() or zones != _zones:
		_day = day
		_zones = zones
		_cube_ends = ends(null, [], _cube)
		revision += 1
	elif its_part == part and day.lamp_base == _day.lamp_base:
		return
	_day = day
	part = its_part
	var is_day: bool = (
		Day.is_as_drawn(day.palettes[0]) and (part == 0.0 or Day.is_as_drawn(day.palettes[1]))
	)
	changes_colors = not (is_day and zones.is_empty())
	_paint_grade()
	changed.emit()


func has_lit_colors() -> bool:
	return not _day.lit_colors.is_empty()


func bind(material: RID) -> void:
	RenderingServer.material_set_param(material, &"_palette_grade", grade.get_rid())


## Some colors in each of the two palettes. [param sources] are the colors that they were drawn in.
func ends(
	palette_set: PaletteSet, sources: PackedColorArray, colors: PackedColorArray
) -> Array[PackedColorArray]:
	var both: Array[PackedColorArray] = []
	for palette: String in _day.palettes:
		var lit: PackedColorArray = _in_palette(palette_set, palette, colors)
		for zone: Array in _zones:
			lit = _in_zone(palette_set, zone, colors, lit)
		for row: int in sources.size() if has_lit_colors() else 0:
			if Columns.packed([sources[row]])[0] in _day.lit_colors:
				lit[row] = colors[row]
		both.append(lit)
	return both


static func _in_zone(
	palette_set: PaletteSet, zone: Array, unlit: PackedColorArray, lit: PackedColorArray
) -> PackedColorArray:
	var palette: String = zone[0]
	var tint: Color = zone[1]
	var weight: float = zone[3]
	var inside: PackedColorArray = NamedChanges.apply(
		palette_set, palette, unlit if zone[2] else lit
	)
	var result: PackedColorArray = lit.duplicate()
	for row: int in result.size():
		result[row] = lit[row].lerp((inside[row] * Color(tint, 1.0)).clamp(), weight)
	return result


func _in_palette(
	palette_set: PaletteSet, palette: String, unlit: PackedColorArray
) -> PackedColorArray:
	var lit: PackedColorArray = unlit.duplicate()
	if Day.is_as_drawn(palette):
		return lit
	for turn: int in ceili(_day.strength):
		var next: PackedColorArray = NamedChanges.apply(palette_set, palette, lit)
		var share: float = _day.strength - turn
		lit = next if share >= 1.0 else Columns.mixed(lit, next, share)
	var tint: Color = Color.WHITE.lerp(Color(_day.tint, 1.0), minf(_day.strength, 1.0))
	var is_painted: bool = palette_set != null and palette in palette_set.palette_names
	for row: int in lit.size() if tint != Color.WHITE else 0:
		# What an artist has left as it is, such as a lamp, stays lit.
		if not (is_painted and lit[row].is_equal_approx(unlit[row])):
			lit[row] = (lit[row] * tint).clamp()
	return lit


## From 0 at noon, when a lamp adds its light as Godot's own would, to 1, when it restores the day.
func _darkness() -> float:
	var share: float = 0.0 if Day.is_as_drawn(_day.palettes[0]) else 1.0 - part
	share += 0.0 if Day.is_as_drawn(_day.palettes[1]) else part
	share *= _day.strength
	for zone: Array in _zones:
		var weight: float = zone[3]
		share = maxf(share, weight)
	return minf(share / DARK_SHARE, 1.0)


func _paint_grade() -> void:
	var cube: PackedColorArray = Columns.mixed(_cube_ends[0], _cube_ends[1], part)
	var pixels: PackedInt32Array = []
	if cube != _cube:
		pixels = Columns.packed(cube) + _day.lit_colors.slice(0, MOST_LIT_COLORS)
	var area: int = SIDE * SIDE
	pixels.resize(area * SLICES)
	pixels[area * (SLICES - 1)] = (_day.lamp_base * _darkness()).to_abgr32()
	slices = []
	for start: int in range(0, pixels.size(), area):
		slices.append(Columns.image(pixels.slice(start, start + area), Vector2i(SIDE, SIDE)))
	fill(grade, slices)
