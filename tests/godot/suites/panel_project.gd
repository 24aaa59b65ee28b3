@tool
extends "../support/panel_suite.gd"
## What the panel does about instances, other scenes and levels.


func save_scene(file, root):
	root.name = file.get_basename()
	for each in root.find_children("*", "", true, false):
		each.owner = root if each.owner == null else each.owner
	var packed = PackedScene.new()
	packed.pack(root)
	root.free()
	ResourceSaver.save(packed, path_of(file))
	EditorInterface.get_resource_filesystem().update_file(path_of(file))
	return load(path_of(file))


func save_text(file, text):
	FileAccess.open(path_of(file), FileAccess.WRITE).store_string(text)
	EditorInterface.get_resource_filesystem().update_file(path_of(file))


func swapped(palette_set, look):
	var node = Sprite2D.new()
	node.add_child(PaletteSwapper.new(), true)
	node.get_child(0).palette_set = palette_set
	node.get_child(0).look = look
	return node


func test_equal_findings_are_listed_once():
	var palette = await import("palette.png", Art.columns([SKIN, SHIRT]))
	var hero = await open(sprite(await import("hero.png", Art.strip(SKIN)), swap_material(palette)))
	await show_panel()
	var holder = Node2D.new()
	holder.add_child(sprite(hero.texture), true)
	var gem = save_scene("gem.tscn", holder)
	for _each in 3:
		hero.add_child(gem.instantiate(), true)
		hero.get_child(-1).owner = scene
	await select(hero)
	check_equal(findings().count("Open gem.tscn"), 1, findings())


func test_a_layer_inside_an_instance_is_listed():
	var hero = await set_up_hero()
	await paint("f0f")
	var holder = Node2D.new()
	holder.position.x = 6
	holder.add_child(sprite(hero.texture), true)
	hero.add_child(save_scene("gem.tscn", holder).instantiate(), true)
	hero.get_child(-1).owner = scene
	await select(hero)
	panel._tabs.current_tab = 1
	await push("Add to Layers")
	check_equal((await shown(7))[6], "ff00ff", "the gem")
	await save()
	var text = FileAccess.get_file_as_string(path_of("level.tscn"))
	check('layers = [NodePath("../gem/Sprite2D")]' in text, text)


func test_a_swapper_inside_an_instance_is_left_alone():
	var hero = await set_up_hero()
	var mage = save_scene("mage.tscn", swapped(bench.subject.palette_set, {all = 0})).instantiate()
	var hat = sprite(hero.texture)
	mage.add_child(hat, true)
	scene.add_child(mage)
	for node in [mage, hat]:
		node.owner = scene
	await select(hat)
	panel._tabs.current_tab = 1
	await settle()
	check("Editable Children" in findings() and button("Add to Layers") == null, findings())


func test_other_files_that_an_edit_leaves_behind_are_named():
	var swapper = (await set_up_hero()).get_child(0)
	grid.grab_focus()
	await press(KEY_F2)
	await type("lava")
	await press(KEY_N)
	await save()
	check_equal(notice(), "", "the notice, with no other scene,")

	var plain = save_scene("plain.tscn", swapped(swapper.palette_set, {}))
	var cave = Node2D.new()
	cave.add_child(plain.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), true)
	cave.get_child(0).owner = cave
	cave.set_editable_instance(cave.get_child(0), true)
	cave.get_child(0).get_child(0).look = {all = "lava"}
	save_scene("cave.tscn", cave)
	save_scene("by_index.tscn", swapped(swapper.palette_set, {all = 1}))
	save_scene("other_set.tscn", swapped(PaletteSet.new(), {all = "lava"}))
	save_text("boss.gd", 'extends Node\n\nvar look = {all = "lava"}\n')

	expect_message('These may still use "lava"')
	await press(KEY_HOME)
	await press(KEY_F2)
	await type("magma")
	check_equal(swapper.look, {all = "magma"}, "the open scene's look")
	check("cave.tscn:" in notice() and "boss.gd:3" in notice(), "the notice is " + notice())
	check_equal(notice().count("res://" + name), 2, notice())

	expect_message("an index that has changed")
	await press(KEY_MASK_ALT | KEY_RIGHT)
	await settle()
	check("by_index.tscn:" in notice(), "the notice is " + notice())
	check_equal(notice().count("res://" + name), 1, notice())


func test_a_level_is_offered_a_time_of_day():
	var texture = await import("hero.png", Art.strip(SKIN + SHIRT))
	await open(sprite(texture))
	await select(scene)
	check(button("Make Palettes") != null, "a scene of one sprite is taken for a level")
	var tree = save_scene("tree.tscn", sprite(texture))
	for _each in 3:
		scene.add_child(tree.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), true)
		scene.get_child(-1).owner = scene
	await select(scene)
	check(button("Make Palettes") == null, "a level is offered palettes")

	await push("Add Time of Day")
	var daylight = EditorInterface.get_selection().get_selected_nodes()[0]
	check(daylight is PaletteDaylight and daylight.owner == scene, "%s is selected" % daylight)
	check(button("Add Time of Day") == null, "a second is offered")
	daylight.time_of_day = 0.0
	var night = await shown()
	for x in 6:
		check(Color(night[x]).v < Color((SKIN + SHIRT)[x]).v * 0.8, "night is %s" % [night])
	await save()
	check("material" not in FileAccess.get_file_as_string(path_of("level.tscn")), "an override")
	await press(CTRL | KEY_Z)
	await settle()
	check_equal(await shown(), SKIN + SHIRT, "the scene after undo")
	check(button("Add Time of Day") != null, "it is not offered again")


func test_a_level_in_3d_is_offered_one_once_it_has_swappers():
	await open(Sprite3D.new())
	for count in 3:
		await select(scene)
		check(button("Add Time of Day") == null, "it is offered with %d swappers" % count)
		var nodes = [Sprite3D.new(), PaletteSwapper.new()]
		nodes[0].add_child(nodes[1])
		scene.add_child(nodes[0], true)
		for node in nodes:
			node.owner = scene
	await select(scene)
	await push("Add Time of Day")
	check(scene.get_child(-1) is PaletteDaylight, "none was added")


func test_a_rename_names_the_open_scenes_nodes_and_scripts_that_add_a_status():
	var hero = await set_up_hero()
	grid.grab_focus()
	await press(KEY_F2)
	await type("dusk")
	var script = GDScript.new()
	script.source_code = 'extends Node\nconst SHOWN = "dusk"\n'
	var nodes = {Cave = PaletteZone.new(), Sun = PaletteDaylight.new(), Boss = Node.new()}
	nodes.Cave.palette = "dusk"
	nodes.Boss.set_script(script)
	for title in nodes:
		nodes[title].name = title
		hero.add_child(nodes[title])
		nodes[title].owner = scene
	save_text("trap.gd", 'extends Node\n\nfunc hit(who):\n\twho.add_status("dusk")\n')

	expect_message('These may still use "dusk"')
	await press(KEY_F2)
	await type("evening")
	check("the node Cave, the node Sun, the node Boss, res://" in notice(), notice())
	check("trap.gd:4" in notice(), notice())
