@tool
## The pictures that a node can show, in any frame.

const PROPERTIES: PackedStringArray = [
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


## The textures in a node's own properties, without those that an AnimationPlayer sets.
static func of(node: Node) -> Array:
	var found: Array = []
	if node is Light2D:
		return found
	for property: String in PROPERTIES:
		found.append(node.get(property))
	var frames: SpriteFrames = node.get(&"sprite_frames") as SpriteFrames
	for animation: String in frames.get_animation_names() if frames else PackedStringArray():
		for frame: int in frames.get_frame_count(animation):
			found.append(frames.get_frame_texture(animation, frame))
	var tiles: TileSet = node.get(&"tile_set") as TileSet
	for index: int in tiles.get_source_count() if tiles else 0:
		found.append(tiles.get_source(tiles.get_source_id(index)).get(&"texture"))
	return found.filter(func(value: Variant) -> bool: return value is Texture2D)


## The texture that holds another's pixels, and the region of it, which is empty for the whole.
## The array is empty if there is no such texture.
static func part_of(texture: Texture2D, region: Rect2i = Rect2i()) -> Array:
	if texture is CanvasTexture:
		return part_of((texture as CanvasTexture).diffuse_texture, region)
	if texture is AtlasTexture:
		return part_of((texture as AtlasTexture).atlas, Rect2i((texture as AtlasTexture).region))
	if texture == null:
		return []
	# A region that reaches outside repeats the texture.
	var whole: Rect2i = Rect2i(Vector2i.ZERO, texture.get_size())
	return [texture, region if region.has_area() and whole.encloses(region) else Rect2i()]


## The parts that a node shows, and the layers that use its material.
static func parts_under(node: Node) -> Array[Array]:
	var parts: Array[Array] = []
	var region: Rect2 = node.get(&"region_rect") if node.get(&"region_enabled") else Rect2()
	for texture: Texture2D in of(node):
		var part: Array = part_of(texture, region)
		if not part.is_empty():
			parts.append(part)
	for child: Node in node.get_children():
		if child.get(&"use_parent_material"):
			parts.append_array(parts_under(child))
	return parts
