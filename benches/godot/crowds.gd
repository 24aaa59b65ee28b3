extends SceneTree
## What many separately colored villagers cost, beside as many plain sprites.

const FOLDER = "res://addons/palswap/example/village/"
const SIZE = Vector2i(1024, 576)
const FRAMES = 10

var sheet = load(FOLDER + "villager.png")
var palette_set = load(FOLDER + "villager.tres")


func _initialize():
	_run.call_deferred()


func _run():
	print("RESULT ", RenderingServer.get_current_rendering_method())
	for count in [1000, 10000]:
		var dealer = PaletteDealer.new(palette_set)
		var looks = range(count).map(func(_number): return dealer.deal())
		for way in [_plain_sprites, _swappers, _one_crowd]:
			# Once with a few first, so that shaders are compiled.
			await _measure(way, looks.slice(0, 10))
			var line = "RESULT   %-15s %6d: spawn %7.1f ms, frame %6.1f ms, %5d draw calls"
			print(line % ([way.get_method().capitalize(), count] + await _measure(way, looks)))
	quit()


func _measure(way, looks):
	seed(1)
	var viewport = SubViewport.new()
	viewport.size = SIZE
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.canvas_item_default_texture_filter = (
		Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	)
	root.add_child(viewport)
	await process_frame
	var start = Time.get_ticks_usec()
	way.call(viewport, looks)
	# Some of the work is deferred, so spawning ends when drawing starts.
	await RenderingServer.frame_pre_draw
	var spawn = (Time.get_ticks_usec() - start) / 1000.0

	await _draw_frames(viewport, 3)
	start = Time.get_ticks_usec()
	await _draw_frames(viewport, FRAMES)
	var frame = (Time.get_ticks_usec() - start) / 1000.0 / FRAMES
	var calls = viewport.get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)
	viewport.free()
	return [spawn, frame, calls]


## Reading the picture back waits for the driver to finish.
func _draw_frames(viewport, frames):
	for frame in frames:
		await RenderingServer.frame_post_draw
	viewport.get_texture().get_image()


func _anywhere():
	return Vector2(randi() % SIZE.x, randi() % SIZE.y)


func _sprite():
	var sprite = Sprite2D.new()
	sprite.texture = sheet
	sprite.hframes = 4
	sprite.vframes = 4
	sprite.position = _anywhere()
	return sprite


func _plain_sprites(parent, looks):
	for look in looks:
		parent.add_child(_sprite())


func _swappers(parent, looks):
	for look in looks:
		var swapper = PaletteSwapper.new()
		swapper.palette_set = palette_set
		swapper.look = look
		var sprite = _sprite()
		sprite.add_child(swapper)
		parent.add_child(sprite)


func _one_crowd(parent, looks):
	var crowd = PaletteCrowd.new()
	crowd.texture = sheet
	crowd.hframes = 4
	crowd.vframes = 4
	crowd.palette_set = palette_set
	for look in looks:
		crowd.add_member(look, _anywhere())
	parent.add_child(crowd)
