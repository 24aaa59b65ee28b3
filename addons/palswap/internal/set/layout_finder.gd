@tool
extends RefCounted
## Reads a palette texture in the layout that the art shown with it calls for.
##
## Other art may share colors with a row by chance, so only a finding of columns is final.

## The texture must be read again.
signal turned

const Cells := preload("cells.gd")
const Layout := preload("layout.gd")
const NodeTextures := preload("node_textures.gd")

## A few pixels of the art are enough to know an ordinary texture. The rest get a closer look.
const GLANCE_SIDE: int = 47
const CLOSE_SIDE: int = 509
const MOST_GLANCES: int = 256
const ART_SIGNALS: PackedStringArray = ["texture_changed", "sprite_frames_changed"]

## The colors that a glance at some art found. Fetching its pixels is slow, and many sets may ask.
static var _glances: Dictionary[Array, Dictionary] = {}

var layout: Layout.Kind = Layout.Kind.COLUMNS
## Whether it is certain that the texture is in columns.
var is_settled: bool = false

var _texture: Texture2D
var _image: Image
var _colors: Dictionary[int, bool] = {}
## Each is a texture's instance ID and a region, as are the keys of the glances.
var _seen: Dictionary[Array, bool] = {}


## Call this whenever the texture or its pixels change.
func use(texture: Texture2D) -> void:
	_texture = texture
	_image = null
	_seen.clear()
	layout = Layout.Kind.COLUMNS
	is_settled = false


## In columns, at one pixel a cell. Null if the pixels cannot be read, or change without notice.
func cells(may_turn: bool) -> Image:
	if not _read():
		return null
	return Cells.shrunk(Layout.in_columns(_image, layout) if may_turn else _image)


## Whether the art has shown the layout, so that there is no call to guess it.
func is_known() -> bool:
	return is_settled or layout != Layout.Kind.COLUMNS


## Takes in the art of a node and its layers, and any that they are given soon or in its place.
func follow(node: Node) -> void:
	_look_at_node(node.get_instance_id())
	if is_known():
		return
	var again: Callable = _look_at_node.bind(node.get_instance_id())
	again.call_deferred()
	for change: String in ART_SIGNALS:
		if node.has_signal(change) and not node.is_connected(change, again):
			node.connect(change, again)


## Each part is a texture, and a region of it that is empty for the whole.
func look_at(parts: Array[Array]) -> void:
	if not _read():
		return
	var before: Layout.Kind = layout
	var sheets: Dictionary[Texture2D, Image] = {}
	for part: Array in parts:
		var art: Texture2D = part[0]
		var region: Rect2i = part[1]
		var key: Array = [art.get_instance_id(), region]
		if is_settled or _seen.has(key):
			continue
		_seen[key] = true
		if _glances.has(key) and _take_in(_glances[key]):
			break
		if not sheets.has(art):
			sheets[art] = Cells.rgba(art)
		if sheets[art] != null:
			_study(sheets[art].get_region(region) if region.has_area() else sheets[art], key)
	if layout != before:
		turned.emit()


func _look_at_node(id: int) -> void:
	var node: Node = instance_from_id(id) as Node
	if node != null and not is_settled:
		look_at(NodeTextures.parts_under(node))


func _read() -> bool:
	if _image == null and _texture != null:
		_image = Cells.rgba(_texture)
		if _image != null and not _colors.is_empty():
			_judge()
	return _image != null


func _study(art: Image, key: Array) -> void:
	if _glances.size() >= MOST_GLANCES:
		_glances.clear()
	_glances[key] = _sample(art, GLANCE_SIDE)
	if not _take_in(_glances[key]):
		_take_in(_sample(art, CLOSE_SIDE))


static func _sample(art: Image, side: int) -> Dictionary[int, bool]:
	var size: Vector2i = art.get_size().mini(side)
	var sample: Image = art.duplicate()
	sample.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
	return Layout.colors_in(sample)


## Returns whether that settles it.
func _take_in(colors: Dictionary) -> bool:
	_colors.merge(colors)
	_judge()
	return is_settled


func _judge() -> void:
	is_settled = Layout.is_plainly_columns(_image, _colors)
	layout = Layout.Kind.COLUMNS if is_settled else Layout.of(_image, _colors)
