extends "res://tests/support/suite.gd"
## The manual's pictures of running scenes. The crowd is the one that panel_picture.gd has made.

const Manual = preload("res://tests/support/manual.gd")

const BACKGROUND = Color("6b84a8")
const GAP = 4
const HERO = {skin = "peach", hair = "rose", shirt = "sky", pants = "moss"}
const VICTIMS = {poison = ["Candy"], frozen = ["Water", "Berry"]}
const STATUSES = [
	[], ["poison"], ["frozen"], ["burning"], ["stone"], ["shield"], ["poison", "frozen"]
]


func example(file):
	return load(addon + "example/" + file)


## Puts pictures of one size in a row, enlarged.
func save(file, pictures, zoom, background = Color.TRANSPARENT):
	var size = pictures[0].get_size()
	var width = (size.x + GAP) * pictures.size() - GAP
	var row = Image.create_empty(width, size.y, false, Image.FORMAT_RGBA8)
	row.fill(background)
	for place in pictures.size():
		row.blend_rect(
			pictures[place], Rect2i(Vector2i.ZERO, size), Vector2i((size.x + GAP) * place, 0)
		)
	row.resize(width * zoom, size.y * zoom, Image.INTERPOLATE_NEAREST)
	check_equal(row.save_png(Manual.path_of(file)), OK, "the result of saving")


## The village's level, standing still at one pixel a pixel, with a place at its top left.
func level_from(corner) -> Node2D:
	seed(1)
	var village = example("village/village.tscn").instantiate()
	var level = village.get_node("World")
	village.remove_child(level)
	village.free()
	level.find_child("Camera", true, false).free()
	level.process_mode = Node.PROCESS_MODE_DISABLED
	level.transform = Transform2D(0.0, -corner)
	return level


## The game at dusk, over the whole level at noon and at night.
func test_the_game():
	var picture = Image.create_empty(1152, 864, false, Image.FORMAT_RGBA8)
	for place in 2:
		var level = level_from(Vector2.ZERO)
		level.get_node("PaletteDaylight").time_of_day = [0.5, 0.0][place]
		var whole = await draw(level, Vector2i(576, 216))
		picture.blit_rect(whole, Rect2i(0, 0, 576, 216), Vector2i(576 * place, 648))

	seed(1)
	var village = example("village/village.tscn").instantiate()
	village.process_mode = Node.PROCESS_MODE_DISABLED
	var hero = village.get_node("%Hero")
	hero.position = Vector2(362, 124)
	var camera = hero.get_node("Camera")
	camera.process_mode = Node.PROCESS_MODE_ALWAYS
	camera.position.x -= 52
	village.get_node("%PaletteDaylight").time_of_day = 0.75
	var viewport = stage(village, Vector2i(1152, 648))
	village.get_node("%Creator").show_look(HERO)
	for status in VICTIMS:
		for slime in VICTIMS[status]:
			village.get_node("World/%sSlime" % slime).swapper.add_status(status, INF, null, 0.0)
	village._process(0.0)
	village.get_node("%Portrait").rotation.y = 0.4
	picture.blit_rect(await capture(viewport), Rect2i(0, 0, 1152, 648), Vector2i.ZERO)
	picture.convert(Image.FORMAT_RGB8)
	check_equal(picture.save_png(Manual.path_of("village.png")), OK, "the result of saving")


func test_the_crowd():
	var crowd = await draw(Manual.crowd_of_getting_started(), Vector2i(308, 168))
	save("godot-crowd.png", [crowd.get_region(crowd.get_used_rect().grow(6))], 3, BACKGROUND)


func test_the_day():
	var pictures = []
	for time in [0.25, 0.5, 0.75, 0.0]:
		var level = level_from(Vector2(96, 16))
		level.get_node("PaletteDaylight").time_of_day = time
		pictures.append(await draw(level, Vector2i(108, 120)))
	save("daylight.png", pictures, 2)


func test_the_cave():
	var pictures = []
	for is_stepped in [false, true]:
		var level = level_from(Vector2(352, 40))
		for swapper in level.find_children("*", "PaletteSwapper", true, false):
			swapper.stepped_light = swapper.stepped_light and is_stepped
		pictures.append(await draw(level, Vector2i(148, 108)))
	save("stepped-light.png", pictures, 3)


func test_statuses():
	var pictures = []
	for statuses in STATUSES:
		var both = Node2D.new()
		for kind in ["villager", "slime"]:
			var figure = example("village/%s.tscn" % kind).instantiate()
			figure.set_script(null)
			figure.position = Vector2(14, 26 + 24 * both.get_child_count())
			both.add_child(figure)
			for status in statuses:
				var effect = Color(Color.CYAN, 0.6) if status == "shield" else null
				figure.get_node("PaletteSwapper").add_status(status, INF, effect, 0.0)
		pictures.append(await draw(both, Vector2i(28, 56)))
	save("statuses.png", pictures, 4, BACKGROUND)
