@tool
## A drop shadow is no part of what it lies under. Games name it so, or tint a sprite black.

## The last word that names a thing counts: Dropshadow and ShadowSprite2D, but not ShadowKnight.
const NAME: String = (
	"(?i)shadows?([^a-z]|2d|sprite|anim(ated|ation)?|texture|rect|image|layer|node|pivot|caster"
	+ "|blob|circle|oval|ground|floor|left|right|front|back|small|big|large|[a-z]$)*$"
)
const BLACK: float = 0.2

static var _name: RegEx = RegEx.create_from_string(NAME)


static func is_shadow(item: CanvasItem) -> bool:
	return (item.modulate * item.self_modulate).v < BLACK or _name.search(item.name) != null
