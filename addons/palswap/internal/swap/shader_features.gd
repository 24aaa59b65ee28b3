@tool
## What palswap adds to a shader. Each mix is compiled apart, so that a feature costs nothing while
## it is off.

const Light := preload("../effects/light.gd")

## A swapper's colors, and that they are few enough to be in uniforms.
const LOOK: int = 1
const SMALL: int = 2
## The swapper's drawing options.
const SHARP_BILINEAR: int = 4
const STEPPED: int = 8
## A daylight that changes colors, and that it spares some.
const LIGHT: int = 16
const LIT_COLORS: int = 32
## The material is a tile's, and takes the shader itself.
const TILES: int = 64
## The art holds rows, and not colors.
const ENCODED: int = 128
## The shader has no fragment(), and what is transparent draws nothing.
const PLAIN: int = 256
## The shader gives lamps a normal of its own.
const OWN_NORMALS: int = 512
## The look is another node's. That shows as by day, unless a daylight reaches this node too.
const LAYER: int = 1024

const NAMES: PackedStringArray = [
	"LOOK",
	"SMALL",
	"SHARP_BILINEAR",
	"STEPPED",
	"LIGHT",
	"LIT_COLORS",
	"TILES",
	"ENCODED",
	"PLAIN",
	"OWN_NORMALS"
]


static func defines(features: int) -> String:
	var lines: String = ""
	for place: int in NAMES.size():
		if features & 1 << place:
			lines += "#define PALSWAP_%s\n" % NAMES[place]
	return lines


## [param light] may be null.
static func of_light(light: Light) -> int:
	if light == null or not light.changes_colors:
		return 0
	return LIGHT | (LIT_COLORS if light.has_lit_colors() else 0)
