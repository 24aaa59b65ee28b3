@tool
extends RefCounted
## Shows a column of colors on a CanvasItem, through a material that no other node shares.
##
## In a game the node holds that material, where its scripts can reach their own uniforms. In the
## editor only the RenderingServer does, so that a scene is saved as its author left it.

const Columns := preload("columns.gd")
const SourceHash := preload("source_hash.gd")
const Table := preload("table.gd")

const SCAN_SHADER: Shader = preload("../palette.gdshader")
const HOLDERS: PackedStringArray = ["Node2D", "Control", "Marker2D", "Parallax2D", "PathFollow2D"]

var _node: CanvasItem
## What the node held, and our copy of it.
var _original: Material
var _material: ShaderMaterial
var _is_hashed: bool
## The source colors beside the colors shown.
var _texture: ImageTexture
var _pixels: PackedInt32Array = []
var _hash: SourceHash


## Why a node cannot be driven, or an empty string.
static func obstacle(node: Node) -> String:
	if node is not CanvasItem:
		return "Make this a child of a 2D node or a Control. For a Sprite3D, use PaletteSwap3D."
	if node is CanvasGroup:
		return "A CanvasGroup cannot be swapped. Put a Node2D inside it, and swap that."
	var item: CanvasItem = node as CanvasItem
	if item.use_parent_material:
		return "The parent has Use Parent Material on. Turn that off, or move this up a level."
	if item.material != null and not _can_drive(item.material as ShaderMaterial):
		return (
			"The parent has a material of its own, so it is not swapped. Clear it, include "
			+ "palette.gdshaderinc in its shader, or use PaletteSet.bake()."
		)
	return ""


## Why driving a node would show nothing, or an empty string.
static func lack_of_reach(node: Node) -> String:
	var only_holds: bool = node is CollisionObject2D or node.get_class() in HOLDERS
	if not only_holds or node.has_method(&"_draw"):
		return ""
	for child: Node in node.get_children():
		if child.get(&"use_parent_material") == true:
			return ""
	for layer: Node in node.find_children("*", "CanvasItem", true, false):
		if "texture" in layer or "sprite_frames" in layer or "tile_set" in layer:
			return (
				'The parent draws nothing. Move this under "%s", or turn on ' % layer.name
				+ "Material > Use Parent Material for each layer to swap."
			)
	return ""


static func _can_drive(material: ShaderMaterial) -> bool:
	if material == null:
		return false
	var shader: Shader = material.shader
	return (
		shader in [SourceHash.SHADER, SCAN_SHADER] or SourceHash.declares(shader, "_palette_flash")
	)


func _init(node: CanvasItem) -> void:
	_node = node
	_original = node.material
	var original: ShaderMaterial = _original as ShaderMaterial
	_material = ShaderMaterial.new()
	if original == null or original.shader in [SourceHash.SHADER, SCAN_SHADER]:
		_material.shader = SourceHash.SHADER
	else:
		_material = original.duplicate()
		_material.set_shader_parameter(&"palette_texture", null)
	_is_hashed = SourceHash.is_read_by(_material.shader)
	if Engine.is_editor_hint():
		preview()
	else:
		node.material = _material


## False once someone has given the node another material.
func is_in_charge() -> bool:
	if Engine.is_editor_hint():
		return _node.material == _original and obstacle(_node).is_empty()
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


func show(table: Table, colors: PackedColorArray, flash: Color) -> void:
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
