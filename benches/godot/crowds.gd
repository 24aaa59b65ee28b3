extends SceneTree
## What many separately colored villagers cost, as a multiple of as many plain sprites.
## The ways take turns, and each figure is the best of its rounds. It is the processor's time over
## all threads, the software driver's included, which other programs disturb less than the clock.

const Clock = preload("clock.gd")

const FOLDER = "res://addons/palswap/example/village/"
const SIZE = Vector2i(1024, 576)
const COUNT = 10000
const FRAMES = 6
const ROUNDS = 5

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
	for case in [[1000, 8], [10000, 8], [1000, 1000]]:
		var line = "RESULT   a step of the day, %5d swappers in %4d looks: %6.2f ms"
		print(line % (case + [await _step_of_the_day(_looks(case[0], case[1]))]))
	quit()


## Equal looks come together.
func _looks(count, kinds):
	var dealer = PaletteDealer.new(palette_set)
	var dealt = range(kinds).map(func(_number): return dealer.deal())
	return range(count).map(func(number): return dealt[number * kinds / count])


func _compare(ways):
	var best = {}
	for turn in ROUNDS:
		for title in ways:
			var figures = await _measure(ways[title])
			best[title] = figures.min(best.get(title, figures))
	var plain = best.values()[0]
	print("RESULT   in ms, spawn %.0f, frame %.0f, main thread %.1f" % [plain.x, plain.y, plain.z])
	for title in best:
		var times = best[title] / plain
		var line = "RESULT   %-33s spawn %4.1fx, frame %.2fx, main thread %5.2fx, %5d draw calls"
		print(line % [title, times.x, times.y, times.z, best[title].w])


## A way adds its nodes, and may return what to do in each frame.
func _measure(way):
	var viewport = await _stage()
	var start = Clock.used()
	var each_frame = way.call(viewport.get_child(0))
	# Some of the work is deferred, so spawning ends when drawing starts.
	await RenderingServer.frame_pre_draw
	var spawn = (Clock.used() - start).x

	await _draw_frames(viewport, 2, each_frame)
	start = Clock.used()
	await _draw_frames(viewport, FRAMES, each_frame)
	var frame = (Clock.used() - start) / FRAMES
	var calls = viewport.get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)
	viewport.free()
	return Vector4(spawn, frame.x, frame.y, calls)


## The scripts' time, from moving the slider until drawing starts.
func _step_of_the_day(looks):
	var viewport = await _stage()
	var daylight = PaletteDaylight.new()
	viewport.get_child(0).add_child(daylight)
	_swappers(viewport.get_child(0), looks)
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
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
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	viewport.add_child(Node2D.new())
	root.add_child(viewport)
	await RenderingServer.frame_post_draw
	await process_frame
	return viewport


## Reading the picture back waits for the driver to finish.
func _draw_frames(viewport, frames, each_frame):
	for frame in frames:
		if each_frame:
			each_frame.call(Vector2(frame, frame))
		await RenderingServer.frame_post_draw
	viewport.get_texture().get_image()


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
