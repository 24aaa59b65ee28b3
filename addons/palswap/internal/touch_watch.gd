@tool
## A material gives no signal when a script changes it, so swappers' are looked at in turn.

## This keeps the cost of a frame the same for any number of swappers.
const MOST_A_FRAME: int = 128

static var _checks: Array[Callable] = []
static var _next: int = 0


## [param check] is called until it returns false, or its object is gone.
static func add(check: Callable) -> void:
	if _checks.is_empty():
		# Unlike a frame's drawing, this comes on a server too, where the list must not grow.
		(Engine.get_main_loop() as SceneTree).process_frame.connect(_look_later)
	_checks.append(check)


static func _look_later() -> void:
	_look.call_deferred()


static func _look() -> void:
	var left: int = mini(MOST_A_FRAME, _checks.size())
	while left > 0 and not _checks.is_empty():
		_next %= _checks.size()
		if _checks[_next].is_valid() and _checks[_next].call():
			_next += 1
			left -= 1
		else:
			_checks[_next] = _checks[-1]
			_checks.pop_back()
			if _checks.is_empty():
				(Engine.get_main_loop() as SceneTree).process_frame.disconnect(_look_later)
