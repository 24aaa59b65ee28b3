@tool
## The hashed shader with each mix of its options. Each is compiled apart, so that an option costs
## nothing while it is off.

const SHARP: String = "PALSWAP_SHARP_BILINEAR"
const STEPPED: String = "PALSWAP_STEPPED_LIGHT"
const SHARP_SHADER: Shader = preload("../palette_hashed_sharp.gdshader")
const BUILT_IN: Array[Shader] = [
	preload("../palette_hashed.gdshader"),
	SHARP_SHADER,
	preload("stepped.gdshader"),
	preload("stepped_sharp.gdshader"),
]


static func built_in(sharp_bilinear: bool, stepped_light: bool) -> Shader:
	return BUILT_IN[int(sharp_bilinear) + 2 * int(stepped_light)]


static func is_sharp(shader: Shader) -> bool:
	return shader != null and SHARP in shader.code


static func is_stepped(shader: Shader) -> bool:
	return shader != null and STEPPED in shader.code


## What a shader of the user's own needs for some options to work.
static func lacks(shader: Shader, sharp_bilinear: bool, stepped_light: bool) -> PackedStringArray:
	var remedy: String = 'In the parent\'s shader, write "#define %s" above the include%s.'
	var remedies: PackedStringArray = []
	if sharp_bilinear and not is_sharp(shader):
		remedies.append(remedy % [SHARP, ""])
	if stepped_light and not is_stepped(shader):
		remedies.append(remedy % [STEPPED, ", which must be palette_hashed.gdshaderinc"])
	return remedies
