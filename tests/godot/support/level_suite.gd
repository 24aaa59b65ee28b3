@tool
extends "look_suite.gd"
## A level with a daylight that only advance() moves on. Each thing in it has a line of pixels.

const COLORS = ["604020", "c08040", "202060", "4040a0", "8080e0", OUTLINE]
## How far a color that is lit through the cube may be from the preset's, for these colors.
const CUBE = 3

## Sprites are batched only if they share a texture.
var textures = {}
var level = Node2D.new()
var daylight = PaletteDaylight.new()
var viewport = stage(level, Vector2i(6, 12))


func _ready():
	level.process_mode = Node.PROCESS_MODE_DISABLED
	level.add_child(daylight)


func add(node, y, parent = level):
	node.position.y = y
	parent.add_child(node)
	return node


func add_swapped(look, y, parent = level) -> PaletteSwapper:
	var swapper = PaletteSwapper.new()
	swapper.palette_set = palette_set
	swapper.look = look
	var node = sprite(textures.get_or_add(art, Art.texture(art)))
	node.add_child(swapper)
	add(node, y, parent)
	return swapper


func add_crowd() -> PaletteCrowd:
	var crowd = PaletteCrowd.new()
	crowd.texture = Art.texture(art)
	crowd.palette_set = palette_set
	crowd.offset.x = art.get_width() / 2
	return add(crowd, 0)


func add_tiles(y, parent = level) -> TileMapLayer:
	var atlas = TileSetAtlasSource.new()
	atlas.texture = Art.texture(art)
	atlas.texture_region_size = art.get_size()
	atlas.create_tile(Vector2i.ZERO)
	var layer = TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = art.get_size()
	layer.tile_set.add_source(atlas, 0)
	layer.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	return add(layer, y, parent)


func check_line(y, colors, levels = 0, what = ""):
	var line = (await capture(viewport)).get_region(Rect2i(0, y, 6, 1))
	check_near(line, colors, levels, "line %d %s" % [y, what])
