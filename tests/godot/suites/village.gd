extends "../support/suite.gd"
## The showcase, played as a visitor would. The game is paused, and time is stepped by hand.

const WINDOW = Vector2(30, 60)
const BELLY = Vector2(-4, -4)
const CHEST = Vector2(0, -6)

var village = load(addon + "example/village/village.tscn").instantiate()
var viewport = stage(village, Vector2i(1152, 648))
var world = village.get_node("World")
var hero = village.get_node("%Hero")
var townsfolk = village.get_node("%Townsfolk")


func _ready():
	get_tree().paused = true
	hero.get_node("Camera").process_mode = Node.PROCESS_MODE_ALWAYS


func _exit_tree():
	get_tree().paused = false


func on_screen(place) -> Vector2:
	return world.get_global_transform_with_canvas() * (place + Vector2(0.5, 0.5))


func color_at(place) -> String:
	return (await capture(viewport)).get_pixelv(on_screen(place)).to_html(false)


func send(event):
	get_tree().paused = false
	for pressed in [true, false]:
		event.pressed = pressed
		viewport.push_input(event.duplicate())
	get_tree().paused = true


func click(place):
	var event = InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = place
	send(event)


func press(key):
	var event = InputEventKey.new()
	event.keycode = key
	send(event)


func under(preset, color) -> String:
	return load(addon + "internal/color/presets.gd").apply(preset, Color(color)).to_html(false)


func test_no_two_villagers_are_alike():
	var looks = {}
	for turn in 2:
		for member in townsfolk._members.values():
			looks[member.look] = true
		await capture(viewport)
		click(village.find_child("NewCrowd").get_global_rect().get_center())
	check_equal(looks.size(), 2 * townsfolk.COUNT, "the looks of two crowds")


func test_the_hero_passes_behind_and_before_the_townsfolk():
	hero.swapper.flash(Color.MAGENTA)
	for ahead in [-1, 1]:
		townsfolk.set_member_position(0, hero.position + Vector2(0, ahead))
		check_equal(await color_at(hero.position + CHEST) == "ff00ff", ahead < 0, "being in front")


func test_a_clicked_slime_flashes():
	var slime = world.get_node("LavaSlime")
	var belly = slime.position + BELLY
	check_equal(await color_at(belly), "ee5a35")
	click(on_screen(belly))
	check_equal(await color_at(belly), "ffffff")
	check_equal(await color_at(world.get_node("WaterSlime").position + BELLY), "3a92e0")
	slime.swapper.advance(1.0)
	check_equal(await color_at(belly), "ee5a35")


func test_spells_reach_the_slimes_that_are_near_and_wear_off():
	var slime = world.get_node("LavaSlime")
	for spell in [[KEY_X, "frozen"], [KEY_Z, "poison"]]:
		await capture(viewport)
		press(spell[0])
		village.propagate_call("advance", [1.0])
		check_equal(await color_at(slime.position + BELLY), under(spell[1], "ee5a35"))
		check_equal(await color_at(world.get_node("GoldSlime").position + BELLY), "e8ac2a")
		slime.swapper.advance(5.0)
		check_equal(await color_at(slime.position + BELLY), "ee5a35")


func test_the_slider_brings_night_and_lights_the_windows():
	check_equal(await color_at(WINDOW), "35486b")
	var menu = picture_of(viewport).get_pixel(1140, 640)
	village.get_node("%Clock").value = 0.0
	check_equal(await color_at(WINDOW), "ffb347")
	var belly = world.get_node("LavaSlime").position + BELLY
	check_equal(await color_at(belly), under("night", "ee5a35"))
	check_equal(picture_of(viewport).get_pixel(1140, 640), menu, "the menu")


func test_the_hero_walks_into_a_cave_that_shows_only_its_artists_colors():
	for way in [[Vector2.UP, 10], [Vector2.RIGHT, 45]]:
		for step in way[1]:
			hero.walk(way[0], 0.1)
	check(hero.position.x > 430, "the hero is stuck at %s" % hero.position)
	village._process(0.0)
	var cave = Rect2i(200, 300, 660, 340)
	var pictures = []
	for time in [0.5, 0.0]:
		village.get_node("%PaletteDaylight").advance(1.0)
		village.get_node("%Clock").value = time
		pictures.append((await capture(viewport)).get_region(cave))
	check_pixels(pictures[1], pictures[0], "the cave at night")

	var allowed = {}
	for swapper in world.find_children("*", "PaletteSwapper", true, false):
		for color in swapper.palette_set.get_colors(swapper.look):
			allowed[color.to_abgr32()] = true
	var shown = {}
	for pixel in pictures[0].get_data().to_int32_array():
		shown[pixel & 0xffffffff] = true
	check(shown.size() > 20, "there are only %d colors" % shown.size())
	check_equal(shown.keys().filter(func(pixel): return pixel not in allowed), [], "strays")


func test_the_water_cycles():
	var pond = Rect2i(0, 540, 200, 100)
	var before = (await capture(viewport)).get_region(pond).get_data()
	var swapper = world.get_node("Scenery/PaletteSwapper")
	swapper.advance(1.0 / 3.0)
	check((await capture(viewport)).get_region(pond).get_data() != before, "it moves")
	swapper.advance(1.0)
	check((await capture(viewport)).get_region(pond).get_data() == before, "it comes around")


func test_the_creator_dresses_the_hero():
	var creator = village.get_node("%Creator")
	creator._menus["shirt"].item_selected.emit(5)
	check_equal(await color_at(hero.position + CHEST), "1f9aa0")
	creator._pickers["shirt"].color_changed.emit(Color("806040"))
	check_equal(await color_at(hero.position + CHEST), "806040")
