@tool
extends RefCounted
## Follows one of the game's materials, or the lack of one. A material gives no signal when it
## changes, so each is looked at once before every frame, however many copies it has.

signal parameter_changed(name: StringName, value: Variant)
signal shader_changed

const GameMaterial := preload("game_material.gd")
const ShaderRewriter := preload("shader_rewriter.gd")

const FLIPBOOK: ShaderInclude = preload("../shaders/flipbook.gdshaderinc")
const FLIPBOOK_STEP: String = "_palette_turn_flipbook(VERTEX, UV, INSTANCE_CUSTOM.z);"
## In the order of CanvasItemMaterial's enums.
const BLEND_MODES: PackedStringArray = ["mix", "add", "sub", "mul", "premul_alpha", "disabled"]
const LIGHT_MODES: PackedStringArray = ["", ", unshaded", ", light_only"]

## By the material's instance ID. An entry leaves when its last user does.
static var _shared: Dictionary[int, WeakRef] = {}
## For each mix of a CanvasItemMaterial's settings, a shader that draws alike.
static var _built_in: Dictionary[Array, ShaderRewriter] = {}

var material: Material
var rewriter: ShaderRewriter
## By way of the RenderingServer, which alone has a PaletteSwapMaterial's lookup.
var parameters: Dictionary[StringName, Variant] = {}
## While a daylight has given the material itself another shader.
var is_lit_as_tile: bool = false

var _id: int
var _rid: RID
## The values of the parameters, copied in depth, as an array may be changed in place.
var _values: Array = []


static func of(its_material: Material) -> GameMaterial:
	var known: WeakRef = _shared.get(its_material.get_instance_id() if its_material else 0)
	return known.get_ref() if known != null else GameMaterial.new(its_material)


static func _like(plain: CanvasItemMaterial) -> ShaderRewriter:
	var settings: Array = (
		[plain.blend_mode, plain.light_mode, plain.particles_animation] if plain else [0, 0, false]
	)
	if not _built_in.has(settings):
		var modes: Array = [BLEND_MODES[settings[0]], LIGHT_MODES[settings[1]]]
		var code: String = "shader_type canvas_item;\nrender_mode blend_%s%s;\n" % modes
		if settings[2]:
			code += '#include "%s"\nvoid vertex() { %s }' % [FLIPBOOK.resource_path, FLIPBOOK_STEP]
		_built_in[settings] = ShaderRewriter.of(ShaderRewriter.compiled(code))
	return _built_in[settings]


func _init(its_material: Material) -> void:
	material = its_material
	if material != null:
		_id = material.get_instance_id()
		_rid = material.get_rid()
	_shared[_id] = weakref(self)
	_follow()
	if material != null:
		RenderingServer.frame_pre_draw.connect(_follow)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_id)


## What to draw a look with.
func rewriter_for_look() -> ShaderRewriter:
	return _like(null) if rewriter.shader in ShaderRewriter.PLAIN else rewriter


func _follow() -> void:
	var shader: Shader = (material as ShaderMaterial).shader if material is ShaderMaterial else null
	if rewriter == null or shader != rewriter.shader or not rewriter.is_current:
		_use(ShaderRewriter.of(shader) if shader else _like(material as CanvasItemMaterial))
	var values: Array = []
	for name: StringName in parameters:
		values.append(RenderingServer.material_get_param(_rid, name))
	if values == _values:
		return
	var names: Array[StringName] = parameters.keys()
	for place: int in values.size():
		# Arrays compare values of any two types, which == does not.
		if values.slice(place, place + 1) != _values.slice(place, place + 1):
			parameters[names[place]] = values[place]
			parameter_changed.emit(names[place], values[place])
	_values = values.duplicate(true)


func _use(its_rewriter: ShaderRewriter) -> void:
	if its_rewriter != rewriter:
		rewriter = its_rewriter
		for name: StringName in rewriter.uniforms:
			parameters.get_or_add(name)
		shader_changed.emit()
