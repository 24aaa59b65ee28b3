@tool
class_name PaletteDaylight
extends Node
## Gives a time of day to all that a [CanvasModulate] in its place would darken.
##
## Add it to a level and move [member time_of_day]. Tiles, sprites, Controls, swappers and crowds
## all follow, through any material, and so does whatever is spawned later. No node is changed, so
## nothing shows in a saved scene. A white [Light2D] brings the day's colors back, and a
## [PaletteZone] gives a part of the level other light.
## [br][br]
## A [PaletteSwapper] or a [PaletteCrowd] uses its set's own palette, such as [code]night[/code],
## where the set has one, and otherwise the built-in preset of that name. All other 2D art gets a
## close match to the preset, even through a shader of your own.
## [br][br]
## These stay as they are, with all that is beneath them: a [CanvasLayer], a [SubViewport] with a
## world of its own, a node in the group [constant LIT_GROUP], and a node with a PaletteDaylight of
## its own. So do a swapper that lists its own [member PaletteSwapper.day_palettes], and an unshaded
## material.

const CanvasColors := preload("internal/swap/canvas_colors.gd")
const LateWarnings := preload("internal/light/late_warnings.gd")
const Light := preload("internal/effects/light.gd")
const Lights := preload("internal/light/lights.gd")
const LevelWatch := preload("internal/light/level_watch.gd")
const NamedChanges := preload("internal/set/named_changes.gd")
const Obstacles := preload("internal/swap/obstacles.gd")
const Presets := preload("internal/color/presets.gd")
const TileMaterials := preload("internal/light/tile_materials.gd")

## Put a lamp in this group to keep it lit.
const LIT_GROUP: StringName = &"stays_lit"

const _AS_DRAWN: String = "-1"
const _DAY: PackedStringArray = ["night", "night", "dawn", "-1", "-1", "-1", "dusk", "night"]

## 0 is midnight, 0.25 dawn, 0.5 noon and 0.75 dusk, unless you change [member day_palettes].
@export_range(0.0, 1.0, 0.001, "or_less", "or_greater") var time_of_day: float = 0.5:
	set(value):
		time_of_day = value if is_finite(value) else 0.0
		_queue_update()

## How long a whole day takes while the game runs. At 0, the time stands still.
@export_range(0.0, 3600.0, 0.1, "or_greater", "suffix:s") var day_seconds: float = 0.0:
	set(value):
		day_seconds = value
		_queue_update()

## The names of palettes or presets, spaced evenly around the day. -1 is the art as drawn.
@export var day_palettes: PackedStringArray = _DAY:
	get:
		# The caller may go on to change an entry, which no setter would see.
		_queue_update()
		return _day_palettes
	set(value):
		_day_palettes = value.duplicate()
		_warnings.look_soon()
		_queue_update()

## How much the palettes change the colors. 0 is always noon, and 2 is each change twice over.
@export_range(0.0, 3.0, 0.01) var strength: float = 1.0:
	set(value):
		strength = clampf(value, 0.0, 8.0) if is_finite(value) else 1.0
		_queue_update()

## Multiplies the colors of each palette, but not those of the art as drawn at noon.
@export_color_no_alpha var tint: Color = Color.WHITE:
	set(value):
		tint = value
		_queue_update()

## Colors of the art as drawn that no time of day or zone changes, such as those of windows and
## flames. There may be up to 144.
@export var lit_colors: PackedColorArray:
	get:
		_queue_update()
		return _lit_colors
	set(value):
		_lit_colors = value.duplicate()
		_warnings.look_soon()
		_queue_update()

# Godot saves only what differs from the declared value, so a scene that does not say has it off.
## Whether it also reaches what is not beneath its parent, such as a player beside the level. That
## is on for a new daylight. In a split screen, it does so either way.
@export var whole_canvas: bool = false:
	get:
		return whole_canvas if _is_reach_known else owner == null and scene_file_path.is_empty()
	set(value):
		whole_canvas = value
		_is_reach_known = true
		_watch.wants_whole_canvas = value

var _is_reach_known: bool = false
var _day_palettes: PackedStringArray = _DAY.duplicate()
var _lit_colors: PackedColorArray = []
var _is_update_queued: bool = false
var _lights: Lights = Lights.new()
var _watch: LevelWatch = LevelWatch.new()
var _warnings: LateWarnings = LateWarnings.new(self, _get_configuration_warnings)
## The light on each swapper and each other 2D node.
var _lit: Dictionary[Node, Light] = {}
var _drawn: Dictionary[Node, CanvasColors] = {}
var _crowds: Array[PaletteCrowd] = []


func _init() -> void:
	_watch.found.connect(_take)
	_watch.lost.connect(_drop)
	_watch.lamps.changed.connect(_queue_update)
	if Engine.is_editor_hint():
		# By name, as a game has none of the editor's classes.
		var history: Object = Engine.get_singleton(&"EditorInterface").call(&"get_editor_undo_redo")
		history.connect(&"history_changed", _look_again)
		history.connect(&"version_changed", _look_again)


func _enter_tree() -> void:
	# The editor is about to give a new node an owner, as a loaded one has already.
	set(&"whole_canvas", whole_canvas)
	_update()
	_watch.start(get_parent(), LIT_GROUP)
	_warnings.look_soon()


func _ready() -> void:
	# Godot has just turned processing on, as it does for any script with a _process().
	_update()


func _process(delta: float) -> void:
	advance(delta)


func _exit_tree() -> void:
	_watch.stop()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if is_inside_tree() and not _watch.is_in_charge():
		warnings.append("The parent has another PaletteDaylight. Remove one.")
	if _lit_colors.size() > Light.MOST_LIT_COLORS:
		warnings.append("There are over %d Lit Colors. Remove some." % Light.MOST_LIT_COLORS)
	for palette: String in _day_palettes:
		var problem: String = _problem_with(palette)
		if problem and problem not in warnings:
			warnings.append(problem)
	return warnings


## Moves the clock and the zones' fades on by some time. The node does this itself each frame; to
## step it by hand, set its [member Node.process_mode] to disabled.
func advance(seconds: float) -> void:
	if day_seconds > 0.0 and not Engine.is_editor_hint():
		time_of_day = fposmod(time_of_day + seconds / day_seconds, 1.0)
	if _lights.advance(seconds):
		_relight_all()


## What is wrong with the name of a palette, or an empty string.
func _problem_with(palette: String) -> String:
	if palette in ["", _AS_DRAWN] or NamedChanges.exists(null, palette):
		return ""
	for node: Node in _lit.keys() + _crowds:
		if NamedChanges.exists(node.get(&"palette_set") as PaletteSet, palette):
			return ""
	return (
		'No set in this level has a palette "%s", and the presets are: %s.'
		% [palette, ", ".join(Presets.NAMES)]
	)


func _take(node: Node) -> void:
	if node is PaletteZone:
		_lights.add_zone(node as PaletteZone)
		(node as PaletteZone)._daylight = self
		_queue_update()
	if node is PaletteCrowd:
		_crowds.append(node)
		(node as PaletteCrowd)._follow_lights(_lights)
	else:
		_shine(node, _light_on(node, null), _is_apart(node))


func _drop(node: Node) -> void:
	if node is PaletteZone:
		_lights.remove_zone(node as PaletteZone)
		(node as PaletteZone)._daylight = null
		_forget_zone.call_deferred()
	if node is PaletteCrowd:
		_crowds.erase(node)
		(node as PaletteCrowd)._follow_lights(null)
	elif _lit.has(node):
		_shine(node, null, false)
		_lit.erase(node)
		_drawn.erase(node)


func _forget_zone() -> void:
	_lights.hold_still()
	_relight_all()
	_queue_update()


func _relight_all() -> void:
	for node: Node in _lit:
		var light: Light = _light_on(node, _lit[node])
		if light != _lit[node]:
			_shine(node, light, _is_apart(node))
	for crowd: PaletteCrowd in _crowds:
		crowd._follow_lights(_lights)


func _light_on(node: Node, before: Light) -> Light:
	if _watch.is_lit_layer(node):
		return null
	var art: CanvasItem = (node.get_parent() if node is PaletteSwapper else node) as CanvasItem
	# A tile map is not where its origin is, and nor is a Control of its own.
	var body: Node2D = null if art is TileMapLayer else _body_of(art) as Node2D
	return _lights.at(node, body.global_position if body != null else Vector2.INF, before)


## The moving body that some art is a part of, or else the art. A character enters a zone whole.
func _body_of(art: CanvasItem) -> CanvasItem:
	var level: Node = get_parent()
	var part: CanvasItem = art if _lights.has_zones() else null
	while part != null and part != level:
		if part is CharacterBody2D or part is RigidBody2D:
			return part
		part = null if part.top_level else part.get_parent() as CanvasItem
	return art


## Whether a node uses its parent's material, but cannot take its light from there.
func _is_apart(node: Node) -> bool:
	var parent: CanvasItem = node.get_parent() as CanvasItem
	if parent == null or not node.get(&"use_parent_material"):
		return false
	return (
		_watch.is_lit_layer(node) or not _lit.has(parent) or Obstacles.is_drawn_from_screen(parent)
	)


func _shine(node: Node, light: Light, is_apart: bool) -> void:
	_lit[node] = light
	if node is PaletteSwapper:
		(node as PaletteSwapper)._light = light
		return
	if not _drawn.has(node):
		_drawn[node] = CanvasColors.of(node as CanvasItem)
	_drawn[node].show_light(light, is_apart)
	if node is TileMapLayer:
		TileMaterials.shine(node as TileMapLayer, light)


func _look_again() -> void:
	if is_inside_tree():
		_watch.doubt()
		update_configuration_warnings.call_deferred()


## However many settings change in a frame, the colors are worked out once.
func _queue_update() -> void:
	if not _is_update_queued and is_inside_tree():
		_is_update_queued = true
		_update.call_deferred()


func _update() -> void:
	_is_update_queued = false
	var day: Light.Day = Light.Day.new()
	day.strength = strength
	day.tint = tint
	for color: Color in _lit_colors:
		day.lit_colors.append(Color(color.clamp(), 1.0).to_abgr32())
	day.lamp_base = _watch.lamps.base
	_lights.set_day(_day_palettes, time_of_day, day)
	set_process(day_seconds > 0.0 or _lights.has_zones())
