@tool
extends RefCounted
## Collects every picture that some nodes can show, in any frame.

const NodeTextures := preload("../../internal/set/node_textures.gd")

## The first texture of each sprite that is showing, back to front.
var layers: Array[Texture2D] = []

## The texture of the largest frame that is showing, and where that frame is in it.
var main_texture: Texture2D
var main_frame: Rect2i

var _nodes: Array[Node]
var _main_area: float = -1.0
## For each texture its regions, as a set. An empty rectangle stands for all of it.
var _regions: Dictionary[Texture2D, Dictionary] = {}
## What animations set, by node and then by property.
var _keys: Dictionary[Node, Dictionary] = {}


static func is_particles(node: Node) -> bool:
	return node is CPUParticles2D or node is GPUParticles2D


## The first of [param nodes] holds the others.
func _init(nodes: Array[Node]) -> void:
	_nodes = nodes
	if nodes.is_empty():
		return
	var scene: Node = nodes[0].owner if nodes[0].owner != null else nodes[0]
	for player: AnimationPlayer in scene.find_children("*", "AnimationPlayer"):
		_note_keys(player)
	var firsts: Dictionary[Node, Texture2D] = {}
	for node: Node in nodes:
		var keys: Dictionary = _keys.get(node, {})
		var regions: Array = [Rect2()]
		if node.get(&"region_enabled") == true:
			regions = [node.get(&"region_rect")] + keys.get("region_rect", [])
		var added: Array[Texture2D] = []
		for texture: Variant in NodeTextures.of(node) + keys.get("texture", []):
			for region: Rect2 in regions:
				added.append(_add(texture as Texture2D, Rect2i(region)))
		if not added.is_empty() and added[0] != null and not is_particles(node):
			firsts[node] = added[0]
	var showing: Array = firsts.keys().filter(_is_showing)
	for node: Node in showing if not showing.is_empty() else firsts.keys():
		layers.append(firsts[node])
		_note_frame(node)


func is_of(nodes: Array[Node]) -> bool:
	return nodes == _nodes


func has(texture: Texture2D) -> bool:
	return _regions.has(texture)


func textures() -> Array[Texture2D]:
	return _regions.keys()


## Empty where all of the texture is shown.
func regions_of(texture: Texture2D) -> Array[Rect2i]:
	var regions: Array[Rect2i] = []
	if not _regions[texture].has(Rect2i()):
		regions.assign(_regions[texture].keys())
	return regions


## Returns the texture that holds the pixels.
func _add(texture: Texture2D, region: Rect2i) -> Texture2D:
	var part: Array = NodeTextures.part_of(texture, region)
	if part.is_empty():
		return null
	_regions.get_or_add(part[0], {})[part[1]] = true
	return part[0]


## A character that is hidden as a whole still has layers that would show, and others.
func _is_showing(node: Node) -> bool:
	var item: CanvasItem = node as CanvasItem
	if item == null or item == _nodes[0]:
		return true
	return item.visible and item.modulate.a > 0.0 and _is_showing(item.get_parent())


func _note_frame(node: Node) -> void:
	var texture: Texture2D = NodeTextures.of(node)[0] if NodeTextures.of(node) else null
	var frames: SpriteFrames = node.get(&"sprite_frames") as SpriteFrames
	var animation: String = str(node.get(&"animation"))
	if frames != null and frames.has_animation(animation) and frames.get_frame_count(animation) > 0:
		texture = frames.get_frame_texture(animation, 0)
	var region: Rect2 = node.get(&"region_rect") if node.get(&"region_enabled") else Rect2()
	var part: Array = NodeTextures.part_of(texture, region)
	if part.is_empty():
		return
	texture = part[0]
	var frame: Rect2i = part[1] if part[1] else Rect2i(Vector2i.ZERO, texture.get_size())
	if "hframes" in node:
		var grid: Array[int] = [node.get(&"hframes"), node.get(&"vframes")]
		var cell: Vector2i = node.get(&"frame_coords")
		frame.size /= Vector2i(grid[0], grid[1])
		frame.position += cell * frame.size
	var area: float = frame.get_area()
	if node is CanvasItem:
		# A weapon may be a large picture that is drawn small.
		area *= absf((node as CanvasItem).get_global_transform().determinant())
	if area > _main_area:
		_main_area = area
		main_texture = texture
		main_frame = frame


func _note_keys(player: AnimationPlayer) -> void:
	var root: Node = player.get_node_or_null(player.root_node)
	for name: String in player.get_animation_list() if root else PackedStringArray():
		var animation: Animation = player.get_animation(name)
		for track: int in animation.get_track_count():
			if animation.track_get_type(track) != Animation.TYPE_VALUE:
				continue
			var path: NodePath = animation.track_get_path(track)
			var node: Node = root.get_node_or_null(NodePath(path.get_concatenated_names()))
			var keys: Dictionary = _keys.get_or_add(node, {})
			var values: Array = keys.get_or_add(str(path.get_concatenated_subnames()), [])
			for key: int in animation.track_get_key_count(track):
				values.append(animation.track_get_key_value(track, key))
