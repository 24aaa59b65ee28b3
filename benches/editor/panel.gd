@tool
extends "res://tests/support/panel_suite.gd"
## How long the panel keeps the editor from drawing, beside a frame in which nothing happens.

const Clock = preload("res://benches/clock.gd")


## The milliseconds of the longest frame, and of all, until the panel has settled after an action.
func report(what, action):
	var marks = []
	var mark = func(): marks.append(Vector2(Time.get_ticks_msec(), Clock.used().y))
	mark.call()
	get_tree().process_frame.connect(mark)
	await action.call()
	await settle()
	get_tree().process_frame.disconnect(mark)
	var longest = Vector2.ZERO
	for frame in range(1, marks.size()):
		longest = longest.max(marks[frame] - marks[frame - 1])
	var line = "RESULT   %-20s longest frame %4d ms, main thread %4d ms, all %5d ms"
	print(line % [what, longest.x, longest.y, (marks[-1] - marks[0]).x])


func test_256_colors_200_palettes_and_a_4096_sheet():
	var colors = Art.colors(256, 1)
	var art = Art.using(colors, Vector2i(1024, 1024), [255, 255, 0])
	art.resize(4096, 4096, Image.INTERPOLATE_NEAREST)
	var hero = sprite(await import("hero.png", art))
	var swapper = PaletteSwapper.new()
	swapper.palette_set = PaletteSet.new()
	var columns = range(1, 202).map(func(random_seed): return Art.colors(256, random_seed))
	swapper.palette_set.texture = await import("palettes.png", Art.columns(columns))
	swapper.look = {all = 0}
	hero.add_child(swapper)
	await open(hero)

	draw_window()
	await frames(5)
	await report("open the panel", show_panel)
	grid.grab_focus()
	await report("nothing", frames.bind(10))
	await report("move the cursor", press.bind(KEY_DOWN))
	await report("paint a cell", panel._tools._picker.color_changed.emit.bind(Color.RED))
	await report("duplicate a palette", press.bind(CTRL | KEY_D))
	await report("undo", undo)
	Art.strip(Art.colors(32, 0)).save_png("user://master.png")
	var menu = panel._tools._make_menu
	menu._is_fitting = true
	await report("fit to 32 colors", menu._chooser.file_selected.emit.bind("user://master.png"))
	check_equal(bench.draft.palettes.size(), 201)
