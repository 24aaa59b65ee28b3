@tool
extends RefCounted
## How much light falls on each pixel of a viewport: a gray sheet, drawn under the same lights,
## shadows and CanvasModulate as a canvas. It is made in the RenderingServer, so no scene holds it.

const LightMap := preload("light_map.gd")

## PALSWAP_SHEET_GRAY in stepped_light.gdshaderinc.
const GRAY: Color = Color(0.4, 0.4, 0.4)
## Godot gives an item at most 15 lights, so the sheet is cut in pieces, this many each way.
const PIECES: int = 4
## The inspector offers only 20 visibility layers, so no node is on this one.
const SHEET_LAYER: int = 1 << 31

## By viewport, canvas and light mask. An entry leaves when its last user does.
static var _shared: Dictionary[Array, WeakRef] = {}

var texture: RID

var _key: Array
var _host: Viewport
var _layer: CanvasLayer
var _lit_canvas: RID
var _modulates: Array[CanvasModulate] = []
var _viewport: RID = RenderingServer.viewport_create()
var _canvas: RID = RenderingServer.canvas_create()
var _sheet: RID = RenderingServer.canvas_item_create()
var _pieces: Array[RID] = []


## Nodes with equal keys share a map.
static func key_of(node: CanvasItem) -> Array:
	return [node.get_viewport().get_viewport_rid(), node.get_canvas(), node.light_mask]


static func of(node: CanvasItem) -> LightMap:
	var key: Array = key_of(node)
	if _shared.has(key):
		return _shared[key].get_ref()
	var built: LightMap = LightMap.new(node)
	_shared[key] = weakref(built)
	return built


func _init(node: CanvasItem) -> void:
	_key = key_of(node)
	_host = node.get_viewport()
	_layer = node.get_canvas_layer_node()
	_lit_canvas = node.get_canvas()
	_make_sheet(node.light_mask)
	# A light shines on every canvas of a viewport. Of the lit canvas, only the lights get in.
	RenderingServer.viewport_attach_canvas(_viewport, _lit_canvas)
	RenderingServer.viewport_attach_canvas(_viewport, _canvas)
	RenderingServer.viewport_set_canvas_cull_mask(_viewport, SHEET_LAYER)
	RenderingServer.viewport_set_disable_3d(_viewport, true)
	# An opaque viewport is not RGBA8 on every renderer.
	RenderingServer.viewport_set_transparent_background(_viewport, true)
	RenderingServer.viewport_set_parent_viewport(_viewport, _host.get_viewport_rid())
	RenderingServer.viewport_set_update_mode(
		_viewport, RenderingServer.VIEWPORT_UPDATE_WHEN_PARENT_VISIBLE
	)
	RenderingServer.viewport_set_active(_viewport, true)
	texture = RenderingServer.viewport_get_texture(_viewport)

	_modulates.assign(_host.find_children("*", "CanvasModulate", true, false))
	node.get_tree().node_added.connect(_note)
	RenderingServer.frame_pre_draw.connect(_follow)
	_follow()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_key)
		for rid: RID in _pieces + [_sheet, _viewport, _canvas]:
			RenderingServer.free_rid(rid)


func _make_sheet(light_mask: int) -> void:
	RenderingServer.canvas_item_set_parent(_sheet, _canvas)
	RenderingServer.canvas_item_set_visibility_layer(_sheet, SHEET_LAYER)
	for y: int in PIECES:
		for x: int in PIECES:
			var piece: RID = RenderingServer.canvas_item_create()
			RenderingServer.canvas_item_set_parent(piece, _sheet)
			RenderingServer.canvas_item_set_visibility_layer(piece, SHEET_LAYER)
			RenderingServer.canvas_item_set_light_mask(piece, light_mask)
			RenderingServer.canvas_item_add_rect(piece, Rect2(x, y, 1, 1), GRAY)
			_pieces.append(piece)


func _note(node: Node) -> void:
	if node is CanvasModulate and not _modulates.has(node):
		_modulates.append(node)


func _follow() -> void:
	if not is_instance_valid(_host) or not _host.is_inside_tree():
		return
	var is_layer: bool = is_instance_valid(_layer)
	var view: Transform2D = (
		_host.global_canvas_transform
		* (_layer.get_final_transform() if is_layer else _host.canvas_transform)
	)
	var size: Vector2i = Vector2i(_host.get_visible_rect().size.ceil()).maxi(2)
	var cover: Transform2D = Transform2D.IDENTITY.scaled(Vector2(size) / PIECES)
	RenderingServer.viewport_set_size(_viewport, size.x, size.y)
	RenderingServer.viewport_set_canvas_transform(_viewport, _lit_canvas, view)
	RenderingServer.viewport_set_canvas_transform(_viewport, _canvas, view)
	var layer: int = _layer.layer if is_layer else 0
	RenderingServer.viewport_set_canvas_stacking(_viewport, _lit_canvas, layer, 0)
	RenderingServer.viewport_set_canvas_stacking(_viewport, _canvas, layer, 1)
	RenderingServer.canvas_item_set_transform(_sheet, view.affine_inverse() * cover)
	RenderingServer.canvas_set_modulate(_canvas, _ambient())


## The server does not tell a canvas's modulate, so this asks the nodes that set it.
func _ambient() -> Color:
	var color: Color = Color.WHITE
	for place: int in range(_modulates.size() - 1, -1, -1):
		if not is_instance_valid(_modulates[place]):
			_modulates.remove_at(place)
		elif _modulates[place].is_visible_in_tree():
			if _modulates[place].get_canvas() == _lit_canvas:
				color = Color(_modulates[place].color, 1.0)
	return color
