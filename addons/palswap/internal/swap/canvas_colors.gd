@tool
extends "node_colors.gd"
## Has a CanvasItem drawn with a copy of whatever material the game gives it. Its swapper and its
## daylight share this, and once both have let go, it is drawn with that material itself.

const CanvasColors := preload("canvas_colors.gd")
const Features := preload("shader_features.gd")
const GameMaterial := preload("game_material.gd")
const Light := preload("../effects/light.gd")
const MaterialCopy := preload("material_copy.gd")
const Obstacles := preload("obstacles.gd")

## By the node's instance ID. An entry leaves when its last user does.
static var _shared: Dictionary[int, WeakRef] = {}
## A server draws nothing, and has no shader code to read.
static var _is_drawn: bool = DisplayServer.get_name() != "headless"

var _node: CanvasItem
var _id: int
## The colors and options of each swapper that has it, and those that are shown.
var _looks: Dictionary[int, Array] = {}
var _colors: ShownColors
var _options: int = 0
var _light: Light
var _is_light_apart: bool = false
## Whether it has a copy of its own, though it uses its parent's material.
var _is_apart: bool = false
var _game: GameMaterial
var _copy: MaterialCopy
var _told: PackedStringArray


static func of(node: CanvasItem) -> CanvasColors:
	var known: WeakRef = _shared.get(node.get_instance_id())
	return known.get_ref() if known != null else CanvasColors.new(node)


func _init(node: CanvasItem) -> void:
	_node = node
	_id = node.get_instance_id()
	_shared[_id] = weakref(self)
	# This is emitted when the node is given a material, which has just taken the place of the copy.
	node.property_list_changed.connect(refresh)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_id)
		if _copy != null and is_instance_valid(_node):
			RenderingServer.canvas_item_set_material(
				_node.get_canvas_item(), _node.material.get_rid() if _node.material else RID()
			)


## Its own newest swapper comes first, and then the oldest that has it as a layer.
func show_look(swapper: int, colors: ShownColors, options: int) -> void:
	if colors == null:
		_looks.erase(swapper)
	else:
		_looks[swapper] = [colors, options]
	colors = null
	for look: Array in _looks.values():
		if colors == null or not look[1] & Features.LAYER:
			colors = look[0]
			options = look[1]
	if colors != _colors or options != _options:
		_colors = colors
		_options = options
		refresh()


## It counts while there is no look, which has a light of its own. A node that uses its parent's
## material is in its parent's light, unless this [param is_apart].
func show_light(light: Light, is_apart: bool) -> void:
	_light = light
	_is_light_apart = is_apart
	refresh()


func warnings() -> PackedStringArray:
	if _colors == null or _game == null or _game.rewriter.problem(_options).is_empty():
		return []
	return ["The look does not show in full, as %s." % _game.rewriter.problem(_options)]


func refresh() -> void:
	if not (_is_drawn and is_instance_valid(_node)):
		return
	if _is_apart or _node.use_parent_material:
		_set_apart(_colors != null or _is_light_apart)
	if not _node.is_inside_tree():
		if not _node.tree_entered.is_connected(refresh):
			_node.tree_entered.connect(refresh, CONNECT_ONE_SHOT)
		return
	var source: CanvasItem = _material_owner() if _is_apart else _node
	var material: Material = source.material
	if _game == null or _game.material != material:
		_game = GameMaterial.of(material)
	var look: CanvasColors = of(source) if _is_apart and _colors == null else self
	var colors: ShownColors = look._colors
	var light: Light = _light if colors == null else null
	if Obstacles.is_drawn_from_screen(_node):
		# Its children are lit already, and any material at all would take the place of Godot's.
		light = null
		colors = colors if material != null else null
	var copy: MaterialCopy = null
	if colors != null or light != null or _game.is_lit_as_tile or _is_apart:
		var options: int = look._options | Features.LAYER * int(look != self)
		if _light != null or colors == null or colors.column.light == null:
			options &= ~Features.LAYER
		copy = MaterialCopy.of(_game, colors, light, options, _node)
	if copy != null or _copy != null:
		var own: RID = _node.material.get_rid() if _node.material else RID()
		RenderingServer.canvas_item_set_material(_node.get_canvas_item(), copy.rid if copy else own)
	_copy = copy
	if material != null and warnings() != _told and not Engine.is_editor_hint():
		_told = warnings()
		for warning: String in _told:
			push_warning("palswap: %s: %s" % [_node.get_path(), warning])


func _set_apart(is_apart: bool) -> void:
	if is_apart and not _is_apart:
		RenderingServer.frame_pre_draw.connect(_follow_parent)
	elif _is_apart and not is_apart:
		RenderingServer.frame_pre_draw.disconnect(_follow_parent)
		RenderingServer.canvas_item_set_use_parent_material(
			_node.get_canvas_item(), _node.use_parent_material
		)
	_is_apart = is_apart


## Nothing tells a node that the material or the look which it takes from a parent has changed.
func _follow_parent() -> void:
	RenderingServer.canvas_item_set_use_parent_material(_node.get_canvas_item(), false)
	if _colors == null or _material_owner().material != _game.material:
		refresh()


func _material_owner() -> CanvasItem:
	var item: CanvasItem = _node
	while item.use_parent_material and not item.top_level and item.get_parent() is CanvasItem:
		item = item.get_parent()
	return item
