@tool
## Lights the tiles that have a material of their own. A layer cannot be made to draw them with a
## copy, so the material itself takes the copy's shader, in the RenderingServer alone.
##
## Whatever else has that material must not darken with it. A node is drawn with a copy that has the
## game's own shader, and a layer is marked by a tint that is a trace over 1.

const CanvasColors := preload("../swap/canvas_colors.gd")
const Features := preload("../swap/shader_features.gd")
const GameMaterial := preload("../swap/game_material.gd")
const LevelWatch := preload("level_watch.gd")
const Light := preload("../effects/light.gd")
const TileSets := preload("../swap/tile_sets.gd")

## Too little to change a color. stages.gdshaderinc looks for it.
const MARK: float = 1.001

## Those of all levels, since they may share a TileSet.
static var _layers: Dictionary[TileMapLayer, Light] = {}
## For each material, the lights of the layers that have it, and first of those that show it.
static var _lit: Dictionary[GameMaterial, Array] = {}
## While any material is lit: all that is drawn, and the layers among that.
static var _items: Dictionary[CanvasItem, CanvasColors] = {}
static var _maps: Array[TileMapLayer] = []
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
	var before: Array[GameMaterial] = _lit.keys()
	_lit = _lights_of_each_material()
	if _lit.keys() == before:
		return
	var after: Array[GameMaterial] = _lit.keys()
	for game: GameMaterial in before + after:
		game.is_lit_as_tile = _lit.has(game)
		RenderingServer.material_set_shader(game.material.get_rid(), game.rewriter.shader.get_rid())
	for colors: CanvasColors in _items.values():
		colors.refresh()
	if before.is_empty():
		_start()
	elif _lit.is_empty():
		_stop()


static func _lights_of_each_material() -> Dictionary[GameMaterial, Array]:
	var all: Dictionary[GameMaterial, Array] = {}
	var found: Dictionary[TileSet, Dictionary] = {}
	for layer: TileMapLayer in _layers:
		if not found.has(layer.tile_set):
			found[layer.tile_set] = TileSets.materials_of(layer.tile_set)
		for tile: Array in found[layer.tile_set]:
			var material: Material = found[layer.tile_set][tile]
			var lights: Array = all.get_or_add(GameMaterial.of(material), [_layers[layer]])
			if lights[0] != _layers[layer]:
				if layer.get_used_cells_by_id.callv(tile):
					lights.erase(_layers[layer])
					lights.push_front(_layers[layer])
				elif _layers[layer] not in lights:
					lights.append(_layers[layer])
	return all


static func _start() -> void:
	var tree: SceneTree = Engine.get_main_loop()
	tree.node_added.connect(_on_added)
	tree.node_removed.connect(_on_removed)
	RenderingServer.frame_pre_draw.connect(_follow)
	for node: Node in LevelWatch.branch_of(LevelWatch.root_of(tree.root)):
		_on_added(node)


static func _stop() -> void:
	var tree: SceneTree = Engine.get_main_loop()
	tree.node_added.disconnect(_on_added)
	tree.node_removed.disconnect(_on_removed)
	RenderingServer.frame_pre_draw.disconnect(_follow)
	for item: CanvasItem in _items.keys():
		_on_removed(item)


static func _on_added(node: Node) -> void:
	var item: CanvasItem = node as CanvasItem
	if item != null and item is not PaletteCrowd:
		_items[item] = CanvasColors.of(item)
		_items[item].refresh()
	if node is TileMapLayer:
		_maps.append(node as TileMapLayer)


static func _on_removed(node: Node) -> void:
	if node is CanvasItem:
		_items.erase(node)
	if node is TileMapLayer:
		_maps.erase(node)
		_mark(node as TileMapLayer, 0)


## The game may give a material another shader, or a layer another tint, in any frame.
static func _follow() -> void:
	for game: GameMaterial in _lit:
		# A material has one light, so it takes the first that changes colors.
		var dark: Array = _lit[game].filter(func(own: Light) -> bool: return own.changes_colors)
		var light: Light = dark[0] if dark else _lit[game][0]
		var features: int = game.rewriter.granted(Features.of_light(light) | Features.TILES)
		RenderingServer.material_set_shader(
			game.material.get_rid(), game.rewriter.with(features).get_rid()
		)
		light.bind(game.material.get_rid())
	for layer: TileMapLayer in _maps:
		var above: Node = layer.get_parent()
		while above is CanvasItem and above is not TileMapLayer:
			above = above.get_parent()
		# A layer inherits the tint of one that it is under.
		_mark(layer, int(_is_as_drawn(layer)) - int(_is_as_drawn(above as TileMapLayer)))


static func _is_as_drawn(layer: TileMapLayer) -> bool:
	return layer != null and not (_layers.has(layer) and _layers[layer].changes_colors)


static func _mark(layer: TileMapLayer, times: int) -> void:
	RenderingServer.canvas_item_set_modulate(
		layer.get_canvas_item(), layer.modulate * MARK ** times
	)
