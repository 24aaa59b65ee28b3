@tool
extends RefCounted
## One character's look and the effects that are running on it. A swapper has one, and so has each
## member of a crowd.

const Columns := preload("../color/columns.gd")
const Fade := preload("fade.gd")
const Flash := preload("flash.gd")
const LookSettings := preload("look_settings.gd")
const Light := preload("light.gd")
const Looks := preload("../set/looks.gd")
const Status := preload("status.gd")

## Null while there is no set to take colors from.
var settings: LookSettings
var blend: float = 0.0
## Null where no PaletteDaylight reaches.
var light: Light
## Each is null unless it is running.
var fade: Fade
var flash: Flash
## How much of each row its statuses changed, in the last [method colors]. Empty if there were none.
var status_shares: PackedFloat32Array = []

## Sorted by name, so that the order of adding changes no color.
var _statuses: Dictionary[String, Status] = {}


## Returns what is wrong. A status that was added before there was a set goes, if that lacks it.
func use(new_settings: LookSettings) -> PackedStringArray:
	var unchecked: Array[Status] = []
	if settings == null and not _statuses.is_empty():
		unchecked = _statuses.values()
		_statuses.clear()
	settings = new_settings
	var problems: PackedStringArray = settings.problems if settings else PackedStringArray()
	for status: Status in unchecked:
		problems = problems + add_status(status)
	return problems


## Starts to fade from the colors that are shown now. Call it before changing [member settings].
func start_fade(seconds: float) -> void:
	fade = Fade.new(_blended() if settings != null else PackedColorArray(), seconds)


## Takes over from any status of that name, as far as that had faded. Returns what is wrong, and a
## status that names nothing is not added.
func add_status(status: Status) -> PackedStringArray:
	var problems: PackedStringArray = (
		status.problems(settings.palette_set) if settings != null else PackedStringArray()
	)
	if problems.is_empty():
		if _statuses.has(status.name):
			status.take_over(_statuses[status.name])
		_statuses[status.name] = status
		_statuses.sort()
	return problems


func end_effects() -> void:
	fade = null
	flash = null
	_statuses.clear()


func remove_status(name: String) -> void:
	if _statuses.has(name):
		_statuses[name].end()


func has_status(name: String) -> bool:
	return _statuses.has(name) and _statuses[name].is_on


## Returns the statuses whose time has just run out.
func advance(seconds: float) -> PackedStringArray:
	if fade != null:
		fade.advance(seconds)
		fade = null if fade.is_over() else fade
	if flash != null:
		flash.advance(seconds)
		flash = null if flash.is_over() else flash
	var expired: PackedStringArray = []
	for name: String in _statuses.keys():
		if _statuses[name].advance(seconds):
			expired.append(name)
		if _statuses[name].is_over():
			_statuses.erase(name)
	return expired


## Whether its colors are changing just now.
func is_moving() -> bool:
	for name: String in _statuses:
		if _statuses[name].is_moving():
			return true
	return fade != null or flash != null


## Whether it needs [method advance].
func is_running() -> bool:
	for name: String in _statuses:
		if _statuses[name].is_timed():
			return true
	return is_moving()


## The look, blended and under its statuses.
func colors() -> PackedColorArray:
	status_shares = []
	return _blended() if _statuses.is_empty() else _under_statuses(_blended())


func flash_color() -> Color:
	return flash.color() if flash != null else Color.TRANSPARENT


func flash_palette() -> int:
	return flash.palette() if flash != null else Looks.AS_DRAWN


func _blended() -> PackedColorArray:
	var mix: PackedColorArray = (
		Columns.mixed(settings.look, settings.blend_look, blend) if blend > 0.0 else settings.look
	)
	return fade.toward(mix) if fade != null else mix


## Each status pulls the look toward its own colors. Where several do, they share the row.
func _under_statuses(look: PackedColorArray) -> PackedColorArray:
	var pulls: PackedColorArray = look.duplicate()
	pulls.fill(Color(0.0, 0.0, 0.0, 0.0))
	status_shares.resize(look.size())
	for status: Status in _statuses.values():
		var targets: PackedColorArray = status.targets(settings.palette_set, look)
		var weight: float = status.weight()
		for row: int in look.size():
			if targets[row].a > 0.0:
				# Alpha sums the weights.
				pulls[row] += Color(targets[row] - look[row], 1.0) * weight
				if not targets[row].is_equal_approx(look[row]):
					status_shares[row] = minf(status_shares[row] + weight, 1.0)
	var result: PackedColorArray = look.duplicate()
	for row: int in look.size():
		result[row] = Color(look[row] + pulls[row] / maxf(pulls[row].a, 1.0), look[row].a)
	return result
