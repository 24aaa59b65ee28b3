@tool
extends RefCounted
## Lights the nodes that have no swapper, by drawing each with a copy of its material that grades
## all colors. Only the RenderingServer holds the copies, so no node is changed.

const GradedShaders := preload("graded_shaders.gd")
const LevelWatch := preload("level_watch.gd")
const Light := preload("light.gd")
const Mirror := preload("mirror.gd")
const TileMaterials := preload("tile_materials.gd")

## By the material that is stood in for, and the light.
var _shared: Dictionary[Array, WeakRef] = {}
var _worn: Dictionary[Node2D, StandIn] = {}


class StandIn:
	var material: ShaderMaterial = ShaderMaterial.new()

	var _original: ShaderMaterial
	var _code: String
	var _uniforms: Array[StringName]

	func _init(original: ShaderMaterial, light: Light) -> void:
		_original = original
		material.set_shader_parameter(&"_palette_grade", light.grade)
		if original == null:
			material.shader = GradedShaders.of_all(null)
		else:
			RenderingServer.frame_pre_draw.connect(_follow)

	func _follow() -> void:
		var shader: Shader = _original.shader
		if shader != null and shader.code != _code:
			_code = shader.code
			_uniforms = Mirror.uniforms(shader, true)
			var graded: Shader = GradedShaders.of_all(shader)
			material.shader = graded if graded != null else shader
		Mirror.copy(_original, material, _uniforms)


## A group, or a node that clips its children, is drawn from the screen, where they are already lit.
static func can_light(node: Node2D) -> bool:
	if node is CanvasGroup or node.clip_children != CanvasItem.CLIP_CHILDREN_DISABLED:
		return false
	var own: ShaderMaterial = node.material as ShaderMaterial
	return node.material == null or (own != null and GradedShaders.of_all(own.shader) != null)


## With no light, the node is drawn as it was.
func shine(node: Node2D, light: Light) -> void:
	if node is TileMapLayer:
		TileMaterials.shine(node as TileMapLayer, light)
	if _is_swapped(node):
		_worn.erase(node)
	elif light != null and can_light(node):
		var stand_in: StandIn = _stand_in(node.material as ShaderMaterial, light)
		_draw_with(node, stand_in.material)
		_worn[node] = stand_in
	elif _worn.has(node):
		_draw_with(node, node.material)
		_worn.erase(node)


static func _is_swapped(node: Node) -> bool:
	for child: Node in node.get_children():
		var swapper: PaletteSwapper = child as PaletteSwapper
		if swapper != null and not LevelWatch.is_inert(swapper) and swapper._is_swapping():
			return true
	return false


static func _draw_with(node: CanvasItem, material: Material) -> void:
	var rid: RID = material.get_rid() if material != null else RID()
	RenderingServer.canvas_item_set_material(node.get_canvas_item(), rid)


func _stand_in(original: ShaderMaterial, light: Light) -> StandIn:
	var key: Array = [original.get_instance_id() if original else 0, light.get_instance_id()]
	var stand_in: StandIn = _shared[key].get_ref() if _shared.has(key) else null
	if stand_in == null:
		if _shared.size() > 2 * _worn.size():
			for old: Array in _shared.keys():
				if _shared[old].get_ref() == null:
					_shared.erase(old)
		stand_in = StandIn.new(original, light)
		_shared[key] = weakref(stand_in)
	return stand_in
