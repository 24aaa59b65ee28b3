@tool
extends "../support/panel_suite.gd"
## Guessed ramps, and palettes that nobody paints. panel_making_result.gd plays the saved scenes.

const Presets = preload("res://addons/palswap/internal/color/presets.gd")
const Vectors = preload("../support/vectors.gd")


## One of the pictures that the rules are held to.
func drawing(number) -> Image:
	return Vectors.picture(Vectors.read("guess").cases[number].images[0])


func make_from(words, file, bytes):
	var chooser = panel._tools._make_menu._chooser
	FileAccess.open(scratch.path_join(file), FileAccess.WRITE).store_buffer(bytes)
	await make(words)
	check(chooser.visible, "no file is asked for")
	chooser.hide()
	chooser.file_selected.emit(scratch.path_join(file))
	await settle()


func column(palette) -> Array:
	var draft = bench.draft
	return range(draft.sources.size()).map(
		func(row): return draft.shown_color(row, palette).to_html(false)
	)


func test_guessed_ramps_and_random_palettes():
	var hero = await open(sprite(await import("hero.png", drawing(0))))
	await push("Make Palettes")
	var palette_set = hero.get_child(0).palette_set
	check_equal(Array(palette_set.get_ramp_names()), ["brown", "skin", "red", "blue", "brown_2"])
	check_equal(Array(palette_set.kept_colors), ["#241a2b"], "the outline")
	check_equal(column(-1).slice(3, 6), ["c47f63", "eaae88", "fbd3ad"], "the skin")
	check_equal(findings(), "")

	await make("Random")
	await make("Random")
	check_equal(Array(palette_set.palette_names), ["variant", "random", "random 2"])
	for palette in [1, 2]:
		check(column(palette)[7] != column(palette - 1)[7], "the shirt has not changed")
		check_equal(column(palette).slice(3, 6), column(-1).slice(3, 6), "the skin")
		check_equal(column(palette)[-1], "241a2b", "the outline")

	for row in [3, 6, 6]:
		panel._cursor.go(row, 0)
		await make("Random for This Ramp")
	check_equal(palette_set.get_palette_count(), 5, "the number of palettes, which ramps share,")
	check_equal(palette_set.get_choices("red"), ["random 3", "random 4"])
	check_equal(PaletteDealer.new(palette_set, 1, ["skin", "red"]).get_look_count(), 2)
	check(column(3)[4] != "eaae88" and column(4)[4] == "eaae88", "the skin is %s" % [column(3)])
	for _step in 5:
		await undo()
	check_equal([palette_set.get_palette_count(), palette_set.get_choices("red")], [1, []])


func test_getting_started():
	await get_started()
	check_equal(findings(), "")
	check_equal(PaletteDealer.new(bench.subject.palette_set).get_look_count(), 81)


func test_a_preset():
	await set_up_hero()
	await make("Night")
	await push("Use")
	check_equal(bench.subject.swap.look, {all = "night"})
	var dark = (SKIN + SHIRT).map(
		func(hex): return Presets.apply("night", Color(hex)).to_html(false)
	)
	check_equal(await shown(), dark)
	await save()


func test_files():
	const IMPORT = "Import in the Order of the Rows…"
	await set_up_hero()
	await make_from(IMPORT, "turned.hex", "\r\n".join(SHIRT + SKIN).to_utf8_buffer())
	check_equal([bench.draft.palette_names[1], column(1)], ["turned", SHIRT + SKIN])

	var strip = Art.strip(SKIN)
	strip.resize(24, 8, Image.INTERPOLATE_NEAREST)
	await make_from(IMPORT, "strip.png", strip.save_png_to_buffer())
	check("3 colors for 6 rows" in notice(), "the notice is " + notice())
	panel._cursor.select([3, 4, 5])
	await make_from(IMPORT, "strip.png", strip.save_png_to_buffer())
	check_equal(column(2), SKIN + SKIN)

	await make_from(IMPORT, "typo.hex", "ff0000\n#00ff0".to_utf8_buffer())
	check('typo.hex, line 2: "#00ff0" is not a color' in notice(), "the notice is " + notice())

	var master = "GIMP Palette\n120 160 240\n240 176 144\n32 64 144\n144 80 48\n192 128 80\n64 96 192"
	await make_from("Fit the Art to a Palette…", "master.gpl", master.to_utf8_buffer())
	await push("Use")
	check_equal(await shown(), ["905030", "c08050", "f0b090", "204090", "4060c0", "78a0f0"])
	await save()


func test_a_fit_that_outlasts_the_panel_is_dropped():
	await set_up_hero()
	Art.strip(SHIRT).save_png("user://master.png")
	var menu = panel._tools._make_menu
	menu._is_fitting = true
	menu._chooser.file_selected.emit("user://master.png")
	check_equal(notice(), "Studying the art…")
	bench.is_active = false
	await settle()
	check("Nothing was fitted" in notice(), "the notice is " + notice())
	bench.is_active = true


func test_smooth_art():
	var art = drawing(2)
	await open(sprite(await import("hero.png", art, {"process/fix_alpha_border": false})))
	await push("Make Palettes")
	check_equal(findings(), "")
	check(bench.draft.sources.size() < 5, "the grid lists the edges")
	check(on_disk("hero_palettes.png").get_height() > 30, "the edges have no rows")

	var blue = column(-1).find("3a66c4")
	var edge = range(2, 9).filter(
		func(x):
			return (
				art.get_pixel(x, 5).to_html(false) not in column(-1)
				and art.get_pixel(x, 5).b8 > 150
			)
	)
	await click_pixel(edge[0], 5)
	check_equal(panel._cursor.row, blue, "the row for a pixel that is mostly blue")
	await paint("dc143c")

	# Halfway from the blue to the gold, and a color that is no mix.
	art.set_pixel(8, 8, Color("8f8e86"))
	art.set_pixel(9, 8, Color("00ff00"))
	await import("hero.png", art)
	await settle()
	panel._tabs.current_tab = 1
	await push("Add Colors")
	check_equal(findings(), "")
	check_equal([column(-1)[-1], "8f8e86" in column(-1)], ["00ff00", false])
	await save()


func test_colors_that_look_alike_go_together():
	var slip = "3a67c4"
	await open(sprite(await import("hero.png", Art.strip(SKIN + SHIRT + [SHIRT[1], slip]))))
	await push("Make Palettes")
	check(bench.subject.palette_set.join_alike, "the set keeps them apart")
	check_equal(column(-1).slice(0, 4), [SHIRT[0], SHIRT[1], slip, SHIRT[2]], "the shirt's ramp")
	await click_pixel(7)
	await paint("c04080")
	check_equal((await shown(8)).slice(3), [SHIRT[0], "c04080", SHIRT[2], "c04080", "c04180"])
	await make("Random")
	var pair = column(1).slice(1, 3).map(func(hex): return hex.hex_to_int())
	check(column(1)[1] != SHIRT[1] and pair[1] - pair[0] == 0x100, "they are %s" % [column(1)])


func test_it_opens_on_one_frame_of_the_main_sprite_and_leaves_a_shadow_out():
	var body = CharacterBody2D.new()
	var villager = load(addon + "example/village/villager.png")
	var parts = {
		DropShadow = Art.strip(["123456"]), Hat = Art.strip(["c0c000"]), Body = Art.of(villager)
	}
	for part in parts:
		body.add_child(sprite(await import(part + ".png", parts[part])))
		body.get_child(-1).name = part
	body.get_child(-1).hframes = 4
	body.get_child(-1).vframes = 4
	body.get_child(-1).frame = 5
	body = await open(body)
	await push("Make Palettes")
	check_equal(bench.subject.swap.layers, [^"../Hat", ^"../Body"])
	check("123456" not in column(-1), "the shadow has a row")
	var view = panel._art.view
	check_equal([panel._art._menu.text, view._center], ["Body.png", Vector2(24, 36)])
	check(view._canvas.scale.x >= 6.0, "the zoom is %s" % view._canvas.scale.x)


func test_it_fits_a_narrow_editor():
	await set_up_hero()
	var window = get_tree().root
	var size = window.size
	window.size = Vector2i(1024, 700)
	await frames(10)
	(await screenshot()).save_png(scratch + "/narrow.png")
	# Godot's own title bar may be wider than the window, and stretches all else with it.
	var excess = EditorInterface.get_inspector().get_global_rect().end.x + 8 - 1024
	var spare = panel.size.x - panel.get_combined_minimum_size().x
	check(window.size.x == 1024 and spare >= excess, "it needs %d more" % (excess - spare))
	window.size = size
