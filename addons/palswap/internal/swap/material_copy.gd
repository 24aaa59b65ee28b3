@tool
extends RefCounted
## A copy of one of the game's materials that also shows a look, a daylight or both. It is only in
## the RenderingServer, so no scene or script ever holds it. Nodes that would draw alike share one,
## so that Godot can batch them.

const Features := preload("shader_features.gd")
const GameMaterial := preload("game_material.gd")
const Light := preload("../effects/light.gd")
const LightMap := preload("light_map.gd")
const MaterialCopy := preload("material_copy.gd")
const ShaderRewriter := preload("shader_rewriter.gd")
const ShownColors := preload("shown_colors.gd")
const SteppedLight := preload("stepped_light.gd")

## What a look makes of the uniforms of palette.gdshaderinc. Its colors are complete, and opaque
## unless the swapper's palette_alpha is on.
const SWAP_PARAMETERS: Dictionary[StringName, Variant] = {
	&"palette_index": 0, &"palette_flip_v": false, &"palette_offset_v": 0, &"palette_alpha": true
}

## By all that they are made from. An entry leaves when its last user does.
static var _shared: Dictionary[Array, WeakRef] = {}

var rid: RID = RenderingServer.material_create()

var _key: Array
var _game: GameMaterial
var _colors: ShownColors
var _light: Light
var _options: int
var _stepped: SteppedLight
var _shader: Shader


## [param light] is for when there are no [param colors], which have their own. Both may be null.
## [param options] are features, and [param node] is any that is drawn with the copy.
static func of(
	game: GameMaterial, colors: ShownColors, light: Light, options: int, node: CanvasItem
) -> MaterialCopy:
	var is_stepped: bool = (
		colors != null and game.rewriter.granted(Features.LOOK | options) & Features.STEPPED != 0
	)
	var key: Array = [game, colors, light, options, LightMap.of(node) if is_stepped else null]
	var known: WeakRef = _shared.get(key)
	return known.get_ref() if known != null else MaterialCopy.new(key)


func _init(key: Array) -> void:
	_key = key
	_shared[key] = weakref(self)
	_game = key[0]
	_colors = key[1]
	_light = key[2]
	_options = key[3]
	var map: LightMap = key[4]
	_stepped = SteppedLight.new(map) if map != null else null
	if _colors != null:
		_colors.repainted.connect(_bind)
	elif _light != null:
		_light.changed.connect(_bind)
	if _game.material != null:
		_game.shader_changed.connect(_bind)
		_game.parameter_changed.connect(_copy)
		for name: StringName in _game.parameters:
			_copy(name, _game.parameters[name])
	_bind()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_key)
		RenderingServer.free_rid(rid)


func _copy(name: StringName, value: Variant) -> void:
	var is_swap: bool = name in SWAP_PARAMETERS or name == &"palette_texture"
	var is_ours: bool = name.begins_with("_palette_") or (is_swap and _game.rewriter.swaps_itself)
	if _colors == null or not is_ours:
		RenderingServer.material_set_param(rid, name, value)


func _bind() -> void:
	var rewriter: ShaderRewriter = _game.rewriter if _colors == null else _game.rewriter_for_look()
	var wanted: int = (
		Features.of_light(_light) if _colors == null else _colors.features() | _options
	)
	var features: int = rewriter.granted(wanted)
	var shader: Shader = rewriter.with(features)
	if shader != _shader:
		_shader = shader
		RenderingServer.material_set_shader(rid, shader.get_rid())
	if features & Features.LOOK:
		_colors.bind(rid, features)
		if rewriter.swaps_itself:
			_bind_swap()
		if _stepped != null:
			_stepped.bind(rid, _colors.column.settings.palette_set, _colors.lit)
	elif features & Features.LIGHT:
		_light.bind(rid)


func _bind_swap() -> void:
	for name: StringName in SWAP_PARAMETERS:
		RenderingServer.material_set_param(rid, name, SWAP_PARAMETERS[name])
	if _game.parameters.has(&"_palette_slots"):
		_colors.column.settings.table.source_hash.put_in_force(rid)
	else:
		RenderingServer.material_set_param(rid, &"palette_texture", _colors.texture().get_rid())
