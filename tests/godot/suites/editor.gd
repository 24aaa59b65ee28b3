@tool
extends "../support/suite.gd"
## Runs inside the real editor.

const PALETTE = "res://palette.png"
const SIZE = Vector2i(8, 8)

var sources = Art.colors(6, 1)
var art = Art.using(sources, SIZE)


func import(image: Image) -> Texture2D:
	var files = EditorInterface.get_resource_filesystem()
	await get_tree().process_frame
	image.save_png(PALETTE)
	files.update_file(PALETTE)
	files.reimport_files([PALETTE])
	return load(PALETTE)


func test_a_material_follows_a_reimported_texture():
	var before = Art.columns([sources.slice(0, 4), Art.colors(4, 2)])
	var viewport = stage(sprite(art, swap_material(await import(before))), SIZE)
	await check_stage(viewport, baked(art, before))
	var after = Art.columns([sources.slice(1), Art.colors(5, 3)])
	await import(after)
	await check_stage(viewport, baked(art, after))
