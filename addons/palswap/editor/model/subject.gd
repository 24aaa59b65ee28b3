@tool
extends RefCounted
## What a selection means: the node that holds the material, its layers, and where its palettes are.

const NodeTextures := preload("../../internal/set/node_textures.gd")

## A scene with this many instances or swapped nodes that have art is a level, and no character.
const FIGURES_IN_A_LEVEL: int = 3
const SHADOW_NAME: String = "shadow"
const SHADOW_VALUE: float = 0.2
const INDEXED_SHADER: Shader = preload("../../palette_indexed.gdshader")
const UV_SHADER: Shader = preload("../../palette_uv.gdshader")

## Null when a set or a level was selected.
var node: Node
## The root of a level, which wants a time of day and not palettes of its own.
var level: Node
## A PaletteSwapper, a PaletteCrowd, a PaletteSwap3D or a ShaderMaterial. Null until it is set up.
var swap: Object
## Null where [member swap] takes a texture directly.
var palette_set: PaletteSet
var texture: Texture2D
## The node, and the layers that are swapped with it or will be.
var layers: Array[Node] = []
## The nodes that need Use Parent Material for all the art to be swapped.
var loose_layers: Array[CanvasItem] = []
## Whether the art's pixels are addresses and not colors.
var is_encoded: bool = false


static func swap_of(holder: Node) -> Object:
	if holder is PaletteCrowd:
		return holder
	for child: Node in holder.get_children():
		if child is PaletteSwapper or child is PaletteSwap3D:
			return child
	var material: ShaderMaterial = holder.get(&"material") as ShaderMaterial
	if material != null and material.shader != UV_SHADER:
		if material.get_shader_parameter(&"palette_texture") is Texture2D:
			return material
	return null


## A change to a node inside another scene's instance would not be saved.
static func is_editable(layer: Node, scene: Node) -> bool:
	return layer == scene or layer.owner == scene or scene.is_editable_instance(layer.owner)


static func daylight_of(holder: Node) -> Node:
	var found: Array[Node] = holder.find_children("*", "PaletteDaylight", false, false)
	return null if found.is_empty() else found[0]


## [param selected] is a Node, a PaletteSet or null.
func _init(selected: Object) -> void:
	palette_set = selected as PaletteSet
	node = selected as Node
	if node is PaletteSwapper or node is PaletteSwap3D or node is PaletteDaylight:
		node = node.get_parent()
	if node != null and _is_level(node):
		level = node
		node = null
	while node is CanvasItem and _follows_parent(node as CanvasItem):
		node = node.get_parent()
	if node is CanvasItem or node is SpriteBase3D:
		swap = swap_of(node)
		layers.append(node)
		_gather(node, true)
	else:
		node = null

	if swap is ShaderMaterial:
		texture = (swap as ShaderMaterial).get_shader_parameter(&"palette_texture")
		is_encoded = (swap as ShaderMaterial).shader == INDEXED_SHADER
	elif swap != null:
		palette_set = swap.get(&"palette_set")
		texture = swap.get(&"palette_texture")
	if palette_set != null:
		texture = palette_set.texture


func has_art() -> bool:
	return layers.any(_draws)


## The nodes from this one up to an ancestor that is swapped, which all need Use Parent Material for
## this one to follow. Empty if there is no such ancestor.
func links_to_swapped_ancestor() -> Array[CanvasItem]:
	var links: Array[CanvasItem] = []
	var link: CanvasItem = node as CanvasItem
	while link != null and swap_of(link) == null:
		if not link.use_parent_material:
			links.append(link)
		link = _parent_of(link)
	if link == null:
		links.clear()
	return links


static func _is_level(root: Node) -> bool:
	if swap_of(root) != null or _draws(root) or root is Control:
		return false
	if daylight_of(root) != null:
		return true
	if root.owner != null or root is CollisionObject2D or root is CollisionObject3D:
		return false
	if root is Node3D:
		# There only swappers follow the day.
		return root.find_children("*", "PaletteSwapper", true, false).size() >= FIGURES_IN_A_LEVEL
	var figures: int = 0
	for part: Node in root.find_children("*", "Node2D"):
		if part is TileMapLayer:
			return true
		var is_figure: bool = not part.scene_file_path.is_empty() or swap_of(part) != null
		if is_figure and (_draws(part) or part.find_children("*", "Node2D").any(_draws)):
			figures += 1
		if figures == FIGURES_IN_A_LEVEL:
			return true
	return false


static func _draws(part: Node) -> bool:
	return not NodeTextures.of(part).is_empty()


## A drop shadow is no part of what it lies under. Games name it so, or tint a sprite black.
static func _is_shadow(item: CanvasItem) -> bool:
	var is_black: bool = (item.modulate * item.self_modulate).v < SHADOW_VALUE
	return is_black or SHADOW_NAME in item.name.to_snake_case().split("_")


## Whether it is swapped as its parent is.
static func _follows_parent(item: CanvasItem) -> bool:
	return (
		item.use_parent_material
		and _parent_of(item) != null
		and swap_of(item) is not PaletteSwapper
	)


static func _parent_of(child: Node) -> CanvasItem:
	return child.get_parent() as CanvasItem


## Returns whether there is art under [param parent].
func _gather(parent: Node, is_linked: bool) -> bool:
	var has_found: bool = false
	for child: Node in parent.get_children():
		var item: CanvasItem = child as CanvasItem
		# A health bar on a character is no layer of it.
		if item == null or parent is not CanvasItem or (item is Control) != (node is Control):
			continue
		if (
			not _follows_parent(item)
			and (item.material != null or swap_of(item) != null or _is_shadow(item))
		):
			continue
		var follows: bool = is_linked and item.use_parent_material
		if follows or swap == null:
			layers.append(item)
		if _gather(item, follows) or _draws(item):
			has_found = true
			if not item.use_parent_material:
				loose_layers.append(item)
	return has_found
