@tool
extends RefCounted
## One function, uniform or other statement at the top level of a shader, as tokens.

const Declaration := preload("declaration.gd")

const NUMBER: String = r"(?:0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[fu]?"
const OPERATOR: String = r"<<=?|>>=?|[-+*/%&|^<>=!]=|&&|\|\||\^\^|\+\+|--"

## Godot's preprocessor leaves a line with "@@" where an include begins or ends.
static var _token: RegEx = RegEx.create_from_string(
	r'@@.*|"[^"]*"|[A-Za-z_]\w*|%s|%s|\S' % [NUMBER, OPERATOR]
)

var tokens: PackedStringArray = []
var name: String
## The place of a function's opening brace, and otherwise -1.
var body: int = -1


## The shader's own, once Godot has resolved its includes, macros and comments.
static func all_of(shader: Shader) -> Array[Declaration]:
	var all: Array[Declaration] = []
	var own: Declaration = Declaration.new()
	var depth: int = 0
	for found: RegExMatch in _token.search_all(RenderingServer.shader_get_code(shader.get_rid())):
		var token: String = found.get_string()
		if token.begins_with("@@"):
			continue
		own._append(token, depth)
		depth += int(token == "{") - int(token == "}")
		if depth == 0 and (token == ";" or (token == "}" and own.body >= 0)):
			all.append(own)
			own = Declaration.new()
	return all


## The code of each argument of the call, or the list of parameters, that opens at a place.
func arguments(open: int) -> PackedStringArray:
	var found: PackedStringArray = []
	for end: int in _ends_of_arguments(open):
		found.append(" ".join(tokens.slice(open + 1, end)))
		open = end
	return found


## The names of a function's parameters.
func parameters() -> PackedStringArray:
	var names: PackedStringArray = []
	for end: int in _ends_of_arguments(tokens.find("(")) if body >= 0 else PackedInt32Array():
		names.append(tokens[end - 1])
	return names


## Puts some code, as one token, in the place of the call that opens at a place.
func replace_call(open: int, new_code: String) -> void:
	var rest: PackedStringArray = tokens.slice(_ends_of_arguments(open)[-1] + 1)
	tokens = tokens.slice(0, open - 1) + PackedStringArray([new_code]) + rest


## With some code at the start and at the end of a function's body. The body gets its own block,
## so that none of its names hides one of Godot's functions from that code.
func code(first: String = "", last: String = "") -> String:
	if body < 0:
		return " ".join(tokens) + "\n"
	var parts: Array = [tokens.slice(0, body), tokens.slice(body + 1, -1)].map(" ".join)
	return "%s {\n%s\n{ %s }\n%s\n}\n" % [parts[0], first, parts[1], last]


func _ends_of_arguments(open: int) -> PackedInt32Array:
	var ends: PackedInt32Array = []
	var depth: int = 0
	for at: int in range(open, tokens.size()):
		depth += int(tokens[at] in ["(", "[", "{"]) - int(tokens[at] in [")", "]", "}"])
		if depth == 0 or (depth == 1 and tokens[at] == ","):
			ends.append(at)
		if depth == 0:
			break
	return ends


func _append(token: String, depth: int) -> void:
	if name.is_empty() and not tokens.is_empty() and token in ["(", ":", "=", ";", ",", "{"]:
		# An array has its size after its name.
		name = tokens[tokens.rfind("[") - 1] if tokens[-1] == "]" else tokens[-1]
	if token == "{" and depth == 0 and not tokens.is_empty() and tokens[-1] == ")":
		body = tokens.size()
	tokens.append(token)
