@tool
extends "../support/panel_suite.gd"
## Each cause is found, its button makes the scene right, and undo brings the cause back.

## A chunk that says gamma 1, with its checksum.
const GAMMA = "0000000467414d41000186a031e8965f"
const AFTER_HEADER = 33


func open_swapped(art, palette = Art.columns([SKIN, SHIRT]), settings = {}, layer = null):
	var hero = sprite(await import("hero.png", art, settings))
	var swapper = PaletteSwapper.new()
	swapper.palette_set = PaletteSet.new()
	swapper.palette_set.texture = await import("palette.png", palette)
	swapper.look = {all = 0}
	hero.add_child(swapper)
	if layer != null:
		hero.add_child(layer)
	await open(hero)
	await show_panel()
	panel._tabs.current_tab = 1
	await settle()


func check_fix(words, label, expected):
	check(words in findings(), '"%s" is not among: %s' % [words, findings()])
	await push(label)
	await settle()
	check_equal(findings(), "", "what is wrong after the fix")
	check_equal(await shown(expected.size()), expected, "the scene after the fix")
	await undo()
	await settle()
	check(words in findings(), "undo did not bring the cause back")
	await redo()


func test_new_colors_are_appended():
	await open_swapped(Art.strip(SKIN))
	check_equal(findings(), "")
	await import("hero.png", Art.strip(SKIN + ["010203"]))
	await settle()
	await check_fix("#010203. The first is at (3, 0) in hero.png", "Add Colors", SHIRT + ["010203"])
	check_pixels(bench.file.image, Art.columns([SKIN + ["010203"], SHIRT + ["010203"]]))


func test_lossy_import():
	await open_swapped(Art.strip(SKIN), Art.columns([SKIN, SHIRT]), {"compress/mode": 1})
	check(await shown(3) != SHIRT, "lossy art swapped")
	await check_fix("hero.png is imported with lossy", "Import Exactly", SHIRT)


func test_remapped_channels():
	await open_swapped(
		Art.strip(SKIN), Art.columns([SKIN, SHIRT]), {"process/channel_remap/red": 2}
	)
	check(await shown(3) != SHIRT, "remapped art swapped")
	await check_fix("hero.png is imported with its channels remapped", "Import Exactly", SHIRT)


func test_inverted_green():
	var settings = {"process/normal_map_invert_y": true}
	await open_swapped(Art.strip(SKIN), Art.columns([SKIN, SHIRT]), settings)
	check(await shown(3) != SHIRT, "inverted art swapped")
	await check_fix("hero.png is imported with its green inverted", "Import Exactly", SHIRT)


func test_a_material_on_a_canvas_group():
	var group = CanvasGroup.new()
	group.material = swap_material(await import("palette.png", Art.columns([SKIN, SHIRT])))
	await open(group)
	await show_panel()
	check("white box" in findings(), "the findings are: " + findings())


func test_harmful_gamma():
	var png = Art.strip(SKIN).save_png_to_buffer()
	# Godot writes an sRGB chunk next, which would overrule the gamma.
	var rest = png.slice(
		AFTER_HEADER + 13 * int(png.slice(37, 41).get_string_from_ascii() == "sRGB")
	)
	await open_swapped(png.slice(0, AFTER_HEADER) + GAMMA.hex_decode() + rest)
	check(await shown(3) != SHIRT, "art with gamma swapped")
	await check_fix("gamma chunk", "Remove Gamma", SHIRT)


func test_grayscale_under_hdr():
	var grays = ["404040", "808080", "c0c0c0"]
	var art = Art.strip(grays)
	art.convert(Image.FORMAT_L8)
	await open_swapped(Art.with_chunks(art), Art.columns([grays, SHIRT]))
	check_equal(findings(), "", "what is wrong without HDR 2D")
	ProjectSettings.set_setting("rendering/viewport/hdr_2d", true)
	await settle()
	await check_fix("is grayscale", "Save as RGBA", SHIRT)
	check(Art.has_chunks(path_of("hero.png")), "the chunks were lost")
	ProjectSettings.set_setting("rendering/viewport/hdr_2d", false)


func test_a_loose_layer():
	var hat = sprite(await import("hat.png", Art.strip([SKIN[2]])))
	hat.name = "Hat"
	await open_swapped(Art.strip(SKIN), Art.columns([SKIN, SHIRT]), {}, hat)
	await check_fix("Layers: Hat", "Add to Layers", [SHIRT[2], SHIRT[1], SHIRT[2]])
	check(not scene.get_node("Hero/Hat").use_parent_material, "the layer was changed")


func test_a_loose_layer_that_is_selected():
	var hat = sprite(await import("hat.png", Art.strip([SKIN[2]])), CanvasItemMaterial.new())
	hat.name = "Hat"
	await open_swapped(Art.strip(SKIN), Art.columns([SKIN, SHIRT]), {}, hat)
	await select(scene.get_node("Hero/Hat"))
	await check_fix("Layers: Hat", "Add to Layers", [SHIRT[2], SHIRT[1], SHIRT[2]])


func test_a_loose_layer_under_a_swap_material():
	var palette = await import("palette.png", Art.columns([SKIN, SHIRT]))
	var hero = sprite(await import("hero.png", Art.strip(SKIN)), swap_material(palette))
	var art = await import("hat.png", Art.strip([SKIN[2]]))
	hero.add_child(Node2D.new(), true)
	hero.get_child(0).add_child(sprite(art), true)
	hero.add_child(sprite(art, CanvasItemMaterial.new()), true)
	hero.get_child(1).position.x = 1
	await open(hero)
	await show_panel()
	panel._tabs.current_tab = 1
	await check_fix("off: Sprite2D, Node2D.", "Use Parent Material", [SHIRT[2], SKIN[2], SHIRT[2]])


func test_a_palette_in_rows():
	await check_rows([SKIN, SHIRT], "top row")


func test_a_palette_with_its_sources_at_the_bottom():
	await check_rows([SHIRT, SKIN], "bottom row")


func check_rows(lists, words):
	var columns = Art.columns([SKIN, SHIRT])
	await open_swapped(
		Art.strip(SKIN), Art.paint(Vector2i(3, 2), func(x, y): return Color(lists[y][x]))
	)
	check_equal(await shown(3), SHIRT, "the scene")
	check_pixels(bench.draft.to_image(), columns, "the grid")
	check("Turn into Columns" in notice(), "the notice is " + notice())
	await check_fix(words, "Turn into Columns", SHIRT)
	check_pixels(bench.file.image, columns, "the texture")
	check_equal(notice(), "")


func test_an_enlarged_palette():
	var big = Art.columns([SKIN, SHIRT])
	big.resize(16, 24, Image.INTERPOLATE_NEAREST)
	await open_swapped(Art.strip(SKIN), big)
	await check_fix("is enlarged", "Shrink", SHIRT)
	await save()
	check_pixels(on_disk("palette.png"), Art.columns([SKIN, SHIRT]))
