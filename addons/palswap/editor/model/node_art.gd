@tool
extends RefCounted
## Collects every picture that some nodes can show, in any frame.

const TEXTURE_PROPERTIES: PackedStringArray = [
	"texture",
	"texture_normal",
	"texture_pressed",
	"texture_hover",
	"texture_disabled",
	"texture_focused",
	"texture_under",
	"texture_over",
	"texture_progress",
]

## The first texture of each node, back to front.
var layers: Array[Texture2D] = []

var _nodes: Array[Node]
## For each texture its regions, as a set. An empty rectangle stands for all of it.
var _regions: Dictionary[Texture2D, Dictionary] = {}
## What animations set, by node and then by property.
var _keys: Dictionary[Node, Dictionary] = {}


## The textures in a node's own properties, without those that an AnimationPlayer sets.
static func textures_of(node: Node) -> Array:
	var found: Array = []
	if node is Light2D:
		return found
	for property: String in TEXTURE_PROPERTIES:
		found.append(node.get(property))
	var frames: SpriteFrames = node.get(&"sprite_frames") as SpriteFrames
	for animation: String in frames.get_animation_names() if frames else PackedStringArray():
		for frame: int in frames.get_frame_count(animation):
			found.append(frames.get_frame_texture(animation, frame))
	var tiles: TileSet = node.get(&"tile_set") as TileSet
	for index: int in tiles.get_source_count() if tiles else 0:
		found.append(tiles.get_source(tiles.get_source_id(index)).get(&"texture"))
	return found.filter(func(value: Variant) -> bool: return value is Texture2D)


func _init(nodes: Array[Node]) -> void:
	_nodes = nodes
	if nodes.is_empty():
		return
	var scene: Node = nodes[0].owner if nodes[0].owner != null else nodes[0]
	for player: AnimationPlayer in scene.find_children("*", "AnimationPlayer"):
		_note_keys(player)
	for node: Node in nodes:
		var keys: Dictionary = _keys.get(node, {})
		var regions: Array = [Rect2()]
		if node.get(&"region_enabled") == true:
			regions = [node.get(&"region_rect")] + keys.get("region_rect", [])
		var added: Array[Texture2D] = []
		for texture: Variant in textures_of(node) + keys.get("texture", []):
			for region: Rect2 in regions:
				added.append(_add(texture as Texture2D, Rect2i(region)))
		if not added.is_empty() and added[0] != null:
			layers.append(added[0])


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
	if texture is CanvasTexture:
		return _add((texture as CanvasTexture).diffuse_texture, region)
	if texture is AtlasTexture:
		var part: AtlasTexture = texture as AtlasTexture
		return _add(part.atlas, Rect2i(part.region))
	if texture != null:
		# A region that reaches outside repeats the texture.
		var whole: Rect2i = Rect2i(Vector2i.ZERO, texture.get_size())
		var is_part: bool = region.has_area() and whole.encloses(region)
		var regions: Dictionary = _regions.get_or_add(texture, {})
		regions[region if is_part else Rect2i()] = true
	return texture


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
