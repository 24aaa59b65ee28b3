@tool
## What keeps a swap from showing on a node, in words that name the remedy.

const ShaderRewriter := preload("shader_rewriter.gd")
const TileSets := preload("tile_sets.gd")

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


## All that is in a swapper's way. [param layers] has the node of each path that leads to one.
static func of_swapper(parent: Node, paths: Array, layers: Dictionary) -> PackedStringArray:
	var found: PackedStringArray = []
	if parent != null and layers.is_empty():
		var obstacle: String = of(parent)
		found.append(obstacle if obstacle else lack_of_reach(parent))
	for path: Variant in paths:
		var layer: Node = layers.get(path)
		if layer is TileMapLayer:
			found.append(lack_of_reach(layer))
		elif layer == null and (layers or Engine.is_editor_hint() or path is Node):
			# A copy on a corpse has none of them.
			found.append('"%s" in Layers is not the path of a 2D node that draws.' % [path])
	return Array(found).filter(func(own: String) -> bool: return not own.is_empty())


## Why swapping a node would miss some or all of its art, or an empty string.
static func lack_of_reach(node: Node) -> String:
	if (
		node is TileMapLayer
		and not TileSets.materials_of((node as TileMapLayer).tile_set).is_empty()
	):
		return "Tiles that have a material of their own do not take the look."
	var only_holds: bool = node is CollisionObject2D or node.get_class() in HOLDERS
	if not only_holds or node.has_method(&"_draw"):
		return ""
	for child: Node in node.get_children():
		if child.get(&"use_parent_material") == true:
			return ""
	for layer: Node in node.find_children("*", "CanvasItem", true, false):
		if "texture" in layer or "sprite_frames" in layer or "tile_set" in layer:
			return (
				'The parent draws nothing. Move this under "%s", or list what to swap in Layers.'
				% layer.name
			)
	return ""


## Whether a node shows only what its children have drawn.
static func is_drawn_from_screen(item: CanvasItem) -> bool:
	return item is CanvasGroup or item.clip_children == CanvasItem.CLIP_CHILDREN_ONLY


## A group is drawn from the screen, which these shaders do not read.
static func is_white_box(node: Node) -> bool:
	var group: CanvasGroup = node as CanvasGroup
	if group == null or group.use_parent_material or group.material is not ShaderMaterial:
		return false
	return (group.material as ShaderMaterial).shader in ShaderRewriter.PLAIN


static func _in_2d(item: CanvasItem) -> String:
	if item is CanvasGroup:
		return "A CanvasGroup cannot be swapped. Put a Node2D inside it, and swap that."
	if item.material == null and is_drawn_from_screen(item):
		return "The parent only clips its children. Put a Node2D inside it, and swap that."
	return ""
