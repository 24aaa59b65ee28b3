@tool
extends RefCounted
## Puts one picture in the place of another, wherever some nodes hold it, and back again.

const NodeTextures := preload("../internal/set/node_textures.gd")

## Each takes the texture to put in one place.
var _setters: Array[Callable] = []
var _old: Texture2D
var _new: Texture2D


func _init(nodes: Array[Node], old: Texture2D, replacement: Texture2D) -> void:
	_old = old
	_new = replacement
	for node: Node in nodes:
		for property: String in NodeTextures.PROPERTIES:
			_find(node, property)
		var frames: SpriteFrames = node.get(&"sprite_frames") as SpriteFrames
		for animation: String in frames.get_animation_names() if frames else PackedStringArray():
			for frame: int in frames.get_frame_count(animation):
				_find_in(
					frames.get_frame_texture(animation, frame),
					_set_frame.bind(frames, animation, frame)
				)
		var tiles: TileSet = node.get(&"tile_set") as TileSet
		for index: int in tiles.get_source_count() if tiles else 0:
			_find(tiles.get_source(tiles.get_source_id(index)), "texture")


func do() -> void:
	for setter: Callable in _setters:
		setter.call(_new)


func undo() -> void:
	for setter: Callable in _setters:
		setter.call(_old)


static func _set_frame(texture: Texture2D, frames: SpriteFrames, name: String, frame: int) -> void:
	frames.set_frame(name, frame, texture, frames.get_frame_duration(name, frame))


static func _set_property(texture: Texture2D, holder: Object, property: String) -> void:
	holder.set(property, texture)


func _find(holder: Object, property: String) -> void:
	_find_in(holder.get(property) as Texture2D, _set_property.bind(holder, property))


func _find_in(texture: Texture2D, setter: Callable) -> void:
	if texture == _old:
		_setters.append(setter)
	elif texture is AtlasTexture:
		_find(texture, "atlas")
	elif texture is CanvasTexture:
		_find(texture, "diffuse_texture")
