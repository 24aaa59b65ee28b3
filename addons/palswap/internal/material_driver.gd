@tool
extends RefCounted
## Shows a column of colors on a CanvasItem, through a material that no other node shares.
##
## In a game the node holds that material, where its scripts can reach their own uniforms. In the
## editor only the RenderingServer does, so that a scene is saved as its author left it.

const Columns := preload("columns.gd")
const Obstacles := preload("obstacles.gd")
const Shaders := preload("canvas_shaders.gd")
const SourceHash := preload("source_hash.gd")
const SteppedLight := preload("stepped_light.gd")
const Table := preload("table.gd")

## What the node's own shader needs for the swapper's options to work.
var lacks: PackedStringArray = []

var _node: CanvasItem
## What the node held, and our copy of it.
var _original: Material
var _material: ShaderMaterial
var _is_hashed: bool
## The source colors beside the colors shown.
var _texture: ImageTexture
var _pixels: PackedInt32Array = []
var _hash: SourceHash
var _light: SteppedLight


func _init(node: CanvasItem, sharp_bilinear: bool, stepped_light: bool) -> void:
	_node = node
	_original = node.material
	var original: ShaderMaterial = _original as ShaderMaterial
	_material = ShaderMaterial.new()
	if original == null or original.shader in Obstacles.PLAIN_SHADERS:
		var is_sharp: bool = sharp_bilinear or (original and Shaders.is_sharp(original.shader))
		_material.shader = Shaders.built_in(is_sharp, stepped_light)
	else:
		_material = original.duplicate()
		_material.set_shader_parameter(&"palette_texture", null)
		lacks = Shaders.lacks(original.shader, sharp_bilinear, stepped_light)
	_light = SteppedLight.new() if Shaders.is_stepped(_material.shader) else null
	_is_hashed = SourceHash.is_read_by(_material.shader)
	if Engine.is_editor_hint():
		preview()
	else:
		node.material = _material


## False once someone has given the node another material.
func is_in_charge() -> bool:
	if Engine.is_editor_hint():
		return _node.material == _original and Obstacles.of(_node).is_empty()
	return _node.material == _material and not _node.use_parent_material


func release() -> void:
	if is_instance_valid(_node):
		# Assigning what a node already holds ends a preview.
		_node.material = _original if _node.material == _material else _node.material


## In the editor, keeps up with changes to the user's own uniforms.
func preview() -> void:
	RenderingServer.canvas_item_set_material(_node.get_canvas_item(), _material.get_rid())
	var original: ShaderMaterial = _original as ShaderMaterial
	if original == null or original.shader != _material.shader:
		return
	for uniform: Dictionary in original.shader.get_shader_uniform_list():
		var name: String = uniform["name"]
		var value: Variant = original.get_shader_parameter(name)
		if (
			not name.lstrip("_").begins_with("palette_")
			and value != _material.get_shader_parameter(name)
		):
			_material.set_shader_parameter(name, value)


func show(palette_set: PaletteSet, colors: PackedColorArray, flash: Color) -> void:
	var table: Table = palette_set._table
	if _light != null:
		_light.bind(_material.get_rid(), _node, palette_set, colors)
	var pixels: PackedInt32Array = []
	pixels.resize(2 * colors.size())
	for row: int in colors.size():
		pixels[2 * row] = table.sources[row].to_abgr32()
		pixels[2 * row + 1] = colors[row].to_abgr32()
	var size: Vector2i = Vector2i(2, colors.size())
	if _hash != table.source_hash:
		_hash = table.source_hash
		_texture = ImageTexture.create_from_image(Columns.image(pixels, size))
		_bind()
	elif pixels != _pixels:
		_texture.update(Columns.image(pixels, size))
	_pixels = pixels
	RenderingServer.material_set_param(_material.get_rid(), &"_palette_flash", flash)


func _bind() -> void:
	var rid: RID = _material.get_rid()
	if _is_hashed:
		_hash.bind(rid, _texture)
	else:
		RenderingServer.material_set_param(rid, &"palette_texture", _texture.get_rid())
	RenderingServer.material_set_param(rid, &"palette_index", 0)
	RenderingServer.material_set_param(rid, &"palette_flip_v", false)
	RenderingServer.material_set_param(rid, &"palette_offset_v", 0)
	# The column is complete, and opaque unless the swapper's palette_alpha is on.
	RenderingServer.material_set_param(rid, &"palette_alpha", true)
