extends "../support/suite.gd"
## Scenes as the editor saves them. This also runs from an exported pack.

const MATERIAL = "res://tests/scenes/material.tscn"
const SAVED = {palette_index = 2, palette_flip_v = true}

var slime = Art.of(load(addon + "example/slime.png"))
var palettes = Art.of(load(addon + "example/slime_palettes.png"))


func check_slime(node, parameters):
	await check_stage(stage(node, slime.get_size()), baked(slime, palettes, parameters))


func test_a_material_local_to_its_scene():
	var scene = load(MATERIAL)
	var nodes = [scene.instantiate(), scene.instantiate()]
	nodes[0].material.palette_index = 4
	await check_slime(nodes[0], {palette_index = 4, palette_flip_v = true})
	await check_slime(nodes[1], SAVED)
	check(nodes[1].material._lookup != null, "the lookup is in force")


func test_saving_keeps_the_settings_and_not_the_lookup():
	for extension in ["tscn", "scn"]:
		var node = load(MATERIAL).instantiate()
		var scene = PackedScene.new()
		scene.pack(node)
		node.free()
		var path = "user://saved." + extension
		ResourceSaver.save(scene, path)
		await check_slime(load(path).instantiate(), SAVED)
	check(not "Image" in FileAccess.get_file_as_string("user://saved.tscn"), "no image is saved")
