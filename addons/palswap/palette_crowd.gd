@tool
class_name PaletteCrowd
extends Node2D
## Draws thousands of animated characters, each in its own look, in one draw call.
##
## Members are numbers and not nodes. Each can blend, flash and take statuses as with a
## [PaletteSwapper], and all follow a [PaletteDaylight] and its zones. The art is a sheet with an
## animation in each row, or [member sprite_frames].
## [br][br]
## With [member CanvasItem.y_sort_enabled] on, members are sorted by their positions. Turn it on for
## the parent too, and they also pass behind and before its other children. Otherwise they are drawn
## in the order they were added, though a new one may take the place of one that was removed.
## [codeblock]
## var dealer := PaletteDealer.new($PaletteCrowd.palette_set)
## for i in 10000:
##     $PaletteCrowd.add_member(dealer.deal(), Vector2(randf(), randf()) * 2000.0)
## [/codeblock]

## Emitted when the time of a member's status runs out, as it starts to fade.
signal member_status_expired(member: int, status: String)

const Colors := preload("internal/crowd/colors.gd")
const Drawing := preload("internal/crowd/drawing.gd")
const Flash := preload("internal/effects/flash.gd")
const Lights := preload("internal/light/lights.gd")
const Looks := preload("internal/set/looks.gd")
const Member := preload("internal/crowd/member.gd")
const Sheet := preload("internal/crowd/sheet.gd")
const Status := preload("internal/effects/status.gd")

const _OWN_SHADER: String = "A crowd draws with its own shader. Clear its Material settings."

## The sprite sheet. It cannot be an [AtlasTexture].
@export var texture: Texture2D:
	set(value):
		texture = value
		_reshape()

## The frames in each animation.
@export_range(1, 256) var hframes: int = 1:
	set(value):
		hframes = maxi(value, 1)
		_reshape()

## The animations in the sheet, one above another.
@export_range(1, 256) var vframes: int = 1:
	set(value):
		vframes = maxi(value, 1)
		_reshape()

## How fast the rows of [member texture] play. They stop while the game is paused.
@export_range(0.0, 60.0, 0.1, "suffix:fps") var frames_per_second: float = 8.0

## Takes the place of [member texture] and its grid. Each animation has its own speed, and may loop
## or not. The frames are copied to one sheet, so their pixels must be readable.
@export var sprite_frames: SpriteFrames:
	set(value):
		if sprite_frames != null:
			sprite_frames.changed.disconnect(_reshape)
		sprite_frames = value
		if sprite_frames != null:
			sprite_frames.changed.connect(_reshape)
		_reshape()

## Moves the art from being centered on a member's position. For sorting, put the feet there.
@export var offset: Vector2 = Vector2.ZERO:
	set(value):
		offset = value
		queue_redraw()

## The colors and names that the members' looks choose from.
@export var palette_set: PaletteSet:
	set(value):
		if palette_set != null:
			palette_set.changed.disconnect(_on_set_changed)
		palette_set = value
		if palette_set != null:
			palette_set.changed.connect(_on_set_changed)
		_show_art()
		_on_set_changed()

## Whether the set's cycles run. Each of their steps costs by the number of different looks.
@export var cycling: bool = false:
	set(value):
		cycling = value
		queue_redraw()

var _members: Dictionary[int, Member] = {}
var _next_number: int = 0
## Those with an effect running, and those whose colors may have changed since they were drawn.
var _running: Dictionary[int, Member] = {}
var _stale: Dictionary[int, Member] = {}
var _drawing: Drawing = Drawing.new(get_canvas_item())
var _colors: Colors = Colors.new(_drawing)
## Null until it is needed, and while there is no art.
var _sheet: Sheet:
	get:
		if _sheet == null and sprite_frames != null:
			_sheet = Sheet.of_frames(sprite_frames)
		elif _sheet == null and texture != null:
			_sheet = Sheet.of_grid(texture, Vector2i(hframes, vframes))
		return _sheet
var _lights: Lights
var _ticks: float = 0.0
var _cycle_seconds: float = 0.0
var _has_told: bool = false


func _init() -> void:
	_colors.outdated.connect(queue_redraw)
	# This is emitted when the node is given a material, which has just taken the place of its own.
	property_list_changed.connect(queue_redraw)


func _enter_tree() -> void:
	_show_art()


func _process(delta: float) -> void:
	advance(delta)


func _draw() -> void:
	if (material != null or use_parent_material) and not (_has_told or Engine.is_editor_hint()):
		_has_told = true
		push_warning("palswap: %s: %s" % [get_path(), _OWN_SHADER])
	for number: int in _stale:
		var member: Member = _stale[number]
		_resolve(member)
		if member.light == null and _lights != null:
			member.light = _lights.at(self, to_global(_drawing.position_of(member.place)), null)
		_colors.dress(member)
	_stale.clear()
	_colors.upload(cycling, _cycle_seconds, _lights.time if _lights != null else 0.0)
	_drawing.draw(self, _sheet, offset)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if sprite_frames == null and (texture == null or texture is AtlasTexture):
		warnings.append("Give this a Texture that is a whole sprite sheet, or Sprite Frames.")
	if material != null or use_parent_material:
		warnings.append(_OWN_SHADER)
	if palette_set == null:
		warnings.append("Give this a Palette Set.")
	else:
		warnings.append_array(palette_set.get_problems())
		warnings.append_array(PaletteSet.SeparatedArt.warnings(palette_set, self))
	return warnings


## Returns the new member's number. They count up from 0, and none is given out twice.
func add_member(look: Dictionary, at: Vector2) -> int:
	var member: Member = Member.new()
	member.look = look.duplicate()
	member.place = _drawing.add(at)
	_members[_next_number] = member
	_stale[_next_number] = member
	_next_number += 1
	queue_redraw()
	return _next_number - 1


## The other members keep their numbers.
func remove_member(member: int) -> void:
	if _begin_change(member):
		_colors.undress(_members[member])
		_drawing.remove(_members[member].place)
		for list: Dictionary in [_members, _running, _stale]:
			list.erase(member)


## Whether a number is that of a member who has not been removed.
func has_member(member: int) -> bool:
	return _members.has(member)


## The members' numbers, from the oldest on.
func get_members() -> PackedInt32Array:
	return PackedInt32Array(_members.keys())


## How many members there are.
func get_member_count() -> int:
	return _members.size()


## Removes every member, and starts the numbers from 0 again.
func clear() -> void:
	for member: int in _members.keys():
		remove_member(member)
	_drawing.clear()
	_next_number = 0


## See [PaletteSet] for what a look may hold.
func set_member_look(member: int, look: Dictionary) -> void:
	if _begin_change(member):
		_members[member].look = look.duplicate()
		_members[member].fade = null
		_stale[member] = _members[member]


## Where a member is, in this node's coordinates.
func get_member_position(member: int) -> Vector2:
	return _drawing.position_of(_members[member].place) if _knows(member) else Vector2.ZERO


## Moves a member, in this node's coordinates.
func set_member_position(member: int, at: Vector2) -> void:
	if _begin_change(member):
		_drawing.move([_members[member].place], [at])


## Moves every member, in the order of [method get_members]. This is faster than one at a time.
func set_member_positions(positions: PackedVector2Array) -> void:
	if positions.size() != _members.size():
		var counts: Array = [name, _members.size(), positions.size()]
		push_error("palswap: %s has %d members, but was given %d positions." % counts)
		return
	_drawing.move_all(positions)
	queue_redraw()


## Mirrors a member, to face the other way.
func set_member_flip_h(member: int, flip_h: bool) -> void:
	if _begin_change(member):
		_drawing.flip(_members[member].place, flip_h)


## Chooses a member's row of the sheet, and how many frames ahead of the crowd it is. The rows of
## [member sprite_frames] are its animations that have frames, in alphabetical order. A new member
## plays the first.
func set_member_animation(member: int, row: int, frame_offset: int = 0) -> void:
	if _begin_change(member):
		var animation: int = posmod(row, _sheet.names.size() if _sheet != null else vframes)
		var lead: int = _sheet.ticks_in(animation, frame_offset) if _sheet != null else frame_offset
		_drawing.animate(_members[member].place, animation, lead)


## Plays one of [member sprite_frames]' animations from its first frame. If the member is already
## playing it, that goes on, so this may be called in every frame.
func play_member_animation(member: int, animation: String) -> void:
	var names: PackedStringArray = _sheet.names if sprite_frames and _sheet else PackedStringArray()
	if animation not in names:
		var facts: Array = [name, animation, ", ".join(names)]
		push_error('palswap: %s has no animation "%s". Its Sprite Frames have: %s.' % facts)
	elif _begin_change(member):
		_drawing.play(_members[member].place, names.find(animation), _sheet)


## Tints a member after the swap. A transparent tint hides it.
func set_member_modulate(member: int, tint: Color) -> void:
	if _begin_change(member):
		_drawing.tint(_members[member].place, tint)


## As [method PaletteSwapper.blend_to].
func blend_member_to(member: int, look: Dictionary, seconds: float) -> void:
	if _begin_effect(member):
		_members[member].start_fade(seconds)
		_members[member].look = look.duplicate()


## As [method PaletteSwapper.flash].
func flash_member(member: int, color: Color = Color.WHITE, seconds: float = 0.1) -> void:
	if _begin_effect(member):
		_members[member].flash = Flash.new([color], seconds)


## As [method PaletteSwapper.add_status].
func add_member_status(
	member: int,
	status: String,
	seconds: float = INF,
	effect: Variant = null,
	fade_seconds: float = 0.2,
	pulses_a_second: float = 0.0
) -> void:
	if _begin_effect(member):
		var added: Status = Status.new(status, seconds, effect, fade_seconds, pulses_a_second)
		Looks.report(_members[member].add_status(added), name)


## As [method PaletteSwapper.remove_status].
func remove_member_status(member: int, status: String) -> void:
	if _begin_effect(member):
		_members[member].remove_status(status)


## As [method PaletteSwapper.has_status].
func has_member_status(member: int, status: String) -> bool:
	return _knows(member) and _members[member].has_status(status)


## Moves the animation and the effects on by some time. The crowd does this itself each frame; to
## step it by hand, set its [member Node.process_mode] to disabled.
func advance(seconds: float) -> void:
	_ticks += seconds * (Sheet.TICKS_A_SECOND if sprite_frames != null else frames_per_second)
	_drawing.tick = floori(_ticks + Sheet.TICK_MARGIN)
	if cycling:
		_cycle_seconds += seconds
	if cycling or not _running.is_empty() or _drawing.is_behind(self):
		queue_redraw()
	_stale.merge(_running)
	for number: int in _running.keys():
		# A handler of the signal may have removed it, or may yet.
		var member: Member = _running.get(number)
		if member != null:
			var expired: PackedStringArray = member.advance(seconds)
			if not member.is_running():
				_running.erase(number)
			for status: String in expired:
				if _members.get(number) == member:
					member_status_expired.emit(number, status)


## A PaletteDaylight calls this as it comes and goes, and whenever its zones' fades take a step.
func _follow_lights(lights: Lights) -> void:
	var is_same_level: bool = lights != null and lights == _lights
	_lights = lights
	var to_level: Transform2D = global_transform if is_same_level else Transform2D.IDENTITY
	for number: int in _members:
		var member: Member = _members[number]
		var before: RefCounted = member.light
		member.light = null
		if is_same_level:
			var point: Vector2 = to_level * _drawing.position_of(member.place)
			member.light = lights.at(self, point, before as Lights.Light)
		if member.light != before or not is_same_level:
			_stale[number] = member
	if not _stale.is_empty():
		queue_redraw()


func _knows(member: int) -> bool:
	if not _members.has(member):
		push_error("palswap: %s has no member %d. It has %d." % [name, member, _members.size()])
	return _members.has(member)


func _begin_change(member: int) -> bool:
	queue_redraw()
	return _knows(member)


func _begin_effect(member: int) -> bool:
	if not _begin_change(member):
		return false
	_resolve(_members[member])
	_running[member] = _members[member]
	_stale[member] = _members[member]
	return true


func _resolve(member: Member) -> void:
	if member.resolve(palette_set):
		Looks.report(member.settings.problems, name)


func _show_art() -> void:
	if palette_set != null and is_inside_tree():
		palette_set._show_on(self)


func _on_set_changed() -> void:
	# The set may be in the middle of repainting its texture.
	_show_art.call_deferred()
	_stale = _members.duplicate()
	queue_redraw()
	update_configuration_warnings()


func _reshape() -> void:
	_sheet = null
	_show_art()
	update_configuration_warnings()
	queue_redraw()
