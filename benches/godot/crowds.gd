extends SceneTree
## What many separately colored villagers cost, as a multiple of as many plain sprites.
## The ways take short turns, and each figure is the median of its turns' ratios. It is the
## processor's time over all threads, the software driver's included.

const Clock = preload("clock.gd")

const FOLDER = "res://addons/palswap/example/village/"
const SIZE = Vector2i(1024, 576)
const COUNT = 10000
const SPAWNS = 11
const TURNS = 21
const FRAMES_A_TURN = 2

var sheet = load(FOLDER + "villager.png")
var palette_set = load(FOLDER + "villager.tres")
var places = PackedVector2Array()


func _initialize():
	_run.call_deferred()


func _run():
	seed(1)
	places.append_array(
		range(COUNT).map(func(_number): return Vector2(randi() % SIZE.x, randi() % SIZE.y))
	)
	print("RESULT ", RenderingServer.get_current_rendering_method())
	var few = _looks(COUNT, 8)
	var many = _looks(COUNT, COUNT)
	await _compare(
		{
			"plain sprites": _plain_sprites.bind(few),
			"one PaletteSwapMaterial for all": _one_material.bind(few),
			"swappers, 8 looks": _swappers.bind(few),
			"swappers, dealt looks": _swappers.bind(many),
			"a crowd, dealt looks": _crowd.bind(many, false),
		}
	)
	await _compare(
		{
			"plain sprites, moving and sorted": _sorted_sprites.bind(few),
			"a crowd, moving and sorted": _crowd.bind(many, true),
		}
	)
	var some = _looks(500, 500)
	await _compare(
		{
			"500 plain sprites, sorted": _sorted.bind(_plain_sprites.bind(some)),
			"500 swappers, dealt and sorted": _sorted.bind(_swappers.bind(some)),
		}
	)
	await _compare(
		{
			"a level under a CanvasModulate": _level.bind(some, null),
			"under a daylight at noon": _level.bind(some, 0.5),
			"under a daylight at night": _level.bind(some, 0.0),
		}
	)
	for case in [[1000, 8], [10000, 8], [1000, 1000]]:
		var line = "RESULT   a step of the day, %5d swappers in %4d looks: %6.2f ms"
		print(line % (case + [await _step_of_the_day(_looks(case[0], case[1]))]))
	quit()


## Equal looks come together.
func _looks(count, kinds):
	var dealer = PaletteDealer.new(palette_set)
	var dealt = range(kinds).map(func(_number): return dealer.deal())
	return range(count).map(func(number): return dealt[number * kinds / count])


## A way adds its nodes, and may return what to do in each frame.
func _compare(ways):
	var spawns = await _race(ways.values().map(func(way): return _spawn.bind(way)), SPAWNS)
	var stages = []
	var drawings = []
	for way in ways.values():
		stages.append(await _stage())
		drawings.append(_draw_frames.bind(stages[-1], way.call(stages[-1].get_child(0))))
		await drawings[-1].call()
	var frames = await _race(drawings, TURNS)
	for place in ways.size():
		var line = "RESULT   %-33s spawn %4.1fx (%3.0f ms), frame %.2fx (%3.0f ms), %5d draw calls"
		var calls = stages[place].get_meta("draw_calls")
		print(line % ([ways.keys()[place]] + spawns[place] + frames[place] + [calls]))
		stages[place].free()


## For each job, its median as a multiple of the first job's and in milliseconds.
func _race(jobs, turns):
	var times = jobs.map(func(_job): return [])
	for turn in turns:
		for place in jobs.size():
			times[place].append(await jobs[place].call())
	var summary = func(own):
		var ratios = range(turns).map(func(turn): return own[turn] / times[0][turn])
		return [ratios, own.duplicate()].map(_median)
	return times.map(summary)


func _median(values):
	values.sort()
	return values[values.size() / 2]


func _spawn(way):
	var viewport = await _stage()
	var start = Clock.used()
	way.call(viewport.get_child(0))
	# Some of the work is deferred, so spawning ends when drawing starts.
	await RenderingServer.frame_pre_draw
	var time = (Clock.used() - start).x
	await process_frame
	viewport.free()
	return time


## The scripts' time, from moving the slider until drawing starts.
func _step_of_the_day(looks):
	var viewport = await _stage()
	var daylight = PaletteDaylight.new()
	viewport.get_child(0).add_child(daylight)
	_swappers(viewport.get_child(0), looks)
	var best = INF
	for step in 20:
		await process_frame
		var start = Time.get_ticks_usec()
		daylight.time_of_day = 0.76 + step * 0.005
		await RenderingServer.frame_pre_draw
		best = minf(best, (Time.get_ticks_usec() - start) / 1000.0)
	viewport.free()
	return best


func _stage():
	var viewport = SubViewport.new()
	viewport.size = SIZE
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	viewport.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	viewport.add_child(Node2D.new())
	root.add_child(viewport)
	await RenderingServer.frame_post_draw
	await process_frame
	return viewport


func _draw_frames(viewport, each_frame):
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var start = Clock.used()
	for frame in FRAMES_A_TURN:
		if each_frame:
			each_frame.call(Vector2(frame, frame))
		await RenderingServer.frame_post_draw
	# Reading the picture back waits for the driver to finish.
	viewport.get_texture().get_image()
	var time = (Clock.used() - start).x / FRAMES_A_TURN
	var calls = viewport.get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)
	viewport.set_meta("draw_calls", calls)
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	return time


func _sprite(number):
	var sprite = Sprite2D.new()
	sprite.texture = sheet
	sprite.hframes = 4
	sprite.vframes = 4
	sprite.position = places[number]
	return sprite


func _plain_sprites(parent, looks):
	for number in looks.size():
		parent.add_child(_sprite(number))


func _one_material(parent, looks):
	var material = PaletteSwapMaterial.new()
	material.palette_texture = palette_set.texture
	for number in looks.size():
		var sprite = _sprite(number)
		sprite.material = material
		parent.add_child(sprite)


func _sorted_sprites(parent, looks):
	parent.y_sort_enabled = true
	_plain_sprites(parent, looks)
	var sprites = parent.get_children()
	return func(shift):
		for number in sprites.size():
			sprites[number].position = places[number] + shift


func _sorted(parent, way):
	parent.y_sort_enabled = true
	way.call(parent)


## Ground that fills the screen, and sprites on it.
func _level(parent, looks, time):
	var ground = Sprite2D.new()
	ground.texture = load(FOLDER + "village.png")
	ground.texture_repeat = CanvasItem.TEXTURE_REPEAT_ENABLED
	ground.region_enabled = true
	ground.region_rect = Rect2(Vector2.ZERO, SIZE)
	ground.centered = false
	parent.add_child(ground)
	_plain_sprites(parent, looks)
	parent.add_child(CanvasModulate.new() if time == null else PaletteDaylight.new())
	if time != null:
		parent.get_child(-1).time_of_day = time


func _swappers(parent, looks):
	for number in looks.size():
		var swapper = PaletteSwapper.new()
		swapper.palette_set = palette_set
		swapper.look = looks[number]
		var sprite = _sprite(number)
		sprite.add_child(swapper)
		parent.add_child(sprite)


func _crowd(parent, looks, is_sorted):
	var crowd = PaletteCrowd.new()
	crowd.texture = sheet
	crowd.hframes = 4
	crowd.vframes = 4
	crowd.palette_set = palette_set
	crowd.y_sort_enabled = is_sorted
	parent.y_sort_enabled = is_sorted
	for number in looks.size():
		crowd.add_member(looks[number], places[number])
	parent.add_child(crowd)
	if not is_sorted:
		return null
	return func(shift):
		var moved = places.duplicate()
		for number in moved.size():
			moved[number] += shift
		crowd.set_member_positions(moved)
