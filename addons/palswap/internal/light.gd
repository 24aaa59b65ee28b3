@tool
extends RefCounted
## The light on some of a level: the time of day, and how deep they are in each zone. All who are
## equally deep share one.

signal changed

const Columns := preload("columns.gd")
const NamedChanges := preload("named_changes.gd")

## A node goes this many steps deep as it fades into a zone.
const DEEPEST: int = 12
## Art that has no row is lit through a cube of colors with this many to a side. PALETTE_CUBE in
## grade.gdshaderinc.
const SIDE: int = 12
const MOST_LIT_COLORS: int = SIDE * SIDE
## The cube's slices side by side, over a line that lists the colors that stay lit.
const GRADE_SIZE: Vector2i = Vector2i(SIDE * SIDE, SIDE + 1)

static var _cube: PackedColorArray = _new_cube()

## By the zone's instance ID.
var depths: Dictionary[int, int]
## How far the day is from one palette to the next.
var part: float = 0.0
## Goes up when [method ends] would give other colors.
var revision: int = 0
## What grade.gdshaderinc reads. It is transparent while the light changes nothing.
var grade: ImageTexture = ImageTexture.new()
var grade_image: Image

var _palettes: PackedStringArray = []
var _lit_colors: PackedInt32Array = []
## For each zone, in the order that they apply: its palette, tint, roof and weight.
var _zones: Array[Array] = []
var _cube_ends: Array[PackedColorArray]


static func _new_cube() -> PackedColorArray:
	var cube: PackedColorArray = []
	for green: int in SIDE:
		for blue: int in SIDE:
			for red: int in SIDE:
				cube.append(Color(Color(red, green, blue) / (SIDE - 1), 1.0))
	return cube


func _init(its_depths: Dictionary[int, int]) -> void:
	depths = its_depths


## [param palettes] are the two that the time is between, and [param lit_colors] are opaque pixels.
func change(palettes: PackedStringArray, its_part: float, lit_colors: PackedInt32Array) -> void:
	var zones: Array[Array] = []
	for id: int in depths:
		var zone: PaletteZone = instance_from_id(id) as PaletteZone
		if zone != null:
			zones.append([zone.palette, zone.tint, zone.indoors, float(depths[id]) / DEEPEST])
	if [palettes, lit_colors, zones] != [_palettes, _lit_colors, _zones]:
		_palettes = palettes
		_lit_colors = lit_colors
		_zones = zones
		_cube_ends = ends(null, [], _cube)
		revision += 1
	elif its_part == part:
		return
	part = its_part
	_paint_grade()
	changed.emit()


## Some colors in each of the two palettes. [param sources] are the colors that they were drawn in.
func ends(
	palette_set: PaletteSet, sources: PackedColorArray, colors: PackedColorArray
) -> Array[PackedColorArray]:
	var both: Array[PackedColorArray] = []
	for palette: String in _palettes:
		var lit: PackedColorArray = NamedChanges.apply(palette_set, palette, colors).duplicate()
		for zone: Array in _zones:
			lit = _in_zone(palette_set, zone, colors, lit)
		for row: int in 0 if _lit_colors.is_empty() else sources.size():
			if Columns.packed([sources[row]])[0] in _lit_colors:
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


func _paint_grade() -> void:
	var cube: PackedColorArray = Columns.mixed(_cube_ends[0], _cube_ends[1], part)
	var pixels: PackedInt32Array = []
	if cube != _cube:
		pixels = Columns.packed(cube) + _lit_colors.slice(0, MOST_LIT_COLORS)
	pixels.resize(GRADE_SIZE.x * GRADE_SIZE.y)
	var is_new: bool = grade_image == null
	grade_image = Columns.image(pixels, GRADE_SIZE)
	if is_new:
		grade.set_image(grade_image)
	else:
		grade.update(grade_image)
