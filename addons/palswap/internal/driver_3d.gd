@tool
extends "driver.gd"
## Shows an appearance on a Sprite3D or an AnimatedSprite3D.

const Override := preload("sprite_3d_override.gd")
const Shaders := preload("sprite_3d_shaders.gd")

var _sprite: SpriteBase3D
var _override: Override


func _init(sprite: SpriteBase3D, sharp_bilinear: bool, stepped_light: bool) -> void:
	_sprite = sprite
	_coat = Coat.new(ShaderMaterial.new(), Shaders.matching(sprite, sharp_bilinear))
	_override = Override.new(sprite, _coat.material, sharp_bilinear)
	_override.shader_needed.connect(_coat.use_shader)
	if stepped_light:
		lacks.append("Stepped Light follows 2D lights, so it does nothing in 3D. Turn it off.")


func is_in_charge() -> bool:
	return _sprite.material_override == null


func warnings() -> PackedStringArray:
	return _override.warnings()


func release() -> void:
	_override.release()
