@tool
extends RefCounted
## A column as a palette texture. All who show the same colors share one, so that a change of light
## costs by the number of looks and not of nodes.

signal repainted(swatch: Swatch)

const Appearance := preload("appearance.gd")
const Column := preload("column.gd")
const Columns := preload("columns.gd")
const Swatch := preload("swatch.gd")

## By their keys. An entry leaves when its last user does.
static var _shared: Dictionary[Array, Swatch] = {}

var column: Column
var colors: PackedColorArray
## The source colors beside the colors shown.
var texture: ImageTexture
## The materials that its users share, by what else those have in common.
var coats: Dictionary[Variant, RefCounted] = {}
## Each must [method leave].
var users: int = 0

var _key: Array
var _cycle_offsets: PackedFloat64Array
var _pixels: PackedInt32Array = []


## Trades [param held], which may be null, for the swatch of an appearance.
static func trade(
	held: Swatch, appearance: Appearance, time: float, cycle_offsets: PackedFloat64Array
) -> Swatch:
	var its_colors: PackedColorArray = appearance.colors()
	var key: Array = Column.key_of(appearance, its_colors, time)
	key.append(cycle_offsets)
	var swatch: Swatch = _shared.get(key)
	if swatch == null:
		# A fade keeps to one texture.
		var is_spare: bool = held != null and held.users == 1
		swatch = held if is_spare else Swatch.new()
		swatch._become(key, Column.new(appearance, its_colors, time), cycle_offsets)
	swatch.users += 1
	if held != null:
		held.leave()
	return swatch


func leave() -> void:
	users -= 1
	if users == 0:
		coats.clear()
		_shared.erase(_key)


func _become(key: Array, new_column: Column, cycle_offsets: PackedFloat64Array) -> void:
	if column != null and column.light != null:
		column.light.changed.disconnect(_repaint)
	_shared.erase(_key)
	_shared[key] = self
	_key = key
	column = new_column
	_cycle_offsets = cycle_offsets
	if column.light != null:
		column.light.changed.connect(_repaint)
	_repaint()


func _repaint() -> void:
	# Its users are about to trade it for one of the set as that is now.
	if column.layers.revision != column.layers.palette_set._revision:
		return
	colors = column.shown(_cycle_offsets)
	var sources: PackedColorArray = column.layers.table.sources
	var pixels: PackedInt32Array = []
	pixels.resize(2 * colors.size())
	for row: int in colors.size():
		pixels[2 * row] = sources[row].to_abgr32()
		pixels[2 * row + 1] = colors[row].to_abgr32()
	if pixels == _pixels:
		return
	var image: Image = Columns.image(pixels, Vector2i(2, colors.size()))
	if pixels.size() == _pixels.size():
		texture.update(image)
	else:
		texture = ImageTexture.create_from_image(image)
	_pixels = pixels
	repainted.emit(self)
