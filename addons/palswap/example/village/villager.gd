extends Sprite2D
## The player. Each row of the sheet is a hairstyle, and each column a step.

const SPEED: float = 60.0
const STEPS_A_SECOND: float = 8.0

## Where it may walk.
@export var ground: PackedVector2Array

var _steps: float = 0.0

@onready var swapper: PaletteSwapper = $PaletteSwapper


func _process(delta: float) -> void:
	walk(Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down"), delta)


func walk(direction: Vector2, seconds: float) -> void:
	_steps = _steps + seconds * STEPS_A_SECOND if direction else 0.0
	frame_coords.x = ceili(_steps) % hframes
	if direction.x != 0.0:
		flip_h = direction.x < 0.0
	# One way at a time, so that it slides along a wall.
	for way: Vector2 in [Vector2(direction.x, 0.0), Vector2(0.0, direction.y)]:
		var next: Vector2 = position + way * SPEED * seconds
		if Geometry2D.is_point_in_polygon(next, ground):
			position = next
