@tool
## Version 2's ready-made changes to every color. The library's [code]src/ramps/preset.rs[/code] is
## the same rule, and says what each number is for.

const Oklch := preload("oklch.gd")

const FLASH: String = "flash"
## Every preset, in the order to offer them.
const NAMES: PackedStringArray = [
	"dawn",
	"dusk",
	"night",
	FLASH,
	"autumn",
	"winter",
	"poison",
	"frozen",
	"burning",
	"stone",
	"gold",
]
## Five grays from dark to light, the chroma that a color keeps, and the change beyond foliage.
const GRADES: Dictionary[String, Array] = {
	"dawn": [0x121026, 0x3e3d5c, 0x7c7489, 0xc6b1ae, 0xffecd6, 0.86, 1.0],
	"dusk": [0x0f0a20, 0x342a4a, 0x66546c, 0xb0877e, 0xf8c8a0, 0.72, 1.0],
	"night": [0x070918, 0x1a213c, 0x344268, 0x5c719c, 0x9eb4dc, 0.45, 1.0],
	"autumn": [0x240c16, 0x742c28, 0xc0743a, 0xe6c068, 0xfffad8, 0.14, 0.05],
	"winter": [0x10162e, 0x4e6a90, 0xbad1e6, 0xeaf3fa, 0xffffff, 0.0, 0.18],
	"poison": [0x1c0a2c, 0x50287c, 0x9054b4, 0xc49cd8, 0xdcffa0, 0.14, 1.0],
	"frozen": [0x0d1538, 0x2f62a6, 0x68b0e0, 0xb0e4f5, 0xffffff, 0.16, 1.0],
	"burning": [0x280814, 0x9c1c1e, 0xee6420, 0xffc440, 0xfffce0, 0.1, 1.0],
	"stone": [0x17161e, 0x4b4c57, 0x7a7c7e, 0xa8a89e, 0xd8d6c8, 0.0, 1.0],
	"gold": [0x2a120c, 0x8c5216, 0xd09a26, 0xf6d458, 0xfffde4, 0.0, 1.0],
}
const GRAYS: int = 5
const FROM_YELLOW: Array[float] = [101.0, 109.0]
const FROM_TEAL: Array[float] = [200.0, 178.0]
const FROM_GRAY: Array[float] = [0.06, 0.11]


## What a color becomes under one of [constant NAMES]. It keeps its alpha.
static func apply(preset: String, color: Color) -> Color:
	if preset == FLASH:
		return Color(Color.WHITE, color.a)
	var grade: Array = GRADES[preset]
	var own_chroma: float = grade[GRAYS]
	var beyond_foliage: float = grade[GRAYS + 1]
	var old: Oklch = Oklch.of(color.clamp())
	var place: float = old.lightness * GRAYS
	var stop: int = mini(int(place), GRAYS - 1)
	var tone: Oklch = _gray(grade, stop).mixed(_gray(grade, stop + 1), place - stop)
	var change: float = lerpf(beyond_foliage, 1.0, _foliage(old))
	return Color(old.mixed(tone.tinted(old, own_chroma), change).to_color(), color.a)


## Stop 0 is black.
static func _gray(grade: Array, stop: int) -> Oklch:
	var rgb: int = grade[stop - 1] if stop > 0 else 0
	return Oklch.of(Color.hex(rgb << 8))


static func _foliage(color: Oklch) -> float:
	var degrees: float = rad_to_deg(fposmod(color.hue, TAU))
	var richness: float = color.chroma / maxf(color.lightness, 0.01)
	return (
		Oklch.between(FROM_YELLOW, degrees)
		* Oklch.between(FROM_TEAL, degrees)
		* Oklch.between(FROM_GRAY, richness)
	)
