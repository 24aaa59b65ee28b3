@tool
extends RefCounted
## A crowd's art: frames of one size in a grid, and which of them each animation shows at each tick.

const Cells := preload("../set/cells.gd")
const Ribbon := preload("ribbon.gd")
const Sheet := preload("sheet.gd")

## For SpriteFrames, whose frames each have their own length. In a plain grid, a tick is a frame.
const TICKS_A_SECOND: float = 120.0
## Frame times that add up to a hair under a tick still reach it.
const TICK_MARGIN: float = 0.000001
const MOST_TICKS: int = 1 << 16
## Where an animation starts in the timeline, how many ticks it has, and whether it loops.
const HEADER: int = 3

var texture: Texture2D
var grid: Vector2i
## Those of the animations. In a plain grid they are empty.
var names: PackedStringArray = []
## Each animation's header, and then the frames of each.
var timeline: Ribbon = Ribbon.new()

var _ticks_a_frame: PackedFloat64Array = []


static func of_grid(its_texture: Texture2D, its_grid: Vector2i) -> Sheet:
	var sheet: Sheet = Sheet.new(its_texture, its_grid)
	sheet.names.resize(its_grid.y)
	sheet.timeline.cells.resize(HEADER * its_grid.y)
	for row: int in its_grid.y:
		sheet._add_animation(range(row * its_grid.x, (row + 1) * its_grid.x), its_grid.x, true)
	return sheet


## Null if there are no frames.
static func of_frames(frames: SpriteFrames) -> Sheet:
	var numbers: Dictionary[Texture2D, int] = {}
	var size: Vector2i = Vector2i.ONE
	for animation: String in frames.get_animation_names():
		for frame: int in frames.get_frame_count(animation):
			var art: Texture2D = frames.get_frame_texture(animation, frame)
			if art != null:
				# Frame 0 is left blank, for a frame with no art.
				numbers.get_or_add(art, numbers.size() + 1)
				size = size.max(art.get_size())
	if numbers.is_empty():
		return null
	var side: int = ceili(sqrt(numbers.size() + 1))
	var sheet: Sheet = Sheet.new(_packed(numbers, size, side), Vector2i(side, side))
	for animation: String in frames.get_animation_names():
		# New members would start unseen in the empty "default" that Godot adds.
		if frames.get_frame_count(animation) > 0:
			sheet.names.append(animation)
	sheet.timeline.cells.resize(HEADER * sheet.names.size())
	for animation: String in sheet.names:
		var count: int = frames.get_frame_count(animation)
		var ticks: Array = _ticks_of(frames, animation, numbers)
		sheet._add_animation(ticks, count, frames.get_animation_loop(animation))
	return sheet


static func _ticks_of(
	frames: SpriteFrames, animation: String, numbers: Dictionary[Texture2D, int]
) -> Array:
	var speed: float = frames.get_animation_speed(animation)
	var ticks: Array = []
	var end: float = 0.0
	for frame: int in frames.get_frame_count(animation):
		end += (
			frames.get_frame_duration(animation, frame) * TICKS_A_SECOND / speed if speed else 0.0
		)
		while ticks.size() < clampi(roundi(end), 1, MOST_TICKS):
			ticks.append(numbers.get(frames.get_frame_texture(animation, frame), 0))
	return ticks


## Each frame is centered in its cell.
static func _packed(numbers: Dictionary[Texture2D, int], size: Vector2i, side: int) -> Texture2D:
	var sheet: Image = Image.create_empty(size.x * side, size.y * side, false, Image.FORMAT_RGBA8)
	# Reading a texture is slow, and many frames are parts of the same one.
	var images: Dictionary[Texture2D, Image] = {}
	for art: Texture2D in numbers:
		var part: AtlasTexture = art as AtlasTexture
		var whole: Texture2D = part.atlas if part != null and part.region.has_area() else art
		if whole != null and not images.has(whole):
			images[whole] = Cells.rgba(whole)
		if whole == null or images[whole] == null:
			continue
		@warning_ignore("integer_division")
		var at: Vector2i = (
			Vector2i(numbers[art] % side, numbers[art] / side) * size
			+ size / 2
			- Vector2i(art.get_size()) / 2
		)
		if whole == art:
			sheet.blit_rect(images[whole], Rect2i(Vector2i.ZERO, art.get_size()), at)
		else:
			sheet.blit_rect(images[whole], part.region, at + Vector2i(part.margin.position))
	return ImageTexture.create_from_image(sheet)


func _init(its_texture: Texture2D, its_grid: Vector2i) -> void:
	texture = its_texture
	grid = its_grid


## About how long some frames of an animation take.
func ticks_in(animation: int, frames: int) -> int:
	return roundi(frames * _ticks_a_frame[animation])


## Whether an animation that does not loop has ended after some ticks.
func is_over(animation: int, ticks: int) -> bool:
	var header: int = HEADER * animation
	return timeline.cells[header + 2] == 0 and ticks >= timeline.cells[header + 1]


func _add_animation(ticks: Array, frame_count: int, loops: bool) -> void:
	var header: int = HEADER * _ticks_a_frame.size()
	timeline.cells[header] = timeline.cells.size()
	timeline.cells[header + 1] = ticks.size()
	timeline.cells[header + 2] = int(loops)
	timeline.cells.append_array(PackedInt32Array(ticks))
	_ticks_a_frame.append(float(ticks.size()) / frame_count)
	if _ticks_a_frame.size() == names.size():
		timeline.reserve(timeline.cells.size() + 1)
		timeline.is_changed = true
		timeline.upload()
