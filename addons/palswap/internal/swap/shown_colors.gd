@tool
extends RefCounted
## The colors that a look has just now, ready for a shader. All who show the same still colors share
## one, so that a change of light costs by the number of looks and not of nodes.

signal repainted

const Appearance := preload("../effects/appearance.gd")
const Column := preload("../effects/column.gd")
const Columns := preload("../color/columns.gd")
const Features := preload("shader_features.gd")
const Layout := preload("../set/layout.gd")
const Light := preload("../effects/light.gd")
const ShownColors := preload("shown_colors.gd")
const SourceHash := preload("../set/source_hash.gd")

## By their keys. An entry leaves when its last user does.
static var _shared: Dictionary[Array, WeakRef] = {}

var column: Column
## One color for each row, rounded as in a baked file: as in the day, and as in the light.
var day: PackedColorArray
var lit: PackedColorArray

## Empty while it is one node's own.
var _key: Array = []
var _cycle_offsets: PackedFloat64Array
var _flash: Color
var _texture: ImageTexture
var _is_texture_current: bool = false


## Those of an appearance. While that [param is_moving], it keeps to the one that it [param held].
static func of(
	appearance: Appearance,
	time: float,
	offsets: PackedFloat64Array,
	is_moving: bool,
	held: ShownColors
) -> ShownColors:
	var colors: PackedColorArray = appearance.colors()
	var shown: ShownColors = held if is_moving and held != null and held._key.is_empty() else null
	if not is_moving:
		var key: Array = Column.key_of(appearance, colors, time)
		key.append(offsets)
		var known: WeakRef = _shared.get(key)
		if known != null:
			return known.get_ref()
		shown = ShownColors.new()
		shown._key = key
		_shared[key] = weakref(shown)
	elif shown == null:
		shown = ShownColors.new()
	shown._show(Column.new(appearance, colors, time), offsets, appearance.flash_color())
	return shown


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_key)


## What a shader needs to show them.
func features() -> int:
	var is_small: bool = column.settings.table.source_hash.is_small()
	return Features.LOOK | (Features.SMALL if is_small else 0) | Features.of_light(column.light)


## Gives a material what look.gdshaderinc reads with some features.
func bind(material: RID, its_features: int) -> void:
	var source_hash: SourceHash = column.settings.table.source_hash
	if its_features & Features.SMALL:
		source_hash.bind_small(material)
		RenderingServer.material_set_param(material, &"_palette_day_colors", day)
		RenderingServer.material_set_param(material, &"_palette_lit_colors", lit)
	else:
		source_hash.bind(material, texture())
	RenderingServer.material_set_param(material, &"_palette_flash", _flash)
	if its_features & Features.LIGHT:
		column.light.bind(material)
		RenderingServer.material_set_param(
			material, &"_palette_status_share", column.status_share()
		)


## A palette texture, whose two palettes are [member day] and [member lit].
func texture() -> ImageTexture:
	if not _is_texture_current:
		_is_texture_current = true
		var cells: PackedInt32Array = Columns.packed(column.settings.table.sources + day + lit)
		var rows: Image = Columns.image(cells, Vector2i(day.size(), 3))
		var image: Image = Layout.in_columns(rows, Layout.Kind.ROWS)
		if _texture != null and _texture.get_height() == day.size():
			_texture.update(image)
		else:
			_texture = ImageTexture.create_from_image(image)
	return _texture


func _show(new_column: Column, cycle_offsets: PackedFloat64Array, flash: Color) -> void:
	var old_light: Light = column.light if column != null else null
	if old_light != new_column.light and old_light != null:
		old_light.changed.disconnect(_repaint)
	if old_light != new_column.light and new_column.light != null:
		new_column.light.changed.connect(_repaint)
	column = new_column
	_cycle_offsets = cycle_offsets
	_flash = flash
	day = Columns.rounded(column.by_day(cycle_offsets))
	_repaint()


func _repaint() -> void:
	# Its users are about to trade it for one of the set as that is now.
	if column.settings.revision == column.settings.palette_set._revision:
		lit = Columns.rounded(column.shown(_cycle_offsets)) if column.light != null else day
		_is_texture_current = false
		repainted.emit()
