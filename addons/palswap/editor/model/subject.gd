@tool
extends RefCounted
## What a selection means: the node that holds the swap, its layers, and where its palettes are.

const LayeredColors := preload("../../internal/swap/layered_colors.gd")
const NodeArt := preload("node_art.gd")
const NodeTextures := preload("../../internal/set/node_textures.gd")
const Obstacles := preload("../../internal/swap/obstacles.gd")
const Shadows := preload("shadows.gd")

## A scene with this many instances or swapped nodes that have art is a level, and no character.
const FIGURES_IN_A_LEVEL: int = 3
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
## The art under the node that no swap reaches yet.
var loose_layers: Array[CanvasItem] = []
## Whether the art's pixels are addresses and not colors.
var is_encoded: bool = false

## The swapper that lists each layer, throughout the scene.
var _listed_by: Dictionary[Node, PaletteSwapper] = {}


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


## What a swapper under [param holder] calls some layers. It need not be there yet.
static func paths_to(items: Array[CanvasItem], holder: Node) -> Array:
	var paths: Array = []
	for item: CanvasItem in items:
		paths.append(NodePath("../%s" % holder.get_path_to(item)))
	return paths


## [param selected] is a Node, a PaletteSet or null.
func _init(selected: Object) -> void:
	palette_set = selected as PaletteSet
	node = selected as Node
	swap = selected as PaletteSwapper
	if node is PaletteSwapper or node is PaletteSwap3D or node is PaletteDaylight:
		node = node.get_parent()
	if node != null and _is_level(node):
		level = node
		node = null
	if node != null:
		_find_swap()
	if node is CanvasItem or node is SpriteBase3D or swap in _listed_by.values():
		_gather()
	else:
		node = null
		swap = null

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


## Why the node cannot be swapped, or an empty string. Listed layers do not depend on their holder.
func obstacle() -> String:
	var has_layers: bool = swap in _listed_by.values() or (swap == null and loose_layers.size() > 0)
	return "" if has_layers else Obstacles.of(node).replace("The parent", node.name)


## The node's own swap, or else that of the nearest ancestor that is swapped. It may be null.
func nearest_swap() -> Object:
	var found: Object = swap
	var holder: CanvasItem = _parent_of(node)
	while found == null and holder != null:
		found = _listed_by.get(holder, swap_of(holder))
		holder = _parent_of(holder)
	return found


## The art that [method nearest_swap] would have to take on for all of the node to be swapped.
func left_as_drawn() -> Array[CanvasItem]:
	var left: Array[CanvasItem] = loose_layers.duplicate()
	if swap == null and node is CanvasItem and _draws(node):
		left.push_front(node)
	return left


## The nodes that need Use Parent Material for a swap material above [param layer] to reach it.
## Empty if one of them would lose a material of the game's by that.
static func links_to_material(layer: CanvasItem) -> Array[CanvasItem]:
	var links: Array[CanvasItem] = []
	var link: CanvasItem = layer
	while link != null and (link.use_parent_material or swap_of(link) == null):
		if not link.use_parent_material:
			if link.material != null:
				return []
			links.append(link)
		link = _parent_of(link)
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


static func _parent_of(child: Node) -> CanvasItem:
	return child.get_parent() as CanvasItem


## Dust and sparks are effects, whose soft textures would crowd the palettes.
static func _is_art(part: Node) -> bool:
	return _draws(part) and not NodeArt.is_particles(part)


## A health bar on a character is no layer of it.
static func _parts_of(parent: Node) -> Array[Node]:
	return parent.get_children().filter(
		func(part: Node) -> bool:
			return part is CanvasItem and (part is Control) == (parent is Control)
	)


## Goes from a layer to the node whose swap it shows.
func _find_swap() -> void:
	var scene: Node = node
	while scene.owner != null:
		scene = scene.owner
	for swapper: PaletteSwapper in scene.find_children("*", "PaletteSwapper"):
		for layer: Node in LayeredColors.find(swapper, swapper.layers, {}).values():
			if swap_of(layer) == null:
				_listed_by[layer] = swapper
	while _follows_parent(node):
		node = node.get_parent()
	if _listed_by.has(node):
		swap = _listed_by[node]
		node = _listed_by[node].get_parent()
	elif swap == null:
		swap = swap_of(node)


## Whether it is swapped as its parent is.
func _follows_parent(part: Node) -> bool:
	var item: CanvasItem = part as CanvasItem
	if item == null or not item.use_parent_material or item.top_level or _parent_of(item) == null:
		return false
	return swap_of(item) is not PaletteSwapper and not _listed_by.has(item)


func _gather() -> void:
	_add_layer(node)
	for layer: Node in _listed_by:
		if _listed_by[layer] == swap:
			_add_layer(layer)
	var swapped: Array[Node] = layers.duplicate()
	if node is CanvasItem:
		_find_loose(node, _has_more_than_shadows(node))
	if swap != null:
		layers = swapped
	# The node stays first, and the rest go in the order in which they are drawn.
	layers.sort_custom(
		func(a: Node, b: Node) -> bool: return b != node and (a == node or b.is_greater_than(a))
	)


func _add_layer(layer: Node) -> void:
	layers.append(layer)
	for child: Node in layer.get_children().filter(_follows_parent):
		_add_layer(child)


func _find_loose(parent: Node, skips_shadows: bool) -> void:
	for part: CanvasItem in _parts_of(parent):
		if part not in layers:
			var has_swap: bool = _listed_by.has(part) or swap_of(part) != null
			if has_swap or (skips_shadows and Shadows.is_shadow(part)):
				continue
			if _is_art(part):
				loose_layers.append(part)
				_add_layer(part)
		_find_loose(part, skips_shadows)


## With nothing to cast it, what seems a shadow is the character.
func _has_more_than_shadows(parent: Node) -> bool:
	for part: CanvasItem in _parts_of(parent):
		if not Shadows.is_shadow(part) and _has_more_than_shadows(part):
			return true
	return _is_art(parent)
