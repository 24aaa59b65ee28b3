@tool
extends "../support/panel_suite.gd"
## What the panel draws, read back from the editor's window.


## The colors on the screen across one pixel of the art, from its edge to its middle.
func colors_at(x) -> Array:
	var screen = await screenshot()
	var view = panel._art.view
	var middle = view.get_global_transform() * view.point_of(Vector2i(x, 0))
	var half = int(view._canvas.scale.x / 2)
	var found = {}
	for step in range(-half, 1):
		found[screen.get_pixelv(Vector2i(middle) + Vector2i(step, 0)).to_html(false)] = true
	return found.keys()


func test_the_art_is_swapped_outlined_and_striped():
	await set_up_hero()
	await import("hero.png", Art.strip(SKIN + SHIRT + ["010203"]))
	await settle()
	await click_pixel(1)
	await paint("0f0")
	check_equal(await colors_at(0), [SKIN[0]], "a pixel that is not selected")
	var selected = await colors_at(1)
	check(selected[0] in ["000000", "ffffff"], "no outline in %s" % [selected])
	check_equal(selected[-1], "00ff00", "the inside of the outline")
	var unlisted = await colors_at(6)
	unlisted.sort()
	check_equal(unlisted, ["010203", "ff00ff"], "the stripes")

	await click_pixel(6)
	check(button("Add Colors") != null, "an unlisted pixel does not lead to its fix")
	var cell = grid.get_global_transform() * grid.rect_of(1, 0).get_center()
	check_equal((await screenshot()).get_pixelv(cell), Color.GREEN, "the cell")

	await import("hero.png", Art.strip(SHIRT + SKIN), {"process/normal_map_invert_y": true})
	await settle()
	check_equal(await colors_at(0), [SHIRT[0]], "a pixel that importing has changed")
