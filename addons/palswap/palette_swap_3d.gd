@tool
class_name PaletteSwap3D
extends Node
## Swaps the colors of its parent, a [Sprite3D] or an [AnimatedSprite3D].
##
## It follows the sprite's current frame and its flags, such as billboard, shaded and alpha cut.
## The sprite's own properties are not changed. Import the art as Lossless, with Detect 3D disabled.

const Cells := preload("internal/cells.gd")
const Shaders := preload("internal/sprite_3d_shaders.gd")

## See [member PaletteSwapMaterial.palette_texture].
@export var palette_texture: Texture2D:
	set(value):
		palette_texture = value
		_material.palette_texture = value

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
var _sprite: SpriteBase3D
var _art: Texture2D
var _followed_settings: Array = []


func _enter_tree() -> void:
	_sprite = get_parent() as SpriteBase3D
	_followed_settings = []
	if _sprite != null:
		# A sprite has no signal for most of its settings. This comes after every script has run.
		RenderingServer.frame_pre_draw.connect(_follow_sprite)
	if not Engine.is_editor_hint():
		for warning: String in _setup_warnings():
			push_warning("palswap: %s: %s" % [get_path(), warning])


func _exit_tree() -> void:
	if _sprite != null:
		RenderingServer.frame_pre_draw.disconnect(_follow_sprite)
		_override_with(_sprite.material_override)
		_sprite = null


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = _setup_warnings()
	if _art != null and Cells.is_compressed(_art):
		warnings.append("This sprite cannot be swapped. " + Cells.COMPRESSED)
	return warnings


func _setup_warnings() -> PackedStringArray:
	if _sprite == null:
		return ["Make this a child of a Sprite3D or an AnimatedSprite3D."]
	if _sprite.material_override != null:
		return ["The sprite has a Material Override, so it is not swapped. Clear that to swap it."]
	return []


func _follow_sprite() -> void:
	# Every frame, as any assignment to the sprite's own override undoes it, even of null to null.
	_override_with(_sprite.material_override if _sprite.material_override else _material)
	var art: Texture2D = _current_art()
	if art != _art:
		_art = art
		_material.set_shader_parameter(&"art", art)

	var settings: Array = [
		_sprite.alpha_cut,
		_sprite.alpha_hash_scale,
		_sprite.alpha_scissor_threshold,
		_sprite.billboard,
		_sprite.double_sided,
		_sprite.fixed_size,
		_sprite.material_override,
		_sprite.no_depth_test,
		_sprite.render_priority,
		_sprite.shaded,
		_sprite.transparent,
	]
	if settings == _followed_settings:
		return
	_followed_settings = settings
	_material.shader = Shaders.matching(_sprite)
	_material.render_priority = _sprite.render_priority
	_material.set_shader_parameter(&"alpha_hash_scale", _sprite.alpha_hash_scale)
	_material.set_shader_parameter(&"alpha_scissor_threshold", _sprite.alpha_scissor_threshold)
	update_configuration_warnings()


func _current_art() -> Texture2D:
	if _sprite is Sprite3D:
		return (_sprite as Sprite3D).texture
	var animated: AnimatedSprite3D = _sprite as AnimatedSprite3D
	var frames: SpriteFrames = animated.sprite_frames
	if frames == null or not frames.has_animation(animated.animation):
		return null
	return frames.get_frame_texture(animated.animation, animated.frame)


## Set on the server and not on the node, so that it is never saved into a scene.
func _override_with(material: Material) -> void:
	var rid: RID = material.get_rid() if material != null else RID()
	RenderingServer.instance_geometry_set_material_override(_sprite.get_instance(), rid)
