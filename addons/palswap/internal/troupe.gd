@tool
extends RefCounted
## Swappers that only show a look, the same one in the same light, each on a sprite that had no
## material. They need no driver of their own, which makes them quick to spawn.

const Appearance := preload("appearance.gd")
const Coat := preload("coat.gd")
const Driver2D := preload("driver_2d.gd")
const Layers := preload("layers.gd")
const Light := preload("light.gd")
const SharedCoat := preload("shared_coat.gd")
const SourceHash := preload("source_hash.gd")
const Swatch := preload("swatch.gd")
const Troupe := preload("troupe.gd")

## To a material: its sprite's, this class's, and that of whoever counts them.
const USUAL_REFERENCES: int = 3

## By their settings. An entry leaves when its last member does.
static var _shared: Dictionary[Array, WeakRef] = {}

var _settings: Array
## The troupe and each member count as users of it.
var _swatch: Swatch
## What all the sprites are drawn with.
var _drawn: SharedCoat
## What each sprite's own material is like.
var _pattern: Coat
## Those materials, by swapper.
var _materials: Dictionary[Node, ShaderMaterial] = {}


## Moves a swapper from its [param former] troupe, if any, to the one for its settings. Null if it
## has to go solo.
static func join(
	swapper: Node,
	former: Troupe,
	palette_set: PaletteSet,
	look: Dictionary,
	use_alpha: bool,
	light: Light
) -> Troupe:
	if former != null and former.is_in_demand(swapper):
		return null
	var sprite: Node2D = swapper.get_parent() as Node2D
	if not (sprite is Sprite2D or sprite is AnimatedSprite2D) or sprite.use_parent_material:
		return null
	if sprite.material != (former._materials[swapper] if former != null else null):
		return null
	var settings: Array = [palette_set, palette_set._revision, look, use_alpha, light]
	var known: WeakRef = _shared.get(settings)
	var troupe: Troupe = known.get_ref() if known != null else null
	if troupe == null:
		# The first to show a look goes solo, so one who has it alone pays nothing for a troupe.
		var layers: Layers = Layers.in_use(palette_set, look, {}, [], use_alpha)
		if layers == null or layers.has_cycles or layers.problems or Engine.is_editor_hint():
			return null
		troupe = Troupe.new(settings, layers, light)
	troupe._admit(swapper, sprite, former)
	return troupe


func _init(settings: Array, layers: Layers, light: Light) -> void:
	# A copy in depth, as a key that changed could not be erased.
	_settings = settings.duplicate(true)
	_shared[_settings] = weakref(self)
	layers.palette_set.changed.connect(_on_set_changed)
	var appearance: Appearance = Appearance.new()
	appearance.layers = layers
	appearance.light = light
	_swatch = Swatch.trade(null, appearance, 0.0, [])
	_pattern = Coat.new(ShaderMaterial.new(), SourceHash.SHADER)
	_pattern.wear(_swatch, null)
	_drawn = SharedCoat.like(_pattern, _swatch, null)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_settings)
		# Itself, and any member that was given another script.
		for user: int in 1 + _materials.size():
			_swatch.leave()


## Whether a script has changed a member's material, or has it for something else.
func is_in_demand(swapper: Node) -> bool:
	var material: ShaderMaterial = _materials[swapper]
	return material.get_reference_count() > USUAL_REFERENCES or _pattern.differs_from(material)


## Lets a member go on with a driver of its own, and the same material.
func hand_over(swapper: Node) -> Driver2D:
	var coat: Coat = _pattern.copy_onto(_materials[swapper])
	_materials.erase(swapper)
	return Driver2D.take_over(swapper.get_parent() as CanvasItem, coat, _swatch)


## Gives a member's sprite back as it was found.
func release(swapper: Node) -> void:
	Driver2D.give_back(swapper.get_parent() as CanvasItem, _materials[swapper], null)
	_forget(swapper)


func _admit(swapper: Node, sprite: CanvasItem, former: Troupe) -> void:
	var material: ShaderMaterial = former._materials[swapper] if former else ShaderMaterial.new()
	_pattern.dress(material)
	if former == null:
		sprite.material = material
	else:
		former._forget(swapper)
	_materials[swapper] = material
	_swatch.users += 1
	# Past that size there is nothing left to suit, and a call is a good part of a spawn.
	if _materials.size() <= SharedCoat.MANY_USERS:
		_drawn.suit_users(_swatch)
	RenderingServer.canvas_item_set_material(sprite.get_canvas_item(), _drawn.material.get_rid())


func _on_set_changed() -> void:
	for member: Variant in _materials.keys():
		# One that was given another script never took its leave.
		if is_instance_valid(member) and member is PaletteSwapper:
			var swapper: PaletteSwapper = member
			swapper._queue_update()


func _forget(swapper: Node) -> void:
	_materials.erase(swapper)
	_swatch.leave()
