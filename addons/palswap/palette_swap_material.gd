@tool
class_name PaletteSwapMaterial
extends ShaderMaterial
## Swaps the colors of any CanvasItem, at the same cost for any number of colors.
##
## It draws the same pixels as [code]palette.gdshader[/code], for up to 1,024 source colors.
## To add an effect of your own, set [member ShaderMaterial.shader] to a shader that includes
## [code]palette_hashed.gdshaderinc[/code].
## [codeblock]
## var swap := PaletteSwapMaterial.new()
## swap.palette_texture = preload("res://slime_palettes.png")
## swap.palette_index = 2
## $Sprite2D.material = swap
## [/codeblock]

const GroupWatch := preload("internal/swap/group_watch.gd")
const Lookup := preload("internal/set/lookup.gd")

const _SHADER: Shader = preload("palette_hashed.gdshader")
const _SHARP_SHADER: Shader = preload("palette_hashed_sharp.gdshader")
const _SHARP: String = "PALSWAP_SHARP_BILINEAR"

## One pixel a color. The left column holds the art's colors, and each other column a palette.
## It may be enlarged to big swatches.
## [br][br]
## Setting the shader parameter of this name instead makes the material work as
## [code]palette.gdshader[/code] does, by a slower scan, until this property is set again.
@export var palette_texture: Texture2D:
	get:
		return _parameter(&"palette_texture", _empty_texture)
	set(value):
		set_shader_parameter(&"palette_texture", value)
		_empty_texture = value if get_shader_parameter(&"palette_texture") == null else null
		_bind_lookup()

## Which palette to show. 0 is the second column, and -1 shows the art as drawn.
@export_range(-1, 64, 1, "or_greater") var palette_index: int = 0:
	get:
		return _parameter(&"palette_index", 0)
	set(value):
		set_shader_parameter(&"palette_index", value)

## Mirrors the palette top to bottom.
@export var palette_flip_v: bool = false:
	get:
		return _parameter(&"palette_flip_v", false)
	set(value):
		set_shader_parameter(&"palette_flip_v", value)

## Shifts the palette down by this many rows, wrapping. Animate it to cycle colors.
@export var palette_offset_v: int = 0:
	get:
		return _parameter(&"palette_offset_v", 0)
	set(value):
		set_shader_parameter(&"palette_offset_v", value)

## Multiplies the art's alpha by the palette's. When off, a transparent cell keeps the art's color.
@export var palette_alpha: bool = false:
	get:
		return _parameter(&"palette_alpha", false)
	set(value):
		set_shader_parameter(&"palette_alpha", value)

## Keeps zoomed or rotated art from shimmering. The four nearest texels are swapped, and then
## blended across one pixel of the screen. The art needs a transparent pixel around it.
## [br][br]
## This chooses between two built-in shaders. In one of your own, write
## [code]#define PALSWAP_SHARP_BILINEAR[/code] above the include instead.
@export_custom(PROPERTY_HINT_NONE, "", PROPERTY_USAGE_EDITOR) var sharp_bilinear: bool = false:
	get:
		return shader != null and _SHARP in shader.code
	set(value):
		if shader in [_SHADER, _SHARP_SHADER]:
			shader = _SHARP_SHADER if value else _SHADER
		elif value != sharp_bilinear:
			push_warning("palswap: in a shader of your own, #define %s instead." % _SHARP)

var _lookup: Lookup
## Godot drops a parameter whose texture has no image yet, such as a new AtlasTexture.
var _empty_texture: Texture2D


func _init() -> void:
	if shader == null:
		shader = _SHADER
	GroupWatch.start()
	# This is emitted when the shader is replaced or edited.
	property_list_changed.connect(_bind_lookup)
	# On loading, the shader parameters are set before the script is.
	_bind_lookup()


## The inspector, animations, loading and duplicating all set shader parameters as properties.
func _set(property: StringName, value: Variant) -> bool:
	if property == &"shader_parameter/palette_texture":
		palette_texture = value
		return true
	return property.begins_with("shader_parameter/_palette_")


func _parameter(parameter: StringName, default: Variant) -> Variant:
	var value: Variant = get_shader_parameter(parameter)
	return default if value == null else value


## Whether its shader includes palette_hashed.gdshaderinc.
func _is_hashed() -> bool:
	if shader == null or shader == _SHADER:
		return shader != null
	return shader.get_shader_uniform_list().any(
		func(uniform: Dictionary) -> bool: return uniform["name"] == "_palette_slots"
	)


func _bind_lookup() -> void:
	var texture: Texture2D = palette_texture
	var is_needed: bool = texture != null and _is_hashed()
	var lookup: Lookup = Lookup.of(texture) if is_needed else null
	if lookup != _lookup:
		if _lookup != null:
			_lookup.rebuilt.disconnect(_bind_lookup)
		if lookup != null:
			lookup.rebuilt.connect(_bind_lookup)
		_lookup = lookup
	if _lookup != null:
		_lookup.bind(get_rid())
	elif texture != null:
		set_shader_parameter(&"palette_texture", texture)
