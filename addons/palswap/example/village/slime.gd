extends Sprite2D
## Hops about. Poison hurts it, frost stops it, and a click hits it.

## The sheet's frames in the order that they play. The first is held, as a rest between hops.
const HOP: Array[int] = [0, 0, 0, 0, 0, 1, 2, 3, 4, 4, 5, 1]
const IN_THE_AIR: int = 3
const FRAMES_A_SECOND: float = 10.0
const SPEED: float = 14.0
## How far from home it goes.
const RANGE: float = 8.0

var _frames: float = randf() * HOP.size()

@onready var swapper: PaletteSwapper = $PaletteSwapper
@onready var _home: Vector2 = position
@onready var _goal: Vector2 = position


func _process(delta: float) -> void:
	if swapper.has_status("frozen"):
		return
	_frames += delta * FRAMES_A_SECOND
	if _frames >= HOP.size():
		_frames = fposmod(_frames, HOP.size())
		_goal = _home + Vector2.from_angle(randf() * TAU) * RANGE
		if swapper.has_status("poison"):
			swapper.flash(Color.GREEN_YELLOW, 0.08)
	frame = HOP[int(_frames)]
	if frame >= IN_THE_AIR:
		position = position.move_toward(_goal, SPEED * delta)


func _unhandled_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = make_input_local(event) as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		if get_rect().has_point(click.position):
			swapper.flash(Color.WHITE, 0.15)
