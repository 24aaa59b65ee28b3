@tool
class_name PaletteSwapper
extends Node
## Shows its parent in a look from a [PaletteSet], with blends, statuses, cycles and flashes.
##
## The parent is a 2D node, a [Control], a [Sprite3D] or an [AnimatedSprite3D]. In 2D the look
## shows through whatever material the parent has, which is never changed. It also shows on the
## [member layers], and on each child that has [member CanvasItem.use_parent_material].
## [br][br]
## The effects stack in this order: [member look], blends, the time of day, statuses, the set's
## cycles, a flash, and last the node's own tint and lights. They stop while the game is paused.
## Swappers that show the same colors share the work, and in 2D a draw call.

## Emitted when the look of [method blend_to] is reached, or [member look] is set before that.
signal blend_finished
## Emitted when the look is back. Flashes that overlap end with one signal.
signal flash_finished
## Emitted when a status's time runs out, as it starts to fade.
signal status_expired(status: String)

const Appearance := preload("internal/effects/appearance.gd")
const CanvasColors := preload("internal/swap/canvas_colors.gd")
const Dropdowns := preload("internal/set/look_dropdowns.gd")
const Features := preload("internal/swap/shader_features.gd")
const Flash := preload("internal/effects/flash.gd")
const LookSettings := preload("internal/effects/look_settings.gd")
const LayeredColors := preload("internal/swap/layered_colors.gd")
const Light := preload("internal/effects/light.gd")
const Looks := preload("internal/set/looks.gd")
const NodeColors := preload("internal/swap/node_colors.gd")
const Obstacles := preload("internal/swap/obstacles.gd")
const SeparatedArt := preload("internal/set/separated_art.gd")
const ShownColors := preload("internal/swap/shown_colors.gd")
const Sprite3DColors := preload("internal/swap/sprite_3d_colors.gd")
const Status := preload("internal/effects/status.gd")

## The colors and names to choose from.
@export var palette_set: PaletteSet:
	set(value):
		if palette_set != null:
			palette_set.changed.disconnect(_on_set_changed)
		palette_set = value
		if palette_set != null:
			palette_set.changed.connect(_on_set_changed)
		if is_inside_tree():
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
		if _appearance.fade != null:
			_appearance.fade = null
			blend_finished.emit()

# A typed array would refuse a script's ["../Hat"], so the inspector is told of TYPE_NODE_PATH.
## The paths of more 2D nodes to show the look on, such as [code]"../Hat"[/code]. Each keeps its own
## material.
@export_custom(PROPERTY_HINT_TYPE_STRING, "22:") var layers: Array = []:
	get:
		_queue_update()
		return _layer_paths
	set(value):
		_layer_paths = value.duplicate()
		_queue_update()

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

@export_group("Drawing")

## Keeps zoomed or rotated art from shimmering. The four nearest texels are swapped, and then
## blended across one pixel of the screen. The art needs a transparent pixel around it.
@export var sharp_bilinear: bool = false:
	set(value):
		sharp_bilinear = value
		_queue_update()

## Makes 2D lights, their shadows and a [CanvasModulate] step each pixel along its own ramp, so that
## only the look's colors show. Below its darkest shade, a ramp ends in the set's darkest color.
## Only a light's brightness counts, and not its hue or a normal map.
@export var stepped_light: bool = false:
	set(value):
		stepped_light = value
		if is_inside_tree():
			_check_parent.call_deferred()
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

# With "= []", Godot would take an Array for the default, and every swapper for changed.
## Whole palettes, by name or index, spaced evenly around the day. -1 is the art as drawn. Paint
## them for the source colors: a look takes on the same change of light. While there are any, a
## [PaletteDaylight] leaves this swapper alone.
@export var day_palettes: PackedStringArray:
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

var _look: Dictionary
var _blend_look: Dictionary
var _day_palettes: PackedStringArray
var _layer_paths: Array
## By their paths. One may have been freed since.
var _layers: Dictionary = {}
var _appearance: Appearance = Appearance.new()
## Both are null while there is nothing to show, or no way to show it.
var _colors: ShownColors
var _parent_colors: NodeColors
## The warnings that were given.
var _told: PackedStringArray = []
var _is_update_queued: bool = false
var _has_shown_art: bool = false
var _cycle_seconds: float = 0.0
## Set by a PaletteDaylight.
var _light: Light:
	set(value):
		if value != _light:
			_light = value
			_queue_update()


func _init() -> void:
	if Engine.is_editor_hint():
		# By name, as a game has none of the editor's classes.
		var history: Object = Engine.get_singleton(&"EditorInterface").call(&"get_editor_undo_redo")
		history.connect(&"history_changed", _check_parent, CONNECT_DEFERRED)
		history.connect(&"version_changed", _check_parent, CONNECT_DEFERRED)


func _enter_tree() -> void:
	_has_shown_art = false
	_update()


func _ready() -> void:
	# Godot has just turned processing on, as it does for any script with a _process().
	set_process(_is_running())


func _process(delta: float) -> void:
	advance(delta)


func _exit_tree() -> void:
	_let_go()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = _parent_warnings()
	if _parent_colors != null:
		warnings.append_array(_parent_colors.warnings())
	if palette_set == null:
		warnings.append("Give this a Palette Set.")
	else:
		warnings.append_array(palette_set.get_problems())
		for node: Node in [get_parent()] + _find_layers().values():
			warnings.append_array(SeparatedArt.warnings(palette_set, node))
	if _appearance.settings != null:
		warnings.append_array(_appearance.settings.problems)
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
	_refresh_settings()
	_appearance.blend = blend
	_appearance.start_fade(seconds)
	_look = new_look.duplicate()
	blend = 0.0


## Shows the whole silhouette in one color, outlines and unlisted colors included. The color's alpha
## is the strength. This takes over from a flash that is still running.
func flash(color: Color = Color.WHITE, seconds: float = 0.1) -> void:
	_start_flash([color], seconds)


## Shows each of some whole palettes or presets in turn, by name or index. -1 is a step with no
## flash.
func flash_palettes(palettes: Array, seconds_each: float = 0.05) -> void:
	_refresh_settings()
	var problems: PackedStringArray = []
	var settings: LookSettings = _appearance.settings
	var steps: Array = Array(settings.indices_of(palettes, problems)) if settings != null else []
	Looks.report(problems, _description())
	_start_flash(steps, seconds_each)


## Fades in a status, such as [code]"poison"[/code], which lasts for [param seconds] or until it is
## removed. Adding it again renews it.
## [br][br]
## [param effect] is the name of one of the set's palettes or of a preset, and by default the
## status's own name. It may also be a [Color], whose alpha is the strength, or a look for some
## ramps. The presets are poison, frozen, burning, stone, gold, flash, autumn, winter, dawn, dusk
## and night. Statuses that are on together are mixed evenly, in whatever order they came.
## [codeblock]
## swapper.add_status("poison", 5.0)
## swapper.add_status("shield", INF, Color.CYAN, 0.2, 2.0)
## swapper.add_status("angry", INF, {"eyes": "red"})
## [/codeblock]
func add_status(
	status: String,
	seconds: float = INF,
	effect: Variant = null,
	fade_seconds: float = 0.2,
	pulses_a_second: float = 0.0
) -> void:
	if palette_set == null:
		_warn("A status shows only once this has a Palette Set.")
	_refresh_settings()
	var added: Status = Status.new(status, seconds, effect, fade_seconds, pulses_a_second)
	Looks.report(_appearance.add_status(added), _description())
	_queue_update()


## Fades a status out, if it is on.
func remove_status(status: String) -> void:
	_appearance.remove_status(status)
	_queue_update()


## Whether a status is on. One that is fading out is not.
func has_status(status: String) -> bool:
	return _appearance.has_status(status)


## Ends every blend, status and flash at once and with no signal, and starts the cycles again. Call
## it for a character that comes back from a pool. [member look] stays.
func reset() -> void:
	_appearance.end_effects()
	blend = 0.0
	_cycle_seconds = 0.0
	_queue_update()


## Moves blends, statuses, flashes and cycles on by some time. The swapper does this itself each
## frame; to step it by hand, set its [member Node.process_mode] to disabled.
func advance(seconds: float) -> void:
	if cycling:
		_cycle_seconds += seconds
	var was_fading: bool = _appearance.fade != null
	var was_flashing: bool = _appearance.flash != null
	var expired: PackedStringArray = _appearance.advance(seconds)
	var is_flash_over: bool = was_flashing and _appearance.flash == null
	_update()
	if was_fading and _appearance.fade == null:
		blend_finished.emit()
	if is_flash_over:
		flash_finished.emit()
	for status: String in expired:
		status_expired.emit(status)


func _start_flash(steps: Array, seconds_each: float) -> void:
	if palette_set == null:
		_warn("A flash shows only once this has a Palette Set.")
	_appearance.flash = Flash.new(steps, seconds_each)
	_queue_update()


func _on_set_changed() -> void:
	_has_shown_art = false
	_queue_update()
	if Engine.is_editor_hint():
		notify_property_list_changed.call_deferred()
		update_configuration_warnings()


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
	if _layer_paths or _layers:
		_follow_layers()
	if not _has_shown_art and palette_set != null:
		_has_shown_art = true
		palette_set._show_on(get_parent())
		for layer: Node in _layers.values():
			palette_set._show_on(layer)
	_refresh_settings()
	set_process(_is_running())
	var settings: LookSettings = _appearance.settings
	if settings == null:
		_colors = null
	else:
		_appearance.blend = blend
		_appearance.light = _light if _day_palettes.is_empty() else null
		var offsets: PackedFloat64Array = []
		if cycling and settings.has_cycles:
			offsets = settings.cycle_offsets(_cycle_seconds)
		var is_moving: bool = _appearance.is_moving() or blend > 0.0 or not _day_palettes.is_empty()
		_colors = ShownColors.of(_appearance, time_of_day, offsets, is_moving, _colors)
	if _parent_colors == null:
		_take_hold()
	if _parent_colors != null:
		var options: int = (
			Features.SHARP_BILINEAR * int(sharp_bilinear) | Features.STEPPED * int(stepped_light)
		)
		_parent_colors.show_look(get_instance_id(), _colors, options)
	if settings == null and not _look.is_empty():
		_check_parent.call_deferred()


func _take_hold() -> void:
	var parent: Node = get_parent()
	if parent is SpriteBase3D:
		var colors: Sprite3DColors = Sprite3DColors.new(parent as SpriteBase3D)
		colors.followed.connect(_check_parent)
		_parent_colors = colors
	elif parent is CanvasItem and parent is not CanvasGroup:
		_parent_colors = CanvasColors.of(parent as CanvasItem)
	if not _layers.is_empty():
		_parent_colors = LayeredColors.new(_parent_colors, _layers.values())
	if parent is not Sprite2D or _layers or Obstacles.of(parent):
		# The parent's own _ready() may yet set up its layers.
		_check_parent.call_deferred()


func _let_go() -> void:
	if _parent_colors != null:
		_parent_colors.show_look(get_instance_id(), null, 0)
	_parent_colors = null


func _follow_layers() -> void:
	LayeredColors.watch(self, _layer_paths, _queue_update)
	var found: Dictionary = _find_layers()
	if found != _layers:
		_layers = found
		_has_shown_art = false
		_let_go()
		update_configuration_warnings()


func _find_layers() -> Dictionary:
	return LayeredColors.find(self, _layer_paths, _layers)


func _refresh_settings() -> void:
	var settings: LookSettings = LookSettings.of(
		palette_set, _look, _blend_look, _day_palettes, palette_alpha
	)
	if settings == _appearance.settings:
		return
	var problems: PackedStringArray = _appearance.use(settings)
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif not problems.is_empty():
		Looks.report(problems, _description())


## This may search all that is under the parent, so it is done once, and in the editor after each
## edit.
func _check_parent() -> void:
	var warnings: PackedStringArray = _parent_warnings()
	if palette_set == null and not _look.is_empty():
		warnings.append("A look shows only once this has a Palette Set.")
	if is_inside_tree():
		update_configuration_warnings()
		for warning: String in warnings:
			if warning not in _told:
				_told.append(warning)
				_warn(warning)


func _parent_warnings() -> PackedStringArray:
	var parent: Node = get_parent()
	var warnings: PackedStringArray = Obstacles.of_swapper(parent, _layer_paths, _find_layers())
	if stepped_light and parent is SpriteBase3D:
		warnings.append("Stepped Light follows 2D lights, so it does nothing in 3D. Turn it off.")
	return warnings


func _warn(warning: String) -> void:
	if not Engine.is_editor_hint():
		push_warning("palswap: %s: %s" % [_description(), warning])


func _is_running() -> bool:
	var is_cycling: bool = (
		cycling and _appearance.settings != null and _appearance.settings.has_cycles
	)
	return is_cycling or _appearance.is_running()


func _description() -> String:
	return str(get_path()) if is_inside_tree() else str(name)
