extends "../support/suite.gd"
## The showcase, used as a visitor would. The game is paused, and time is stepped by hand.

const ZOOM = 3
const WINDOW = Vector2i(30, 60)

var village = load(addon + "example/village/village.tscn").instantiate()
var viewport = stage(village, Vector2i(1152, 648))
var world = village.get_node("World")


func _ready():
	get_tree().paused = true


func _exit_tree():
	get_tree().paused = false


func color_at(place) -> String:
	return (await capture(viewport)).get_pixelv(Vector2i(place) * ZOOM).to_html(false)


func click(place):
	get_tree().paused = false
	for pressed in [true, false]:
		var event = InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = pressed
		event.position = place
		viewport.push_input(event)
	get_tree().paused = true


func test_no_two_villagers_are_alike():
	var looks = {}
	for villager in village._crowd:
		looks[villager.swapper.look] = true
	check_equal(looks.size(), village.CROWD_SIZE)
	await capture(viewport)
	click(village.find_child("NewCrowd").get_global_rect().get_center())
	for villager in village._crowd:
		looks[villager.swapper.look] = true
	check_equal(looks.size(), 2 * village.CROWD_SIZE, "the looks of two crowds")


func test_a_clicked_slime_flashes():
	var slime = world.get_node("LavaSlime")
	var belly = slime.position + Vector2(-4, -4)
	check_equal(await color_at(belly), "ee5a35")
	click(belly * ZOOM)
	check_equal(await color_at(belly), "ffffff")
	check_equal(await color_at(world.get_node("WaterSlime").position + Vector2(-4, -4)), "3a92e0")
	slime.swapper.advance(1.0)
	check_equal(await color_at(belly), "ee5a35")


func test_the_slider_lights_the_windows():
	check_equal(await color_at(WINDOW), "35486b")
	village.get_node("%Clock").value = 0.55
	check_equal(await color_at(WINDOW), "ffb347")


func test_the_water_cycles():
	var pond = Rect2i(0, 540, 300, 100)
	var before = (await capture(viewport)).get_region(pond).get_data()
	var swapper = world.get_node("Scenery/PaletteSwapper")
	swapper.advance(1.0 / 3.0)
	check((await capture(viewport)).get_region(pond).get_data() != before, "it moves")
	swapper.advance(1.0)
	check((await capture(viewport)).get_region(pond).get_data() == before, "it comes around")


func test_the_creator_dresses_the_hero():
	var chest = village.get_node("%Hero").position + Vector2(0, -6)
	var creator = village.get_node("%Creator")
	creator._menus["shirt"].item_selected.emit(5)
	check_equal(await color_at(chest), "1f9aa0")
	creator._pickers["shirt"].color_changed.emit(Color("806040"))
	check_equal(await color_at(chest), "806040")
