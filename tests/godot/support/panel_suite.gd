@tool
extends "input_suite.gd"
## Scenes, files and the Palettes panel in the real editor.

const SKIN = ["8a4b38", "c07a56", "eeb08a"]
const SHIRT = ["1f3f8f", "3a66c4", "6f9df0"]
## A pixel of the shirt, the hair, the face and the trousers.
const VILLAGER_PARTS = [Vector2i(8, 16), Vector2i(8, 5), Vector2i(9, 11), Vector2i(8, 18)]

var panel:
	get:
		# Searching the editor takes longer than a frame.
		if not is_instance_valid(panel):
			panel = with_script("palette_panel.gd")
		return panel
var bench:
	get:
		return panel._bench
var grid:
	get:
		return panel._grid
var scene:
	get:
		return EditorInterface.get_edited_scene_root()


func with_script(file):
	for node in get_tree().root.find_children("*", "Container", true, false):
		if node.get_script() != null and node.get_script().resource_path.ends_with("/" + file):
			return node
	return null


## Waits until the panel has nothing more to look at.
func settle():
	await frames(3)
	while not bench.jobs._tasks.is_empty() or not bench._settling.is_stopped():
		await frames()
	await frames()


## A file of this test's own.
func path_of(file) -> String:
	DirAccess.make_dir_absolute("res://" + name)
	return "res://%s/%s" % [name, file]


## [param picture] is an Image or a file's bytes.
func import(file, picture, settings = {}) -> Texture2D:
	var path = path_of(file)
	var files = EditorInterface.get_resource_filesystem()
	await frames()
	while files.is_scanning() or files.get_filesystem_path(path.get_base_dir()) == null:
		# Godot finds a new folder by its parent's modification time, which counts whole seconds.
		DirAccess.make_dir_absolute("res://.touch")
		DirAccess.remove_absolute("res://.touch")
		# A full scan() frees the tree that Godot's documentation thread may still be walking.
		files.scan_sources()
		await frames(5)
	await frames()
	var bytes = picture.save_png_to_buffer() if picture is Image else picture
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	if not settings.is_empty():
		var config = ConfigFile.new()
		config.set_value("remap", "importer", "texture")
		for key in settings:
			config.set_value("params", key, settings[key])
		config.save(path + ".import")
	files.update_file(path)
	files.reimport_files([path])
	return load(path)


func on_disk(file) -> Image:
	var image = Image.new()
	image.load_png_from_buffer(FileAccess.get_file_as_bytes(path_of(file)))
	image.convert(Image.FORMAT_RGBA8)
	return image


## Saves the node in a new scene, opens that and selects it. Returns the editor's instance.
func open(node: Node) -> Node:
	var root = Node3D.new() if node is Node3D else Node2D.new()
	root.name = "Level"
	node.name = "Hero"
	root.add_child(node)
	for each in root.find_children("*", "", true, false):
		each.owner = root
	var packed = PackedScene.new()
	packed.pack(root)
	root.free()
	ResourceSaver.save(packed, path_of("level.tscn"))
	EditorInterface.open_scene_from_path(path_of("level.tscn"))
	EditorInterface.set_main_screen_editor("2D")
	await frames()
	await select(scene.get_node("Hero"))
	return scene.get_node("Hero")


func select(node: Node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await settle()


func show_panel():
	bench.get_parent()._dock.show()
	await settle()


## A sprite of SKIN + SHIRT, after the one click.
func set_up_hero() -> Node:
	var hero = await open(sprite(await import("hero.png", Art.strip(SKIN + SHIRT))))
	await push("Make Palettes")
	# The new texture is imported in between, which settle() does not see.
	for _try in 100:
		if bench.draft == null:
			await settle()
	return hero


## Chooses an item of the Make menu.
func make(words):
	var menu = panel._tools._make_menu
	grid.grab_focus()
	await press(KEY_M)
	check(menu.visible, "no menu opens")
	for _item in menu.item_count:
		if menu.get_item_text(menu.get_focused_item()) != words:
			await press(KEY_DOWN)
	await press(KEY_ENTER)
	await settle()


## Steps 2 and 3 of docs/godot.md. The scene is saved as level.tscn.
func get_started():
	var sheet = FileAccess.get_file_as_bytes(addon + "example/village/villager.png")
	var villager = sprite(await import("villager.png", sheet))
	villager.hframes = 4
	villager.vframes = 4
	await open(villager)
	await push("Make Palettes")
	for pixel in VILLAGER_PARTS:
		await click_pixel(pixel.x, pixel.y)
		for _palette in 3:
			panel._tools._make_menu.id_pressed.emit(panel._tools._make_menu.Item.RANDOM_FOR_RAMP)
	await save()


func undo():
	grid.grab_focus()
	await press(CTRL | KEY_Z)
	await settle()


func redo():
	await press(CTRL | KEY_MASK_SHIFT | KEY_Z)
	await settle()


func save():
	await press(CTRL | KEY_S)
	await settle()


func paint(hex):
	await click(panel._tools._hex)
	await type(hex)


func click_pixel(x, y = 0, is_double = false):
	await click(panel._art.view, panel._art.view.point_of(Vector2i(x, y)), is_double)


## The colors that the open scene shows along the top row of a node at the origin.
func shown(count = 6) -> Array:
	var viewport = SubViewport.new()
	viewport.size = Vector2i(count, 2)
	viewport.world_2d = scene.get_viewport().find_world_2d()
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(viewport)
	var picture = await capture(viewport)
	viewport.queue_free()
	return range(count).map(func(x): return picture.get_pixel(x, 0).to_html(false))


func findings() -> String:
	return "\n".join(bench.findings.map(func(finding): return finding.text))


func notice() -> String:
	return panel._notice._label.text if panel._notice.visible else ""
