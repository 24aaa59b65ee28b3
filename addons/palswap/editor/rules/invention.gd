@tool
extends RefCounted
## Version 2's generated palettes, one after another, each far from all before it. The library's
## [code]src/ramps/v2/generate.rs[/code] is the same rule, and says what each number is for.

const Oklch := preload("../../internal/color/oklch.gd")
const Shading := preload("../../internal/color/shading_v2.gd")

const ANY: String = "any"
const SKIN: String = "skin"
const HAIR: String = "hair"

const CANDIDATES: int = 24
const GRAY_CHROMA: float = 0.04
const STRAY_CHROMA: Array[float] = [0.88, 1.04]
const STRAY_HUE: Array[float] = [-4.0, 4.0]
const LIGHTNESS_WEIGHTS: Dictionary[String, float] = {ANY: 0.2, SKIN: 1.0, HAIR: 0.4}
## The deep and the light end of each family of middle shades.
const FAMILIES: Dictionary[String, String] = {
	ANY:
	(
		"8c2a42-c8445a b03a34-e0684e c8622c-ee9444 dca034-ecc456 5c943c-92bc50 2e7048-56aa6a "
		+ "22787a-48b4a0 2c78a4-5cb0dc 344c94-5284dc 56449c-8c7cd8 743884-ac68bc ac4078-e880a4"
	),
	SKIN: "5c382a-8c583a 8c583a-be8458 be8458-e2ac84 e2a888-efc0a4",
	HAIR: "2c2838-484054 4c2e26-7c4c30 7c4c30-ac7844 8c3424-d06c30 d0a04c-ecd08c 7c8094-c4c8d4",
}
const QUIET_DYES: String = "3c2c48-b0a0cc 283454-98b4d4 204440-98c8b0 54302c-e0bc90 50243c-e0a8b0"

## The state of Sebastiano Vigna's SplitMix64.
var _state: int


## What a ramp depicts, going by its name.
static func material_of(ramp_name: String) -> String:
	for material: String in [SKIN, HAIR]:
		if RegEx.create_from_string("(?i)(?<!\\pL)%s(?!\\pL)" % material).search(ramp_name):
			return material
	return ANY


## The palette of this number, from 0, for the ramps of one creature: their colors end to end. The
## most colorful ramp leads, and the others turn their hue with it.
static func palette(
	ramps: Array[PackedColorArray], materials: PackedStringArray, random_seed: int, number: int
) -> PackedColorArray:
	var claims: Array[Array] = []
	for place: int in ramps.size():
		var chroma: float = 0.0
		for color: Color in ramps[place]:
			chroma += Oklch.of(color).chroma
		claims.append([materials[place] != SKIN, materials[place] != HAIR, chroma, -place])
	claims.sort()
	var lead: int = -claims[-1][-1]
	var old_lead: Oklch = _tone(ramps[lead])
	var new_lead: Oklch = new(random_seed)._spread(old_lead, materials[lead], number)

	var colors: PackedColorArray = []
	for place: int in ramps.size():
		var own: Oklch = _tone(ramps[place])
		var tone: Oklch = null
		if place == lead:
			tone = new_lead
		elif materials[place] == HAIR:
			tone = new(random_seed)._spread(own, HAIR, number)
		elif materials[place] == ANY and own.chroma >= GRAY_CHROMA:
			var hue: float = own.hue + new_lead.hue - old_lead.hue
			tone = _nearest_dye(Oklch.new(own.lightness, own.chroma, hue))
		colors += ramps[place] if tone == null else Shading.grow(ramps[place], tone.to_color())
	return colors


static func _tone(ramp: PackedColorArray) -> Oklch:
	var shades: Array[int] = Shading._dark_to_light(ramp)
	return Oklch.of(Color.hex(shades[shades.size() >> 1]))


static func _member(family: String, part: float) -> Oklch:
	return Oklch.of(Color(family.left(6))).mixed(Oklch.of(Color(family.right(6))), part)


static func _gap(one: Oklch, other: Oklch, lightness_weight: float) -> float:
	var rise: float = one.lightness - other.lightness
	return lightness_weight * rise ** 2 + one.tinted(other, -1.0).chroma ** 2


static func _nearest_dye(wanted: Oklch) -> Oklch:
	var nearest: Oklch = null
	for family: String in FAMILIES[ANY].split(" ") + QUIET_DYES.split(" "):
		var ends: Array[float] = [_member(family, 0.0).lightness, _member(family, 1.0).lightness]
		var dye: Oklch = _member(family, Oklch.between(ends, wanted.lightness))
		if nearest == null or _gap(dye, wanted, 1.0) < _gap(nearest, wanted, 1.0):
			nearest = dye
	return nearest


## GDScript's own shift would keep the sign.
static func _shifted(bits: int, places: int) -> int:
	return bits >> places & ((1 << (64 - places)) - 1)


func _init(random_seed: int) -> void:
	_state = random_seed


func _spread(first: Oklch, material: String, number: int) -> Oklch:
	var taken: Array[Oklch] = [first]
	for _each: int in number + 1:
		var best: Oklch = null
		var most_room: float = 0.0
		for _candidate: int in CANDIDATES:
			var color: Oklch = _sample(FAMILIES[material].split(" "))
			var room: float = INF
			for other: Oklch in taken:
				room = minf(room, _gap(color, other, LIGHTNESS_WEIGHTS[material]))
			if room >= most_room:
				best = color
				most_room = room
		taken.append(best)
	return taken[-1]


func _sample(families: PackedStringArray) -> Oklch:
	var family: String = families[int(_unit() * families.size())]
	var color: Oklch = _member(family, _unit())
	color.chroma *= lerpf(STRAY_CHROMA[0], STRAY_CHROMA[1], _unit())
	color.hue += deg_to_rad(lerpf(STRAY_HUE[0], STRAY_HUE[1], _unit()))
	return color


## From 0 to 1. The constants are the usual ones, as signed numbers.
func _unit() -> float:
	_state += -0x61c8864680b583eb
	var mixed: int = (_state ^ _shifted(_state, 30)) * -0x40a7b892e31b1a47
	mixed = (mixed ^ _shifted(mixed, 27)) * -0x6b2fb644ecceee15
	return _shifted(mixed ^ _shifted(mixed, 31), 11) / float(1 << 53)
