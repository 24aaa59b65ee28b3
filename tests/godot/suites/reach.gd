extends "../support/look_suite.gd"
## Every kind of node that draws goes as black under a daylight as under a CanvasModulate.

## Godot clips and groups nothing in a smaller viewport.
const SIZE = Vector2i(64, 64)
const KINDS = [
	"Button",
	"ColorRect",
	"ItemList",
	"Label",
	"LineEdit",
	"NinePatchRect",
	"Panel",
	"ProgressBar",
	"RichTextLabel",
	"SpinBox",
	"Sprite2D",
	"TextEdit",
	"TextureButton",
	"TextureRect",
	"Tree",
]

var texture = Art.texture(Art.using(SOURCES, Vector2i(16, 16), [255]))


func node_of(kind) -> CanvasItem:
	var node = ClassDB.instantiate(kind)
	var values = {
		texture = texture, texture_normal = texture, text = "Hello", size = Vector2(50, 40)
	}
	for property in values:
		node.set(property, values[property])
	node.position = Vector2(8, 8)
	return node


func holder_of(kind, clip_mode, is_layer) -> CanvasItem:
	var holder = node_of(kind)
	holder.clip_children = clip_mode
	holder.add_child(node_of("Sprite2D"))
	holder.get_child(0).use_parent_material = is_layer
	return holder


func picture_under(light, node) -> Image:
	var level = Node2D.new()
	level.add_child(node)
	level.add_child(light)
	return await draw(level, SIZE)


func check_reach(make, what):
	var black = CanvasModulate.new()
	black.color = Color.BLACK
	var daylight = PaletteDaylight.new()
	daylight.time_of_day = 0.0
	daylight.tint = Color.BLACK
	var expected = await picture_under(black, make.call())
	check_pixels(await picture_under(daylight, make.call()), expected, what)


func test_each_kind_of_node():
	for kind in KINDS:
		await check_reach(node_of.bind(kind), kind)


func test_groups_and_nodes_that_clip_their_children():
	for case in [["CanvasGroup", 0], ["Sprite2D", 1], ["Sprite2D", 2]]:
		for is_layer in [false, true]:
			await check_reach(holder_of.bindv(case + [is_layer]), str(case + [is_layer]))


func test_a_swapper_leaves_clipping_as_it_is():
	for mode in [CanvasItem.CLIP_CHILDREN_ONLY, CanvasItem.CLIP_CHILDREN_AND_DRAW]:
		var nodes = [holder_of("Sprite2D", mode, false), holder_of("Sprite2D", mode, false)]
		var swapper = PaletteSwapper.new()
		swapper.palette_set = palette_set
		swapper.look = {hair = "red"}
		nodes[0].add_child(swapper)
		nodes[1].texture = palette_set.bake(texture, swapper.look)
		if mode == CanvasItem.CLIP_CHILDREN_ONLY:
			expect_message("The parent only clips its children")
		await check_alike(nodes, SIZE, false, "clip mode %d" % mode)
