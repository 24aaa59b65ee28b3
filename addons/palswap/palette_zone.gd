@tool
class_name PaletteZone
extends Area2D
## A part of a level with light of its own, such as a cave or deep water.
##
## Put it in a level that has a [PaletteDaylight], and give it collision shapes as any [Area2D].
## Whatever the daylight reaches fades into the zone's light while its origin is in a shape. It
## needs no physics body, and layers and masks do not count. The parts of a [CharacterBody2D] or a
## [RigidBody2D] go by the body's origin. What is beneath the zone is always in it, so put the
## cave's own floor there: a [TileMapLayer] is in a zone in no other way.
## [br][br]
## Where zones overlap, they apply in the order of the scene tree.

const LateWarnings := preload("internal/light/late_warnings.gd")

## The name of a palette or a preset, as in [member PaletteDaylight.day_palettes]. It may be empty.
@export var palette: String = "night":
	set(value):
		palette = value
		_warnings.look_soon()
		_on_changed()

## Multiplies the colors after [member palette].
@export_color_no_alpha var tint: Color = Color.WHITE:
	set(value):
		tint = value
		_on_changed()

## Keeps the time of day out, as a cave does. When off, the zone adds to it, as water does.
@export var indoors: bool = true:
	set(value):
		indoors = value
		_on_changed()

## How long it takes to fade in or out.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:s") var fade_seconds: float = 0.4

var _daylight: PaletteDaylight:
	set(value):
		_daylight = value
		update_configuration_warnings()
## Each shape with its global transform, and a rectangle around them all.
var _shapes: Array[Array] = []
var _bounds: Rect2
var _dot: CircleShape2D = CircleShape2D.new()
var _warnings: LateWarnings = LateWarnings.new(self, _get_configuration_warnings)


func _init() -> void:
	_dot.radius = 0.01


func _enter_tree() -> void:
	_warnings.look_soon()


func _get_configuration_warnings() -> PackedStringArray:
	if _daylight == null:
		return ["No PaletteDaylight reaches this zone. Add one to the level's root."]
	var problem: String = _daylight._problem_with(palette)
	return [problem] if problem else []


## Notes where the shapes are now.
func _survey() -> void:
	_shapes.clear()
	for holder: int in get_shape_owners():
		var place: Transform2D = global_transform * shape_owner_get_transform(holder)
		for index: int in (
			0 if is_shape_owner_disabled(holder) else shape_owner_get_shape_count(holder)
		):
			var shape: Shape2D = shape_owner_get_shape(holder, index)
			var around: Rect2 = place * shape.get_rect()
			_bounds = around if _shapes.is_empty() else _bounds.merge(around)
			_shapes.append([shape, place])


func _holds(node: Node, point: Vector2) -> bool:
	if _bounds.has_point(point):
		for placed: Array in _shapes:
			var shape: Shape2D = placed[0]
			var place: Transform2D = placed[1]
			if shape.collide(place, _dot, Transform2D(0.0, point)):
				return true
	return node == self or is_ancestor_of(node)


func _on_changed() -> void:
	if _daylight != null:
		_daylight._queue_update()
	update_configuration_warnings()
