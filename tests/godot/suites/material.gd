extends "../support/suite.gd"
## The life of PaletteSwapMaterial's lookup.

const Lookup = preload("res://addons/palswap/internal/set/lookup.gd")
const SourceHash = preload("res://addons/palswap/internal/set/source_hash.gd")
const SIZE = Vector2i(8, 8)

var sources = Art.colors(6, 1)
var first = Art.columns([sources.slice(0, 4), Art.colors(4, 2), Art.colors(4, 3)])
var second = Art.columns([sources.slice(2), Art.colors(4, 4), Art.colors(4, 5)])
var art = Art.using(sources, SIZE)


func show_with(material):
	return stage(sprite(art, material), SIZE)


func test_no_texture_shows_the_art_as_drawn():
	await check_stage(show_with(PaletteSwapMaterial.new()), art)
	var cleared = swap_material(first)
	cleared.palette_texture = null
	await check_stage(show_with(cleared), art)


func test_a_changed_texture_is_followed():
	var texture = Art.texture(first)
	var viewport = show_with(swap_material(texture))
	await check_stage(viewport, baked(art, first))
	texture.update(second)
	await check_stage(viewport, baked(art, second))
	var taller = Art.columns([sources, Art.colors(6, 6)])
	texture.set_image(taller)
	await check_stage(viewport, baked(art, taller))


func test_setting_shader_parameters_leaves_nothing_stale():
	var material = swap_material(first)
	var viewport = show_with(material)
	var texture = Art.texture(second)
	material.set_shader_parameter("palette_texture", texture)
	material.set_shader_parameter("palette_index", 1)
	await check_stage(viewport, baked(art, second, {palette_index = 1}))
	check_equal([material.palette_texture, material.palette_index], [texture, 1])

	material.set("shader_parameter/palette_texture", Art.texture(first))
	await check_stage(viewport, baked(art, first, {palette_index = 1}))
	material.set_shader_parameter("palette_texture", null)
	await check_stage(viewport, art)


func test_lookups_are_shared_and_freed():
	var counts = func(): return [Lookup._shared.size(), SourceHash._shared.size()]
	var before = counts.call()
	var mine = Art.colors(4, 99)
	var textures = [1, 2].map(func(n): return Art.texture(Art.columns([mine, Art.colors(4, n)])))
	var materials = (textures + textures).map(swap_material)
	check_equal(counts.call(), [before[0] + 2, before[1] + 1], "lookups and hashes")
	materials.clear()
	check_equal(counts.call(), before, "what is left")


## Only a lookup can read big swatches, so this would fail on the scan.
func test_a_duplicate_is_independent_and_keeps_its_lookup():
	var enlarged = first.duplicate()
	enlarged.resize(12, 16, Image.INTERPOLATE_NEAREST)
	for deep in [false, true]:
		var original = swap_material(enlarged, 1)
		original.get_property_list()
		var copy = original.duplicate(deep)
		original.palette_texture = Art.texture(second)
		original.palette_index = 0
		await check_stage(show_with(copy), baked(art, first, {palette_index = 1}))


func test_a_users_shader_with_either_include():
	var code = 'shader_type canvas_item;\n#include "res://addons/palswap/%s.gdshaderinc"\n'
	code += "void fragment() { COLOR = PALETTE_SWAP; }"
	var material = swap_material(first)
	for include in ["palette", "palette_hashed"]:
		material.shader = compile(code % include)
		await check_stage(show_with(material), baked(art, first), include)
	var bare = shader_material(material.shader, {palette_texture = Art.texture(first)})
	await check_stage(show_with(bare), baked(art, first))


func test_an_atlas_region_is_a_texture():
	var sheet = Art.using(Art.colors(9, 7), Vector2i(16, 16))
	sheet.blit_rect(first, Rect2i(0, 0, 3, 4), Vector2i(5, 6))
	var region = AtlasTexture.new()
	var material = swap_material(region)
	region.region = Rect2(5, 6, 3, 4)
	region.atlas = Art.texture(sheet)
	await check_stage(show_with(material), baked(art, first))


func test_too_many_colors_warn_and_still_swap():
	expect_message("1024 source colors")
	var rows = [Art.colors(1030, 8) + sources.slice(0, 4), Art.colors(1030, 9) + Art.colors(4, 2)]
	await check_stage(show_with(swap_material(Art.columns(rows))), baked(art, first))


func test_textures_that_cannot_work_name_the_remedy():
	expect_message("Compress > Mode")
	var block = PackedByteArray([0, 248, 31, 0, 0x00, 0x55, 0xaa, 0xff])
	swap_material(Image.create_from_data(4, 4, false, Image.FORMAT_DXT1, block))

	expect_message("Add a column")
	swap_material(Art.columns([sources]))

	var slime = Art.of(load(addon + "example/slime_palettes.png"))
	swap_material(slime)
	expect_message("uneven sizes")
	var uneven = slime.duplicate()
	uneven.resize(64, 64, Image.INTERPOLATE_NEAREST)
	swap_material(uneven)

	expect_message("Compress > Mode")
	var lossy = Art.texture(slime)
	lossy.resource_path = "user://lossy.png"
	FileAccess.open("user://lossy.png.import", FileAccess.WRITE).store_string(
		"[params]\ncompress/mode=1"
	)
	swap_material(lossy)

	expect_message("laid out in rows")
	swap_material(Art.paint(Vector2i(5, 9), func(x, y): return slime.get_pixel(y, x)))
	expect_message("laid out in rows")
	swap_material(Art.paint(Vector2i(5, 3), func(x, y): return slime.get_pixel(y, x)))


func test_five_thousand_materials():
	var texture = Art.texture(first)
	var pixel = Art.texture(Art.strip([sources[1]]))
	var crowd = Node2D.new()
	for place in 5000:
		var node = sprite(pixel, swap_material(texture, place % 3 - 1))
		node.position = Vector2(place % 100, place / 100)
		crowd.add_child(node)
	var expected = Art.paint(
		Vector2i(100, 50), func(x, y): return first.get_pixel((y * 100 + x) % 3, 1)
	)
	await check_stage(stage(crowd, Vector2i(100, 50)), expected)
