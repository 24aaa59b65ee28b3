@tool
extends RefCounted
## Gives a material what stepped_light.gdshaderinc reads, and holds on to that for it.

const Columns := preload("../color/columns.gd")
const Edges := preload("../set/edges.gd")
const LightMap := preload("light_map.gd")
const Looks := preload("../set/looks.gd")
const RampOrder := preload("../color/ramp_order.gd")
const Table := preload("../set/table.gd")

## By all that they are made from, as sorting many rows into ramps is slow.
static var _rings_by_layout: Dictionary[Array, WeakRef] = {}

var _map: LightMap
var _rings: ImageTexture


func _init(map: LightMap) -> void:
	_map = map


## Call this whenever the colors change.
func bind(material: RID, palette_set: PaletteSet, colors: PackedColorArray) -> void:
	_rings = _rings_of(palette_set)
	RenderingServer.material_set_param(material, &"_palette_light_map", _map.texture)
	RenderingServer.material_set_param(material, &"_palette_rings", _rings.get_rid())
	RenderingServer.material_set_param(material, &"_palette_darkest", _darkest(palette_set, colors))


static func _darkest(palette_set: PaletteSet, colors: PackedColorArray) -> Color:
	var choices: PackedColorArray = []
	for row: int in palette_set._table.source_hash.rows.values():
		choices.append(colors[row])
	for kept: String in palette_set.kept_colors:
		choices.append(Color.from_string(kept, Color.TRANSPARENT))
	var darkest: Color = Color.TRANSPARENT
	for color: Color in choices:
		if color.a > 0.0 and _luma(color) <= _luma(darkest):
			darkest = color
	return darkest


static func _luma(color: Color) -> float:
	return 0.299 * color.r + 0.587 * color.g + 0.114 * color.b


static func _rings_of(palette_set: PaletteSet) -> ImageTexture:
	var table: Table = palette_set._table
	var spans: Array[Vector2i] = []
	for ramp: PaletteRamp in palette_set._all_ramps().slice(1):
		spans.append(Looks.rows_of(ramp, table))
	var layout: Array = [table.sources, spans, palette_set.edges]
	var rings: ImageTexture = (
		_rings_by_layout[layout].get_ref() if _rings_by_layout.has(layout) else null
	)
	if rings == null:
		var links: PackedInt32Array = _links(table, spans, palette_set.edges)
		rings = ImageTexture.create_from_image(Columns.image(links, Vector2i(1, links.size())))
		for old: Array in _rings_by_layout.keys():
			if _rings_by_layout[old].get_ref() == null:
				_rings_by_layout.erase(old)
		_rings_by_layout[layout] = weakref(rings)
	return rings


## For each row, the next of its ramp, the last leading back to the first, and the ramp's length.
## Rows in no named ramp are sorted into ramps by their colors.
static func _links(
	table: Table, spans: Array[Vector2i], edges: PackedInt32Array
) -> PackedInt32Array:
	var rows: Dictionary[int, int] = table.source_hash.rows
	var loose: Dictionary[int, int] = rows.duplicate()
	var ends: Dictionary[int, int] = Edges.main_ends(edges)
	for edge: int in ends:
		loose.erase(edge)
	var ramps: Array[PackedInt32Array] = []
	for span: Vector2i in spans:
		var ramp: PackedInt32Array = []
		for row: int in range(span.x, span.y):
			var color: int = table.sources[row].to_abgr32() & 0xffffff
			if rows.get(color) == row and loose.erase(color):
				ramp.append(color)
		ramps.append(ramp)
	ramps.append_array(RampOrder.group(PackedInt32Array(loose.keys())))

	var links: PackedInt32Array = []
	links.resize(table.sources.size())
	for ramp: PackedInt32Array in ramps:
		for place: int in ramp.size():
			links[rows[ramp[place - 1]]] = rows[ramp[place]] | ramp.size() << 16
	# An edge color of smooth art leads into the ramp of the color that it is mostly made of.
	for edge: int in ends:
		if rows.has(edge) and rows.has(ends[edge]):
			links[rows[edge]] = links[rows[ends[edge]]]
	return links
