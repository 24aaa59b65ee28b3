@tool
class_name PaletteCycle
extends Resource
## Rotates the colors of one ramp of a [PaletteSet] as time passes, for water and fire.

enum Direction {
	FORWARD,  ## Each color moves down a row, and the last comes back to the top.
	BACKWARD,  ## Each color moves up a row.
	PING_PONG,  ## Forward until the first color is in the last row, and then back.
}

## The name of the ramp, or [constant PaletteSet.ALL].
@export var ramp: String = "":
	set(value):
		ramp = value
		emit_changed()

## How fast the colors move.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:rows/s") var rate: float = 4.0:
	set(value):
		rate = value
		emit_changed()

## Which way they move.
@export var direction: Direction = Direction.FORWARD:
	set(value):
		direction = value
		emit_changed()

## Fades from step to step. When off, only the ramp's own colors are ever shown.
@export var smooth: bool = false:
	set(value):
		smooth = value
		emit_changed()


## How many rows down the colors of a ramp have moved after some time.
func get_offset(seconds: float, row_count: int) -> float:
	# The margin keeps frame times that add up to a hair under a step from being a frame late.
	var steps: float = seconds * rate if smooth else floorf(seconds * rate + 0.000001)
	if not is_finite(steps):
		return 0.0
	if direction == Direction.PING_PONG:
		return (
			pingpong(steps, row_count - 1.0) if smooth else roundf(pingpong(steps, row_count - 1.0))
		)
	return -steps if direction == Direction.BACKWARD else steps
