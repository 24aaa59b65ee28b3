@tool
## What keeps a swap from showing on a node, in words that name the remedy.

const GradedShaders := preload("graded_shaders.gd")
const Shaders := preload("canvas_shaders.gd")
const SourceHash := preload("source_hash.gd")

const SCAN_SHADER: Shader = preload("../palette.gdshader")
const WHITE_BOX: String = "This material makes a CanvasGroup a white box. Give it to the children."
const HOLDERS: PackedStringArray = ["Node2D", "Control", "Marker2D", "Parallax2D", "PathFollow2D"]


## Why a node cannot be swapped, or an empty string.
static func of(node: Node) -> String:
	if node is CanvasItem:
		return _in_2d(node as CanvasItem)
	if node is not SpriteBase3D:
		return "Make this a child of a 2D node, a Control, a Sprite3D or an AnimatedSprite3D."
	if (node as SpriteBase3D).material_override != null:
		return "The sprite has a Material Override, so it is not swapped. Clear that to swap it."
	return ""


## Whether a shader only swaps, so that a swapper loses nothing by putting its own in its place.
static func is_plain(shader: Shader) -> bool:
	return shader == SCAN_SHADER or GradedShaders.ungraded(shader) in Shaders.BUILT_IN


## Why swapping a node would show nothing, or an empty string.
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


## A group is drawn from the screen, which these shaders do not read.
static func is_white_box(node: Node) -> bool:
	var group: CanvasGroup = node as CanvasGroup
	if group == null or group.use_parent_material or group.material is not ShaderMaterial:
		return false
	return is_plain((group.material as ShaderMaterial).shader)


static func _in_2d(item: CanvasItem) -> String:
	if item is CanvasGroup:
		return "A CanvasGroup cannot be swapped. Put a Node2D inside it, and swap that."
	if item.use_parent_material:
		return "The parent has Use Parent Material on. Turn that off, or move this up a level."
	if item.material is CanvasItemMaterial and item.material.get(&"particles_animation"):
		return (
			"The parent has a material that plays a flipbook, so it is not swapped. Replace it "
			+ "with a ShaderMaterial of palette_particles.gdshader, which has the same settings."
		)
	# A server's export leaves a placeholder for any material, and draws nothing.
	var is_free: bool = item.material == null or item.material is PlaceholderMaterial
	if not (is_free or _can_drive(item.material as ShaderMaterial)):
		return (
			"The parent has a material of its own, so it is not swapped. Clear it, include "
			+ "palette.gdshaderinc in its shader, or use PaletteSet.bake()."
		)
	return ""


static func _can_drive(material: ShaderMaterial) -> bool:
	if material == null:
		return false
	var shader: Shader = material.shader
	return is_plain(shader) or SourceHash.declares(shader, "_palette_flash")
