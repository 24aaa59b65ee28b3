@tool
extends RefCounted
## Draws a Sprite3D or an AnimatedSprite3D with a material, in step with its frame and its flags.
## That is done on the server and not on the node, so that it is never saved into a scene.

## The sprite's settings have changed, and so may its warnings.
signal followed

const Cells := preload("../set/cells.gd")
const Shaders := preload("sprite_3d_shaders.gd")

## Those of shader_features.gd.
var features: int = 0

var _sprite: SpriteBase3D
var _material: ShaderMaterial
var _art: Texture2D
var _followed_settings: Array = []


func _init(sprite: SpriteBase3D, material: ShaderMaterial) -> void:
	_sprite = sprite
	_material = material
	# A sprite has no signal for most of its settings. This comes after every script has run.
	RenderingServer.frame_pre_draw.connect(_follow_sprite)


func release() -> void:
	RenderingServer.frame_pre_draw.disconnect(_follow_sprite)
	if is_instance_valid(_sprite):
		_override_with(_sprite.material_override)


func warnings() -> PackedStringArray:
	if _art != null and Cells.is_compressed(_art):
		return ["This sprite cannot be swapped. " + Cells.COMPRESSED]
	return []


func _follow_sprite() -> void:
	# Every frame, as any assignment to the sprite's own override undoes it, even of null to null.
	_override_with(_sprite.material_override if _sprite.material_override else _material)
	var frame: Texture2D = _current_art()
	if frame != _art:
		_art = frame
		_material.set_shader_parameter(&"art", _art)

	var settings: Array = [
		features,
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
	_material.shader = Shaders.matching(_sprite, features)
	_material.render_priority = _sprite.render_priority
	_material.set_shader_parameter(&"alpha_hash_scale", _sprite.alpha_hash_scale)
	_material.set_shader_parameter(&"alpha_scissor_threshold", _sprite.alpha_scissor_threshold)
	followed.emit()


func _current_art() -> Texture2D:
	if _sprite is Sprite3D:
		return (_sprite as Sprite3D).texture
	var animated: AnimatedSprite3D = _sprite as AnimatedSprite3D
	var frames: SpriteFrames = animated.sprite_frames
	if frames == null or not frames.has_animation(animated.animation):
		return null
	return frames.get_frame_texture(animated.animation, animated.frame)


func _override_with(material: Material) -> void:
	var rid: RID = material.get_rid() if material != null else RID()
	RenderingServer.instance_geometry_set_material_override(_sprite.get_instance(), rid)
