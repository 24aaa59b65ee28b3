@tool
extends "../support/panel_suite.gd"
## Unsaved edits, other programs, and disabling the plugin.

const PALETTE = "hero_palettes.png"
const SOURCES = SKIN + SHIRT
const THEIRS = SHIRT + SKIN


func mine() -> Array:
	return ["ff0000"] + SOURCES.slice(1)


func paint_elsewhere():
	await import(PALETTE, Art.columns([SOURCES, THEIRS]))
	await settle()


func test_unsaved_edits_are_asked_about_and_survive_a_reimport():
	await set_up_hero()
	var plugin = bench.get_parent()
	check_equal(plugin._get_unsaved_status(""), "")
	await paint("f00")
	check(PALETTE in plugin._get_unsaved_status(""), "quitting would not ask")
	check_pixels(on_disk(PALETTE), Art.columns([SOURCES, SOURCES]), "the file before saving")
	await import(PALETTE, on_disk(PALETTE))
	check_equal([await shown(), notice()], [mine(), ""])
	await push("Save the palettes")
	check_pixels(on_disk(PALETTE), Art.columns([SOURCES, mine()]))
	check_equal(plugin._get_unsaved_status(""), "")


func test_saving_keeps_the_files_chunks_and_mode():
	await set_up_hero()
	await import(PALETTE, Art.with_chunks(on_disk(PALETTE)))
	FileAccess.set_unix_permissions(path_of(PALETTE), 0b110_110_000)
	await paint("f00")
	await save()
	check_pixels(on_disk(PALETTE), Art.columns([SOURCES, mine()]))
	check(Art.has_chunks(path_of(PALETTE)), "the chunks were lost")
	check_equal(FileAccess.get_unix_permissions(path_of(PALETTE)), 0b110_110_000, "the mode")


func test_read_only_files_are_left_alone_and_the_edits_kept():
	await set_up_hero()
	var paths = [PALETTE, "hero_palettes.tres"].map(path_of)
	var before = paths.map(FileAccess.get_md5)
	for path in paths:
		FileAccess.set_unix_permissions(path, 0b100_100_100)
		expect_message(path + " is read-only")
	await make("Night")
	await push("Save the palettes")
	check_equal(paths.map(FileAccess.get_md5), before)
	check_equal(Array(bench.files.unsaved_paths()), paths)
	for path in paths:
		FileAccess.set_unix_permissions(path, 0b110_100_100)
	await push("Save the palettes")
	check_equal(on_disk(PALETTE).get_width(), 3)


func test_a_change_on_disk_shows_and_outlasts_undo():
	await set_up_hero()
	await paint("f00")
	await save()
	await paint_elsewhere()
	check_equal([await shown(), notice()], [THEIRS, ""])
	await undo()
	check_equal(await shown(), mine())
	await redo()
	check_equal(await shown(), THEIRS)


func test_a_conflict_is_settled_either_way():
	await set_up_hero()
	await paint("f00")
	await paint_elsewhere()
	check("changed on disk" in notice(), "the notice is " + notice())
	check_equal(await shown(), mine())
	await push("Take the File's")
	check_equal([await shown(), notice()], [THEIRS, ""])
	await undo()
	await import(PALETTE, Art.columns([SOURCES, SOURCES]))
	await push("Keep My Edits")
	await save()
	check_pixels(on_disk(PALETTE), Art.columns([SOURCES, mine()]))


func test_saving_over_an_unseen_change_keeps_both():
	await set_up_hero()
	await paint("f00")
	Art.columns([SOURCES, THEIRS]).save_png(path_of(PALETTE))
	expect_message("hero_palettes_from_disk.png")
	await save()
	check_pixels(on_disk(PALETTE), Art.columns([SOURCES, mine()]))
	check_pixels(on_disk("hero_palettes_from_disk.png"), Art.columns([SOURCES, THEIRS]))


func test_a_texture_without_a_file_is_read_only():
	var palette = Art.columns([SKIN, SHIRT])
	await open(sprite(await import("hero.png", Art.strip(SKIN)), swap_material(palette)))
	await show_panel()
	grid.grab_focus()
	await press(KEY_DELETE)
	check("not a PNG file" in notice(), "the notice is " + notice())
	check_equal(await shown(3), SHIRT)


func test_disabling_saves_and_leaves_nothing_behind():
	await set_up_hero()
	await paint("f00")
	EditorInterface.set_plugin_enabled("palswap", false)
	await frames(5)
	check_pixels(on_disk(PALETTE), Art.columns([SOURCES, mine()]))
	check_equal(await shown(), mine(), "the scene without the plugin")
	check(panel == null and button("Palettes") == null, "the panel is still there")

	var counts = []
	for _round in 3:
		EditorInterface.set_plugin_enabled("palswap", true)
		await show_panel()
		EditorInterface.set_plugin_enabled("palswap", false)
		await frames(5)
		counts.append(Performance.get_monitor(Performance.OBJECT_NODE_COUNT))
		counts.append(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT))
	check_equal(counts.slice(4), counts.slice(2, 4), "the counts of nodes")
