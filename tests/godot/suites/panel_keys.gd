@tool
extends "../support/panel_suite.gd"
## Every command, from the keyboard where it has a key.

const ALT = KEY_MASK_ALT
const SHIFT = KEY_MASK_SHIFT


func press_all(keys):
	for key in keys:
		await press(key)
	await settle()


func state() -> Array:
	return [bench.file.image.data, bench.draft.set_values(), bench.subject.swap.look.duplicate()]


func test_palettes_and_every_step_undone():
	var hero = await set_up_hero()
	var swapper = hero.get_child(0)
	var start = state()
	panel._tabs.current_tab = 1
	await press_all([CTRL | KEY_D, KEY_F2])
	await type('red "one"')
	check_equal(scene.get_child_count(), 1, "the number of nodes after Ctrl+D")
	await paint("f00")
	grid.grab_focus()
	await press_all([KEY_U, KEY_N, ALT | KEY_LEFT, ALT | KEY_LEFT])
	check_equal(Array(swapper.palette_set.palette_names), ["palette", "variant", 'red "one"'])
	check_equal((await shown())[0], "ff0000", "the scene, after its palette has moved,")

	await press_all([KEY_END, KEY_F2])
	await type("variant")
	check("Another palette" in notice(), "the notice is " + notice())
	await press_all([KEY_F2])
	await type("scarlet")
	check_equal([swapper.look, notice()], [{all = "scarlet"}, ""])
	await press_all([KEY_DELETE])
	check_equal(await shown(), SKIN + SHIRT, "the scene with the cell cleared")
	await press_all([SHIFT | KEY_DELETE])
	check_equal([swapper.look, swapper.palette_set.get_palette_count()], [{}, 2])

	var end = state()
	for _step in 10:
		await undo()
	check_equal(state(), start, "the state after undoing all")
	for _step in 10:
		await redo()
	check_equal(state(), end, "the state after redoing all")


func test_ramps_shading_and_cycles():
	var swapper = (await set_up_hero()).get_child(0)
	await press_all([KEY_DOWN, KEY_DOWN, KEY_DOWN, KEY_R])
	check_equal(Array(panel._cursor.rows), [3, 4, 5], "the guessed ramp")
	await press_all([KEY_G])
	await type("shirt")
	await paint("2e8b57")
	var grown = swapper.palette_set.get_colors({shirt = Color("2e8b57")})
	check_equal(await shown(), Array(grown).map(func(color): return color.to_html(false)))

	await click(panel._details._name_in_ramp)
	await type("green")
	await push("Show this palette on this ramp")
	check_equal(swapper.look, {all = "variant", shirt = "green"})
	await click(panel._details._ramp_name)
	await type("tunic")
	check_equal(swapper.look, {all = "variant", tunic = "green"})

	await press_all([KEY_UP, SHIFT | KEY_UP, CTRL | KEY_UP, KEY_SPACE])
	check_equal(Array(panel._cursor.rows), [0, 1, 2])
	await press_all([ALT | KEY_DOWN])
	check_equal(bench.file.image.get_pixel(0, 0), Color(SKIN[1]), "the top source color")

	await click(grid, Vector2(8, grid.rect_of(4, 0).get_center().y))
	await click(panel._details._cycle)
	await press_all([KEY_DOWN, KEY_DOWN, KEY_DOWN, KEY_ENTER])
	await save()
	var saved = ResourceLoader.load(
		path_of("hero_palettes.tres"), "", ResourceLoader.CACHE_MODE_IGNORE
	)
	var tunic = saved.ramps[saved.get_ramp_names().find("tunic")]
	check_equal([tunic.first_row, tunic.row_count], [3, 3])
	check_equal(Array(tunic.palette_names), ["green"])
	check_equal(saved.cycles.map(func(cycle): return cycle.ramp), ["tunic"])


func test_learning():
	await set_up_hero()
	var dialogs = panel._tools.get_child(0)
	Art.strip(SHIRT + SKIN).save_png(scratch + "/hero_swapped.png")
	await press_all([KEY_L])
	check(dialogs._chooser.visible, "no file is asked for")
	dialogs._chooser.hide()
	dialogs._chooser.file_selected.emit(scratch + "/hero_swapped.png")
	await frames(10)
	await push("Use")
	check_equal([await shown(), bench.subject.swap.look], [SHIRT + SKIN, {all = "swapped"}])

	Art.strip(SKIN).save_png(scratch + "/small.png")
	await panel._tools._palettes.learn(scratch + "/small.png")
	check("3×1" in notice(), "the notice is " + notice())
	Art.strip(["0000"] + SKIN + SKIN.slice(1)).save_png(scratch + "/holed.png")
	await panel._tools._palettes.learn(scratch + "/holed.png")
	check("1 px" in dialogs._question.dialog_text, dialogs._question.dialog_text)
	check_equal(bench.draft.palettes.size(), 2, "the number of palettes before the answer")
	await frames()
	await push("Learn the Nearest")
	check_equal(bench.draft.palettes.size(), 3)


func test_a_materials_texture_is_edited_without_a_set():
	var palette = await import("palette.png", Art.columns([SKIN, SKIN, SHIRT]))
	await open(sprite(await import("hero.png", Art.strip(SKIN)), swap_material(palette)))
	await show_panel()
	grid.grab_focus()
	await press_all([KEY_RIGHT, KEY_U])
	await paint("f00")
	check_equal(await shown(3), ["ff0000", SHIRT[1], SHIRT[2]])
	check(
		button("Group").disabled or not panel._details._palette_name.editable, "names are offered"
	)
