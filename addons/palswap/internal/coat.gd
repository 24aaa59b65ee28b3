@tool
extends RefCounted
## A material that shows a swatch. Its settings go to the RenderingServer, so none is ever saved.

const Coat := preload("coat.gd")
const GradedShaders := preload("graded_shaders.gd")
const Light := preload("light.gd")
const Shaders := preload("canvas_shaders.gd")
const SourceHash := preload("source_hash.gd")
const SteppedLight := preload("stepped_light.gd")
const Swatch := preload("swatch.gd")

const PARAMETERS: Array[StringName] = [
	&"palette_texture", &"palette_index", &"palette_flip_v", &"palette_offset_v", &"palette_alpha"
]

var material: ShaderMaterial
## The material has this, or in a daylight a copy of it.
var shader: Shader

var _shader_in_use: Shader
var _is_hashed: bool = true
var _stepped: SteppedLight
var _swatch: Swatch
var _texture: ImageTexture
var _hash: SourceHash
var _light: Light


func _init(its_material: ShaderMaterial, its_shader: Shader) -> void:
	material = its_material
	shader = its_shader
	_shader_in_use = shader
	material.shader = shader
	if shader != SourceHash.SHADER:
		_is_hashed = shader in Shaders.BUILT_IN or SourceHash.is_read_by(shader)
		_stepped = SteppedLight.new() if Shaders.is_stepped(shader) else null


func use_shader(new_shader: Shader) -> void:
	shader = new_shader
	var wanted: Shader = shader if _light == null else GradedShaders.of_unlisted(shader)
	if wanted != _shader_in_use:
		_shader_in_use = wanted
		material.shader = wanted


## Whether a script has changed a material that had only this coat's shader, a built-in one.
func differs_from(other: ShaderMaterial) -> bool:
	for parameter: StringName in PARAMETERS:
		if other.get_shader_parameter(parameter) != null:
			return true
	return other.shader != _shader_in_use


## Makes another material draw the same pixels. It scans the colors, which is quicker to set up than
## their hash.
func dress(other: ShaderMaterial) -> void:
	if other.shader != _shader_in_use:
		other.shader = _shader_in_use
	var rid: RID = other.get_rid()
	RenderingServer.material_set_param(rid, &"palette_texture", _texture.get_rid())
	RenderingServer.material_set_param(rid, &"palette_alpha", true)
	if _light != null:
		RenderingServer.material_set_param(rid, &"_palette_grade", _light.grade.get_rid())


## A coat of its own for a material that this has dressed.
func copy_onto(other: ShaderMaterial) -> Coat:
	var copy: Coat = Coat.new(ShaderMaterial.new(), shader)
	copy.material = other
	copy._shader_in_use = _shader_in_use
	copy._light = _light
	copy._hash = _hash
	copy._bind(_texture, _hash)
	# That has covered any texture that a script had set.
	var scripts_texture: Variant = other.get_shader_parameter(&"palette_texture")
	if scripts_texture != null:
		other.set_shader_parameter(&"palette_texture", scripts_texture)
	return copy


## [param node] is any that shows the material.
func wear(swatch: Swatch, node: Node) -> void:
	if swatch.column.light != _light:
		_light = swatch.column.light
		use_shader(shader)
		var grade: Variant = _light.grade.get_rid() as Variant if _light != null else null
		RenderingServer.material_set_param(material.get_rid(), &"_palette_grade", grade)
	var source_hash: SourceHash = swatch.column.layers.table.source_hash
	if swatch.texture != _texture or source_hash != _hash:
		_bind(swatch.texture, source_hash)
	if _stepped != null:
		rest()
		_swatch = swatch
		_swatch.repainted.connect(_bind_steps)
		_stepped.follow(node as CanvasItem)
		_bind_steps(swatch)


## Until it is worn again, a change of light costs it nothing.
func rest() -> void:
	if _swatch != null:
		_swatch.repainted.disconnect(_bind_steps)
		_swatch = null


## Coats with equal keys draw a swatch alike.
func key(node: Node) -> Variant:
	if _stepped == null:
		return shader
	return [shader, _stepped.follow(node as CanvasItem)]


func _bind(texture: ImageTexture, source_hash: SourceHash) -> void:
	var rid: RID = material.get_rid()
	if _is_hashed:
		source_hash.bind(rid, texture)
	else:
		RenderingServer.material_set_param(rid, &"palette_texture", texture.get_rid())
	if _hash == null:
		# The column is complete, and opaque unless the swapper's palette_alpha is on.
		RenderingServer.material_set_param(rid, &"palette_alpha", true)
	_texture = texture
	_hash = source_hash


func _bind_steps(swatch: Swatch) -> void:
	_stepped.bind(material.get_rid(), swatch.column.layers.palette_set, swatch.colors)
