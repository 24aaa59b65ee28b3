@tool
extends "../support/look_suite.gd"
## Runs inside the real editor.

const PALETTE = "res://palette.png"


func import(image: Image) -> Texture2D:
	var files = EditorInterface.get_resource_filesystem()
	await get_tree().process_frame
	image.save_png(PALETTE)
	files.update_file(PALETTE)
	files.reimport_files([PALETTE])
	return load(PALETTE)


func test_materials_and_sets_follow_a_reimported_texture():
	var texture = await import(Art.columns([SKIN, TAN]))
	palette_set.texture = texture
	var nodes = [sprite(art, swap_material(texture)), swapper_with({all = 0})]
	stage(nodes[0], art.get_size())
	for node in nodes:
		await check_shows(node, TAN + HAIR)
	await import(Art.columns([HAIR, RED]))
	for node in nodes:
		await check_shows(node, SKIN + RED)


func test_a_swapper_previews_without_changing_the_scene():
	var swapper = swapper_with({hair = "red"})
	var node = swapper.get_parent()
	await check_shows(node, SKIN + RED)
	check_equal(node.material, null, "what the scene would save")
	swapper.free()
	await check_shows(node, SOURCES)


func test_the_preview_follows_the_users_material():
	var swapper = swapper_with({hair = "red"})
	swapper.process_mode = Node.PROCESS_MODE_INHERIT
	var mine = shader_material("example/palette_outline.gdshader")
	art.set_pixel(5, 0, Color.TRANSPARENT)
	swapper.get_parent().texture = Art.texture(art)
	swapper.get_parent().material = mine
	await check_shows(swapper, SKIN + RED, "", "fff")
	mine.set_shader_parameter("outline_color", Color.BLUE)
	await check_shows(swapper, SKIN + RED, "", "00f")


func test_each_ramp_has_a_dropdown():
	palette_set.ramps[0].palette_names = ["tan, warm", "pale"]
	var swapper = swapper_with({})
	var hints = {}
	for property in swapper.get_property_list():
		hints[property.name] = property.hint_string
	check_equal(hints["look/hair"], "As drawn:-1,green:0,red:1,black:2")
	check_equal(hints["look/skin"].split(",").size(), 3, "the number of entries")
	swapper.set("look/skin", 0)
	check_equal([swapper.look, swapper.get("look/skin")], [{skin = "tan, warm"}, 0])
	await check_shows(swapper, TAN + HAIR)


func test_mistakes_are_configuration_warnings():
	var swapper = swapper_with({hair = "blue"})
	check('no palette "blue"' in swapper._get_configuration_warnings()[0], "an unknown name")
	swapper.palette_set = null
	check("Palette Set" in swapper._get_configuration_warnings()[0], "no set")
