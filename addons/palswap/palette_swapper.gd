@tool
class_name PaletteSwapper
extends Node
## Shows its parent in a look from a [PaletteSet], with blends, day and night, cycles and flashes.
##
## It drives the parent's material, and so also each child that has
## [member CanvasItem.use_parent_material]. If the parent has a shader of your own that includes
## [code]palette.gdshaderinc[/code] or [code]palette_hashed.gdshaderinc[/code], it drives a private
## copy of that material. Any other material is left as it is, with a warning.
## [br][br]
## The effects stack in this order: [member look], blends, [member time_of_day], the set's cycles,
## a flash, and last the node's own tint and lights. They stop while the game is paused, and a
## swapper with nothing running does no work.

## Emitted when the look of [method blend_to] is reached, or [member look] is set before that.
signal blend_finished
## Emitted when the look is back. Flashes that overlap end with one signal.
signal flash_finished

const Columns := preload("internal/columns.gd")
const Driver := preload("internal/material_driver.gd")
const Dropdowns := preload("internal/look_dropdowns.gd")
const Layers := preload("internal/layers.gd")
const Looks := preload("internal/looks.gd")

## Frame times that add up to a hair under a duration still end it.
const _TIME_MARGIN: float = 0.000001

## The colors and names to choose from.
@export var palette_set: PaletteSet:
	set(value):
		if palette_set != null:
			palette_set.changed.disconnect(_on_set_changed)
		palette_set = value
		if palette_set != null:
			palette_set.changed.connect(_on_set_changed)
		_on_set_changed()

## A choice for each ramp, such as [code]{"hair": "red", "shirt": Color.TEAL}[/code]. See
## [PaletteSet] for the choices, and [method PaletteSet.name_look] to save one.
@export var look: Dictionary = {}:
	get:
		# The caller may go on to change an entry, which no setter would see.
		_queue_update()
		return _look
	set(value):
		_look = value.duplicate()
		_queue_update()
		_end_blend()

## Multiplies the art's alpha by the look's cells. A transparent cell then hides its pixels.
@export var palette_alpha: bool = false:
	set(value):
		palette_alpha = value
		_on_set_changed()

## Whether the set's cycles run on this node.
@export var cycling: bool = true:
	set(value):
		cycling = value
		_queue_update()

@export_group("Blend")

## The look at the far end of [member blend].
@export var blend_look: Dictionary = {}:
	get:
		_queue_update()
		return _blend_look
	set(value):
		_blend_look = value.duplicate()
		_queue_update()

## How far to go from [member look] to [member blend_look]. Tween or animate it.
@export_range(0.0, 1.0) var blend: float = 0.0:
	set(value):
		blend = clampf(value, 0.0, 1.0) if is_finite(value) else 0.0
		_queue_update()

@export_group("Day and Night")

## Whole palettes, by name or index, spaced evenly around the day. -1 is the art as drawn. Paint
## them for the source colors: a look takes on the same change of light.
@export var day_palettes: PackedStringArray = []:
	get:
		_queue_update()
		return _day_palettes
	set(value):
		_day_palettes = value.duplicate()
		_queue_update()

## 0 shows the first of [member day_palettes], and 1 has come around to it again.
@export_range(0.0, 1.0, 0.001, "or_less", "or_greater") var time_of_day: float = 0.0:
	set(value):
		time_of_day = value if is_finite(value) else 0.0
		_queue_update()

var _look: Dictionary = {}
var _blend_look: Dictionary = {}
var _day_palettes: PackedStringArray = []
var _layers: Layers
var _driver: Driver
var _obstacle: String = ""
var _lack_of_reach: String = ""
var _is_update_queued: bool = false

var _cycle_seconds: float = 0.0
## What a timed blend started from. It is running while [member _fade_seconds] is over 0.
var _fade_from: PackedColorArray = []
var _fade_seconds: float = 0.0
var _fade_elapsed: float = 0.0
## A flash's steps, each a Color or a palette's index. It is running while there are any.
var _flash_steps: Array = []
var _flash_step_seconds: float = 0.0
var _flash_elapsed: float = 0.0


func _enter_tree() -> void:
	_update()


func _ready() -> void:
	# Godot has just turned processing on, as it does for any script with a _process().
	set_process(_is_running())
	# The parent's own _ready() may yet set up its layers.
	_check_reach.call_deferred()


func _process(delta: float) -> void:
	advance(delta)
	if Engine.is_editor_hint():
		_check_reach()


func _notification(what: int) -> void:
	if what == NOTIFICATION_UNPARENTED:
		_release()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	for warning: String in [_obstacle, _lack_of_reach]:
		if not warning.is_empty():
			warnings.append(warning)
	if palette_set == null:
		warnings.append("Give this a Palette Set.")
	else:
		warnings.append_array(palette_set.get_problems())
	if _layers != null:
		warnings.append_array(_layers.problems)
	return warnings


func _get_property_list() -> Array[Dictionary]:
	if not Engine.is_editor_hint():
		return []
	var group: Array[Dictionary] = [{"name": "", "type": TYPE_NIL, "usage": PROPERTY_USAGE_GROUP}]
	return group + Dropdowns.properties(palette_set, _look)


func _get(property: StringName) -> Variant:
	if palette_set != null and property.begins_with(Dropdowns.PREFIX):
		return Dropdowns.value(palette_set, _look, property.trim_prefix(Dropdowns.PREFIX))
	return null


func _set(property: StringName, value: Variant) -> bool:
	if palette_set == null or not property.begins_with(Dropdowns.PREFIX):
		return false
	look = Dropdowns.with_choice(palette_set, _look, property.trim_prefix(Dropdowns.PREFIX), value)
	return true


## Fades from what is shown now to another look, which [member look] holds from this call on.
func blend_to(new_look: Dictionary, seconds: float) -> void:
	_refresh_layers()
	_fade_from = _blended() if _layers != null else PackedColorArray()
	_fade_seconds = maxf(seconds, _TIME_MARGIN)
	_fade_elapsed = 0.0
	_look = new_look.duplicate()
	blend = 0.0


## Shows the whole silhouette in one color, outlines and unlisted colors included. The color's alpha
## is the strength. This takes over from a flash that is still running.
func flash(color: Color = Color.WHITE, seconds: float = 0.1) -> void:
	_start_flash([color], seconds)


## Shows each of some whole palettes in turn, by name or index. -1 is a step with no flash.
func flash_palettes(palettes: Array, seconds_each: float = 0.05) -> void:
	_refresh_layers()
	var problems: PackedStringArray = []
	var steps: Array = Array(_layers.indices_of(palettes, problems)) if _layers != null else []
	Looks.report(problems, _description())
	_start_flash([Looks.AS_DRAWN] if steps.is_empty() else steps, seconds_each)


## Moves blends, flashes and cycles on by some time. The swapper does this itself each frame; to
## step it by hand, set its [member Node.process_mode] to disabled.
func advance(seconds: float) -> void:
	if cycling:
		_cycle_seconds += seconds
	_fade_elapsed += seconds
	_flash_elapsed += seconds
	var flash_seconds: float = _flash_steps.size() * _flash_step_seconds
	var is_flash_over: bool = (
		_flash_steps.size() > 0 and _flash_elapsed + _TIME_MARGIN >= flash_seconds
	)
	if is_flash_over:
		_flash_steps = []
	_update()
	if _fade_elapsed + _TIME_MARGIN >= _fade_seconds:
		_end_blend()
	if is_flash_over:
		flash_finished.emit()


func _start_flash(steps: Array, seconds_each: float) -> void:
	if palette_set == null:
		_warn("A flash shows only once this has a Palette Set.")
	_flash_steps = steps
	_flash_step_seconds = maxf(seconds_each, _TIME_MARGIN)
	_flash_elapsed = 0.0
	_queue_update()


func _end_blend() -> void:
	if _fade_seconds > 0.0:
		_fade_seconds = 0.0
		_queue_update()
		blend_finished.emit()


func _on_set_changed() -> void:
	_layers = null
	_queue_update()
	if Engine.is_editor_hint():
		notify_property_list_changed.call_deferred()


## However many settings change in a frame, the colors are worked out once.
func _queue_update() -> void:
	if not _is_update_queued and is_inside_tree():
		_is_update_queued = true
		_update_if_queued.call_deferred()


func _update_if_queued() -> void:
	if _is_update_queued:
		_update()


func _update() -> void:
	_is_update_queued = false
	if not is_inside_tree():
		return
	_refresh_layers()
	_refresh_driver()
	set_process(_is_running())
	if _driver == null:
		return

	var colors: PackedColorArray = _layers.at_time_of_day(_blended(), time_of_day)
	if cycling:
		colors = _layers.cycled(colors, _cycle_seconds)
	var flash_color: Color = Color.TRANSPARENT
	if not _flash_steps.is_empty():
		var step: int = int((_flash_elapsed + _TIME_MARGIN) / _flash_step_seconds)
		var shown: Variant = _flash_steps[clampi(step, 0, _flash_steps.size() - 1)]
		if shown is Color:
			flash_color = shown
		else:
			var index: int = shown
			colors = _layers.painted_over(colors, index)
	_driver.show(_layers.table, colors, flash_color)


func _blended() -> PackedColorArray:
	var colors: PackedColorArray = Columns.mixed(_layers.look, _layers.blend_look, blend)
	if _fade_seconds > 0.0 and _fade_from.size() == colors.size():
		return Columns.mixed(_fade_from, colors, minf(_fade_elapsed / _fade_seconds, 1.0))
	return colors


func _refresh_layers() -> void:
	if _layers != null and _layers.is_for(_look, _blend_look, _day_palettes):
		return
	var is_usable: bool = palette_set != null and palette_set._table != null
	_layers = (
		Layers.new(palette_set, _look, _blend_look, _day_palettes, palette_alpha)
		if is_usable
		else null
	)
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif _layers != null:
		Looks.report(_layers.problems, _description())


func _refresh_driver() -> void:
	if _driver != null and _layers != null and _driver.is_in_charge():
		if Engine.is_editor_hint():
			_driver.preview()
		return
	_release()
	var obstacle: String = Driver.obstacle(get_parent())
	if obstacle.is_empty() and _layers != null:
		_driver = Driver.new(get_parent() as CanvasItem)
	if obstacle != _obstacle:
		_obstacle = obstacle
		_warn(obstacle)


func _check_reach() -> void:
	var lack: String = Driver.lack_of_reach(get_parent()) if _driver != null else ""
	if lack != _lack_of_reach:
		_lack_of_reach = lack
		_warn(lack)


func _warn(warning: String) -> void:
	update_configuration_warnings()
	if not (warning.is_empty() or Engine.is_editor_hint()):
		push_warning("palswap: %s: %s" % [_description(), warning])


func _release() -> void:
	if _driver != null:
		_driver.release()
		_driver = null


## The editor gives no signal when the parent's material is edited, so there it always is.
func _is_running() -> bool:
	var is_cycling: bool = cycling and _layers != null and _layers.has_cycles()
	return is_cycling or _fade_seconds > 0.0 or _flash_steps.size() > 0 or Engine.is_editor_hint()


func _description() -> String:
	return str(get_path()) if is_inside_tree() else str(name)
