extends Sprite2D
## Hops on the spot, and flashes when clicked.

## The sheet's frames in the order that they play. The first is held, as a rest between hops.
const HOP: Array[int] = [0, 0, 0, 0, 0, 1, 2, 3, 4, 4, 5, 1]
const FRAMES_A_SECOND: float = 10.0

var _frames: float = randf() * HOP.size()

@onready var swapper: PaletteSwapper = $PaletteSwapper


func _process(delta: float) -> void:
	_frames += delta * FRAMES_A_SECOND
	frame = HOP[int(_frames) % HOP.size()]


func _unhandled_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = make_input_local(event) as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		if get_rect().has_point(click.position):
			swapper.flash(Color.WHITE, 0.15)
