extends Sprite2D
## Strolls between random spots. Each row of the sheet is a hairstyle, and each column a step.

const STEPS_A_SECOND: float = 6.0

## Where it may walk. With no area, it walks on the spot.
@export var area: Rect2

var _goal: Vector2
var _speed: float = randf_range(9.0, 16.0)
var _steps: float = randf() * 4.0

@onready var swapper: PaletteSwapper = $PaletteSwapper


func _ready() -> void:
	if area.has_area():
		position = _random_spot()
		_goal = _random_spot()


func _process(delta: float) -> void:
	_steps += delta * STEPS_A_SECOND
	frame_coords.x = int(_steps) % hframes
	if area.has_area():
		flip_h = _goal.x < position.x
		position = position.move_toward(_goal, _speed * delta)
		if position == _goal:
			_goal = _random_spot()


func _random_spot() -> Vector2:
	return area.position + area.size * Vector2(randf(), randf())
