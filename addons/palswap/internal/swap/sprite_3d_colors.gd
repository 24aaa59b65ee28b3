@tool
extends "node_colors.gd"
## Shows a look on a Sprite3D or an AnimatedSprite3D.

## The sprite's settings have changed, and so may what keeps the look from showing.
signal followed

const Features := preload("shader_features.gd")
const Override := preload("sprite_3d_override.gd")

var _material: ShaderMaterial = ShaderMaterial.new()
var _sprite: SpriteBase3D
var _override: Override
var _colors: ShownColors
var _options: int = 0


func _init(sprite: SpriteBase3D) -> void:
	_sprite = sprite


func show_look(_swapper: int, colors: ShownColors, options: int) -> void:
	if _colors != null:
		_colors.repainted.disconnect(_bind)
	_colors = colors
	_options = options
	if colors != null:
		if _override == null:
			_override = Override.new(_sprite, _material)
			_override.followed.connect(followed.emit)
		colors.repainted.connect(_bind)
		_bind()
	elif _override != null:
		_override.release()
		_override = null


func warnings() -> PackedStringArray:
	return _override.warnings() if _override != null else PackedStringArray()


func _bind() -> void:
	_override.features = (_colors.features() | _options) & ~(Features.SMALL | Features.STEPPED)
	_colors.bind(_material.get_rid(), _override.features)
