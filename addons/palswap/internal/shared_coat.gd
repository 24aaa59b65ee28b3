@tool
extends "coat.gd"
## The material that a swatch's users are drawn with. No script can reach it, so it may take a
## quicker shader that heeds none of the usual parameters.

const SharedCoat := preload("shared_coat.gd")

const ONE_LOOK: Shader = preload("one_look.gdshader")
## Fewer would not repay the filling of a small hash at each change of light.
const MANY_USERS: int = 16

var _is_for_many: bool = false


## The one that draws a swatch as [param coat] would on [param node].
static func like(coat: Coat, swatch: Swatch, node: Node) -> SharedCoat:
	var its_key: Variant = coat.key(node)
	var shared: SharedCoat = swatch.coats.get(its_key)
	if shared == null:
		shared = SharedCoat.new(ShaderMaterial.new(), coat.shader)
		swatch.coats[its_key] = shared
	shared.wear(swatch, node)
	shared.suit_users(swatch)
	return shared


func suit_users(swatch: Swatch) -> void:
	if not _is_for_many and swatch.users >= MANY_USERS and shader == SourceHash.SHADER:
		_is_for_many = true
		swatch.repainted.connect(_bind_small_hash)
		_bind_small_hash(swatch)


func _bind_small_hash(swatch: Swatch) -> void:
	var source_hash: SourceHash = swatch.column.layers.table.source_hash
	var is_small: bool = source_hash.bind_small(material.get_rid(), swatch.colors)
	use_shader(ONE_LOOK if is_small else SourceHash.SHADER)
