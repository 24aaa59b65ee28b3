@tool
## Lights the tiles that have a material of their own. A layer cannot be made to draw them with a
## copy, so the material itself takes a graded shader, in the RenderingServer alone.

const GradedShaders := preload("graded_shaders.gd")
const Light := preload("light.gd")

## Those of all levels, since they may share a TileSet.
static var _layers: Dictionary[TileMapLayer, Light] = {}
static var _lit: Dictionary[ShaderMaterial, Light] = {}
static var _is_update_queued: bool = false


## With no light, the layer's tiles are drawn as they were.
static func shine(layer: TileMapLayer, light: Light) -> void:
	if _layers.erase(layer):
		layer.changed.disconnect(_queue_update)
	if light != null:
		_layers[layer] = light
		layer.changed.connect(_queue_update)
	if _layers.is_empty():
		# The game may be ending, with no time left for a deferred call.
		_update()
	else:
		_queue_update()


static func _queue_update() -> void:
	if not _is_update_queued:
		_is_update_queued = true
		_update.call_deferred()


static func _update() -> void:
	_is_update_queued = false
	var before: Array[ShaderMaterial] = _lit.keys()
	_lit = _light_of_each_material()
	for material: ShaderMaterial in before:
		if not _lit.has(material) and material.shader != null:
			RenderingServer.material_set_shader(material.get_rid(), material.shader.get_rid())
	for material: ShaderMaterial in _lit:
		var rid: RID = material.get_rid()
		RenderingServer.material_set_shader(rid, GradedShaders.of_all(material.shader).get_rid())
		RenderingServer.material_set_param(rid, &"_palette_grade", _lit[material].grade.get_rid())


## Where layers in different light share a material, one that shows it decides.
static func _light_of_each_material() -> Dictionary[ShaderMaterial, Light]:
	var lights: Dictionary[ShaderMaterial, Light] = {}
	var found: Dictionary[TileSet, Dictionary] = {null: {}}
	for layer: TileMapLayer in _layers:
		if not found.has(layer.tile_set):
			found[layer.tile_set] = _materials_of(layer.tile_set)
		for tile: Array in found[layer.tile_set]:
			var material: ShaderMaterial = found[layer.tile_set][tile]
			if lights.get_or_add(material, _layers[layer]) != _layers[layer]:
				if layer.get_used_cells_by_id.callv(tile):
					lights[material] = _layers[layer]
	return lights


## Those that can be lit, by the tile's source, coordinates and alternative.
static func _materials_of(tile_set: TileSet) -> Dictionary[Array, ShaderMaterial]:
	var materials: Dictionary[Array, ShaderMaterial] = {}
	for source_index: int in tile_set.get_source_count():
		var source: int = tile_set.get_source_id(source_index)
		var atlas: TileSetAtlasSource = tile_set.get_source(source) as TileSetAtlasSource
		for tile_index: int in atlas.get_tiles_count() if atlas != null else 0:
			var at: Vector2i = atlas.get_tile_id(tile_index)
			for index: int in atlas.get_alternative_tiles_count(at):
				var id: int = atlas.get_alternative_tile_id(at, index)
				var own: ShaderMaterial = atlas.get_tile_data(at, id).material as ShaderMaterial
				if own != null and own.shader != null and GradedShaders.of_all(own.shader) != null:
					materials[[source, at, id]] = own
	return materials
