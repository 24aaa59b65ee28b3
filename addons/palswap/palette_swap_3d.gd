@tool
class_name PaletteSwap3D
extends Node
## Swaps the colors of its parent, a [Sprite3D] or an [AnimatedSprite3D].
##
## It follows the sprite's current frame and its flags, such as billboard, shaded and alpha cut.
## The sprite's own properties are not changed. Import the art as Lossless, with Detect 3D disabled.
## For looks and effects, give the sprite a [PaletteSwapper] instead.

const Lookup := preload("internal/set/lookup.gd")
const Obstacles := preload("internal/swap/obstacles.gd")
const Override := preload("internal/swap/sprite_3d_override.gd")

## See [member PaletteSwapMaterial.palette_texture].
@export var palette_texture: Texture2D:
	set(value):
		palette_texture = value
		_use_texture()

## Which palette to show. 0 is the second column, and -1 shows the art as drawn.
@export_range(-1, 64, 1, "or_greater") var palette_index: int = 0:
	set(value):
		palette_index = value
		_material.palette_index = value

## Mirrors the palette top to bottom.
@export var palette_flip_v: bool = false:
	set(value):
		palette_flip_v = value
		_material.palette_flip_v = value

## Shifts the palette down by this many rows, wrapping.
@export var palette_offset_v: int = 0:
	set(value):
		palette_offset_v = value
		_material.palette_offset_v = value

## Multiplies the art's alpha by the palette's. When off, a transparent cell keeps the art's color.
@export var palette_alpha: bool = false:
	set(value):
		palette_alpha = value
		_material.palette_alpha = value

var _material: PaletteSwapMaterial = PaletteSwapMaterial.new()
var _override: Override
## The material shares this, once the sprite's art has shown it which way the texture runs.
var _lookup: Lookup


func _enter_tree() -> void:
	if get_parent() is SpriteBase3D:
		_override = Override.new(get_parent() as SpriteBase3D, _material)
		_override.followed.connect(update_configuration_warnings)
		_use_texture()
	if not Engine.is_editor_hint() and _obstacle():
		push_warning("palswap: %s: %s" % [get_path(), _obstacle()])


func _exit_tree() -> void:
	if _override != null:
		_override.release()
		_override = null


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = [_obstacle()] if _obstacle() else []
	return warnings + _override.warnings() if _override != null else warnings


func _obstacle() -> String:
	if _override == null:
		return "Make this a child of a Sprite3D or an AnimatedSprite3D."
	return Obstacles.of(get_parent())


func _use_texture() -> void:
	if _override != null:
		_lookup = Lookup.of(palette_texture, get_parent()) if palette_texture != null else null
		_material.palette_texture = palette_texture
