@tool
## Copies of shaders that also pass colors through grade.gdshaderinc. They are compiled apart, so
## that a game with no PaletteDaylight pays nothing.

const GRADE: ShaderInclude = preload("grade.gdshaderinc")
const LAST_STEP: String = "COLOR = _palette_graded(COLOR, texture(TEXTURE, UV), 0);"
const PLAIN: String = "shader_type canvas_item;"

static var _comment: RegEx = RegEx.create_from_string(r'(?s)("[^"\n]*")|//[^\n]*|/\*.*?\*/')
static var _include: RegEx = RegEx.create_from_string(r'#include\s+"([^"]+)"')
static var _relative_include: RegEx = RegEx.create_from_string(r'#include\s+"([^":]+)"')
static var _fragment: RegEx = RegEx.create_from_string(
	r"void\s+fragment\s*\(\s*\)\s*(\{(?:[^{}]++|(?1))*\})"
)
## What gives off light, is lit already, or takes its colors from what is.
static var _self_lit: RegEx = RegEx.create_from_string(
	r"\b(unshaded|light_only|blend_add|blend_sub|blend_mul|hint_screen_texture|PALSWAP_GRADED)\b"
)
## By the shader's path and code, which may be edited.
static var _of_unlisted: Dictionary[Array, Shader] = {}
static var _of_all: Dictionary[Array, Shader] = {}
static var _ungraded: Dictionary[Shader, Shader] = {}


## For a shader that swaps: it grades the colors that have no row.
static func of_unlisted(shader: Shader) -> Shader:
	var key: Array = [shader.resource_path, shader.code]
	if not _of_unlisted.has(key):
		_of_unlisted[key] = _compiled("#define PALSWAP_GRADED\n" + _portable_code(shader), shader)
		_ungraded[_of_unlisted[key]] = shader
	return _of_unlisted[key]


## Undoes [method of_unlisted], for a material that was copied from a node in a daylight.
static func ungraded(shader: Shader) -> Shader:
	return _ungraded.get(shader, shader)


## For any canvas shader, or none: it grades all that it draws. Null if it should not or cannot.
static func of_all(shader: Shader) -> Shader:
	var key: Array = [shader.resource_path, shader.code] if shader != null else []
	if not _of_all.has(key):
		var code: String = _with_last_step(_portable_code(shader) if shader != null else PLAIN)
		_of_all[key] = _compiled(code, shader) if code else null
	return _of_all[key]


## A fragment() may not return early, so its last line is always reached.
static func _with_last_step(code: String) -> String:
	var include: String = '\n#include "%s"\n' % GRADE.resource_path
	var found: Array[RegExMatch] = _fragment.search_all(code)
	if _self_lit.search(code) != null or found.size() > 1 or "canvas_item" not in code:
		return ""
	if found.is_empty():
		var has_own: bool = _includes_a_fragment(code, [])
		return "" if has_own else code + include + "void fragment() { %s }" % LAST_STEP
	return code.insert(found[0].get_end() - 1, LAST_STEP).insert(found[0].get_start(), include)


static func _includes_a_fragment(code: String, seen: Array[String]) -> bool:
	for found: RegExMatch in _include.search_all(code):
		var path: String = found.get_string(1)
		if path not in seen and ResourceLoader.exists(path, "ShaderInclude"):
			seen.append(path)
			var included: String = _portable_code(load(path))
			if _fragment.search(included) != null or _includes_a_fragment(included, seen):
				return true
	return false


## That of a Shader or a ShaderInclude, with no comments and with includes that are found from
## anywhere.
static func _portable_code(shader: Resource) -> String:
	var original: String = shader.get(&"code")
	var code: String = _comment.sub(original, "$1 ", true)
	for found: RegExMatch in _relative_include.search_all(code):
		var path: String = shader.resource_path.get_base_dir().path_join(found.get_string(1))
		code = code.replace(found.get_string(), '#include "%s"' % path.simplify_path())
	return code


static func _compiled(code: String, original: Shader) -> Shader:
	var shader: Shader = Shader.new()
	shader.code = code
	for uniform: Dictionary in original.get_shader_uniform_list() if original else []:
		var name: StringName = uniform["name"]
		shader.set_default_texture_parameter(name, original.get_default_texture_parameter(name))
	return shader
