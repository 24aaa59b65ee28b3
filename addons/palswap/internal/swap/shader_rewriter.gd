@tool
extends RefCounted
## Makes copies of a game's canvas shader that also show a look and a daylight.

const Declaration := preload("declaration.gd")
const Features := preload("shader_features.gd")
const ShaderRewriter := preload("shader_rewriter.gd")

const STAGES: ShaderInclude = preload("../shaders/stages.gdshaderinc")
## These do nothing that a look does not do in their place.
const PLAIN: Array[Shader] = [
	preload("../../palette.gdshader"), preload("../../palette_hashed.gdshader")
]
const INDEXED: Shader = preload("../../palette_indexed.gdshader")
const GIVING_WAY: PackedStringArray = [
	"void vertex ( ) { palette_tint = COLOR ; }",
	"vec4 flash_color ( vec4 color_ ) { return color_ ; }"
]
## In these, a transparent pixel still changes the screen.
const OPAQUE_BLENDS: Array[String] = ["blend_mul", "blend_premul_alpha", "blend_disabled"]
const FILTERED_READS: PackedStringArray = ["texture", "textureLod", "textureGrad"]
const OTHER_READS: PackedStringArray = [
	"textureGather", "textureProj", "textureProjLod", "textureProjGrad"
]

## By the shader's instance ID. An entry leaves when its last user does.
static var _shared: Dictionary[int, WeakRef] = {}
## What both the game's shader and the stages may have from palswap's includes.
static var _included: PackedStringArray = []

var shader: Shader
## Whether it is built on palette.gdshaderinc, and so swaps by uniforms that a look can set.
var swaps_itself: bool = false
var is_unshaded: bool = false
## Godot's own list leaves out those that have a default texture.
var uniforms: Array[StringName] = []
## False once the shader has been edited.
var is_current: bool = true

var _id: int
var _problem: String = ""
var _declarations: Array[Declaration]
## The same, reading the look where they read the art.
var _swapping: Array[Declaration]
var _names: PackedStringArray = []
## The features that follow from its code: in any copy, and in one with a look.
var _traits: int = 0
var _own_features: int = 0
var _copies: Dictionary[int, Shader] = {}


static func of(its_shader: Shader) -> ShaderRewriter:
	var known: WeakRef = _shared.get(its_shader.get_instance_id())
	return known.get_ref() if known != null else ShaderRewriter.new(its_shader)


static func compiled(code: String) -> Shader:
	var made: Shader = Shader.new()
	made.code = code
	return made


static func _header(features: int) -> String:
	var include: String = '#include "%s"\n' % STAGES.resource_path
	return "shader_type canvas_item;\n" + Features.defines(features) + include


## Godot refuses a shader that has a vertex() or a flash_color beside those of palette.gdshaderinc.
## In a copy, the game's own take their place.
static func _declarations_of(its_shader: Shader) -> Array[Declaration]:
	var all: Array[Declaration] = Declaration.all_of(its_shader)
	for ours: Declaration in all.duplicate():
		for own: Declaration in all if " ".join(ours.tokens) in GIVING_WAY else []:
			if own != ours and own.name == ours.name:
				all.erase(ours)
				if own.name == "vertex":
					own.tokens.insert(own.tokens.size() - 1, "palette_tint = COLOR;")
				break
	return all


func _init(its_shader: Shader) -> void:
	shader = its_shader
	_id = shader.get_instance_id()
	_declarations = _declarations_of(shader)
	var modes: Array[String] = []
	for own: Declaration in _declarations:
		_names.append(own.name)
		if own.tokens[0] == "uniform":
			uniforms.append(own.name)
		elif own.tokens[0] == "render_mode":
			modes.append_array(own.tokens)
		swaps_itself = swaps_itself or (own.name != "swap_colors" and "swap_colors" in own.tokens)
		if "NORMAL" in own.tokens or "NORMAL_MAP" in own.tokens:
			_traits |= Features.OWN_NORMALS
	is_unshaded = "unshaded" in modes or "light_only" in modes
	swaps_itself = swaps_itself and "palette_offset_v" in _names
	_traits |= Features.PLAIN * int("fragment" not in _names and not OPAQUE_BLENDS.any(modes.has))
	_own_features |= Features.ENCODED * int(shader == INDEXED)
	_own_features |= Features.SHARP_BILINEAR * int("_palette_blend" in _names)
	_own_features |= Features.STEPPED * int("PALSWAP_STEPPED_LIGHT" in shader.code)
	_swapping = _declarations if swaps_itself else _with_swapped_reads()
	if shader.get_mode() != Shader.MODE_CANVAS_ITEM:
		_problem = "its shader is not a canvas_item shader"
	_shared[_id] = weakref(self)
	shader.changed.connect(_outdate)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_current:
		_shared.erase(_id)


## Why a look with some options does not show in full, or an empty string.
func problem(options: int) -> String:
	var is_sharp_asked: bool = options & ~_own_features & Features.SHARP_BILINEAR != 0
	if is_sharp_asked and swaps_itself and shader not in PLAIN:
		return 'its shader needs "#define PALSWAP_SHARP_BILINEAR" above the include'
	return _problem


## The features that its copy has when some are asked for.
func granted(features: int) -> int:
	if features & Features.LOOK:
		features |= _own_features
	features |= _traits
	if is_unshaded or features & Features.LAYER:
		features &= ~(Features.LIGHT | Features.LIT_COLORS | Features.STEPPED | Features.LAYER)
	if swaps_itself or features & Features.STEPPED:
		features &= ~Features.SMALL
	var is_needed: bool = features & (Features.LOOK | Features.LIGHT) != 0
	return features if is_needed and shader.get_mode() == Shader.MODE_CANVAS_ITEM else 0


## The shader itself if there are no features.
func with(features: int) -> Shader:
	if features != 0 and not _copies.has(features):
		_copies[features] = compiled(_header(features) + _code(features))
		for name: StringName in uniforms:
			_copies[features].set_default_texture_parameter(
				name, shader.get_default_texture_parameter(name)
			)
	return _copies.get(features, shader)


func _outdate() -> void:
	if is_current:
		is_current = false
		_shared.erase(_id)


## Godot lets none of the three stages return early, so their last lines are always reached.
func _code(features: int) -> String:
	if _included.is_empty():
		for own: Declaration in Declaration.all_of(compiled(_header(Features.SHARP_BILINEAR))):
			_included.append(own.name)
	var has_look: bool = features & Features.LOOK != 0
	var has_lamps: bool = features & (Features.LIGHT | Features.STEPPED) == Features.LIGHT
	var start: String = "PALSWAP_READ_DAY\nPALSWAP_READ_LIT\n" if has_look else ""
	start += " COLOR = _palette_own;" if has_look and not swaps_itself else ""
	var stages: Dictionary[String, PackedStringArray] = {
		"vertex": ["", "_palette_node_tint = COLOR;"],
		"fragment": [start, "PALSWAP_WRITE"],
	}
	if features & (Features.PLAIN | Features.SHARP_BILINEAR) == Features.PLAIN:
		# Much of a sprite is empty.
		stages["fragment"] = [
			"if (COLOR.a == 0.0) { discard; } else {\n" + start, "PALSWAP_WRITE }"
		]
	var code: String = ""
	for own: Declaration in _swapping if has_look else _declarations:
		if own.name == "light" and own.body >= 0 and has_lamps:
			code += own.code().replace(" COLOR ", " vec4(_palette_lamp_color.rgb, COLOR.a) ")
		elif own.name in stages and own.body >= 0:
			code += own.code(stages[own.name][0], stages[own.name][1])
		elif not _is_left_out(own, features):
			code += own.code()
	for name: String in stages:
		if name not in _names:
			code += "void %s() {\n%s\n}\n" % [name, "\n".join(stages[name])]
	if has_lamps and "light" not in _names:
		code += "void light() {\nPALSWAP_LAMP(_palette_lamp_color);\n}\n"
	return code


func _is_left_out(own: Declaration, features: int) -> bool:
	if own.name in ["_palette_neighbor", "_palette_shares", "_palette_blend"]:
		return features & Features.SHARP_BILINEAR != 0
	return own.tokens[0] in ["shader_type", "group_uniforms"] or own.name in _included


## Godot lets a function take either TEXTURE or a uniform, but never both. Callers come after what
## they call, so going backward finds every parameter that is the art.
func _with_swapped_reads() -> Array[Declaration]:
	var all: Array[Declaration] = _declarations_of(shader)
	var art: Dictionary[Declaration, Array] = {}
	for own: Declaration in all:
		art[own] = ["TEXTURE"]
	for place: int in range(all.size() - 1, -1, -1):
		var own: Declaration = all[place]
		for open: int in range(own.tokens.size() - 1, own.body, -1) if own.body >= 0 else []:
			if own.tokens[open] == "(":
				_follow_call(own, open, art)
	return all


func _follow_call(own: Declaration, open: int, art: Dictionary[Declaration, Array]) -> void:
	var called: String = own.tokens[open - 1]
	var arguments: PackedStringArray = own.arguments(open)
	for place: int in arguments.size():
		# A macro may have put it in brackets.
		var sampler: String = arguments[place].lstrip("( ").rstrip(" )")
		if sampler not in art[own]:
			continue
		for other: Declaration in art:
			if other.name == called and other.parameters().size() == arguments.size():
				art[other].append(other.parameters()[place])
		if called in OTHER_READS:
			_problem = "its shader reads the art with %s(), which cannot be swapped" % called
		elif called == "texelFetch":
			own.replace_call(open, "_palette_by_day(texelFetch(%s))" % ", ".join(arguments))
		elif called in FILTERED_READS and arguments.size() > 1:
			own.replace_call(
				open, "_palette_by_day(_palette_texel(%s, %s))" % [sampler, arguments[1]]
			)
			var level: String = arguments[-1].trim_suffix("f") if called == "textureLod" else "0"
			if not level.is_valid_float() or level.to_float() > 0.0:
				_problem = "its shader blurs the art with textureLod(), and a blur cannot be swapped"
