extends "../support/suite.gd"
## A game's first PaletteSwapMaterial, which is why this has a run of its own.


func test_a_group_that_was_there_before_it_is_reported():
	var group = CanvasGroup.new()
	add_child(group)
	expect_message("white box")
	group.material = PaletteSwapMaterial.new()
	await get_tree().process_frame
