@tool
extends "driver.gd"
## Shows an appearance on a CanvasItem.
##
## In a game the node holds a material of its own, where its scripts can reach it. In the editor
## only the RenderingServer does, so that a scene is saved as its author left it. Either way, nodes
## whose materials would draw alike are drawn with one and the same, so that Godot can batch them.

const Driver2D := preload("driver_2d.gd")
const GradedShaders := preload("graded_shaders.gd")
const Mirror := preload("mirror.gd")
const Obstacles := preload("obstacles.gd")
const Shaders := preload("canvas_shaders.gd")
const SharedCoat := preload("shared_coat.gd")
const TouchWatch := preload("touch_watch.gd")

var _node: CanvasItem
var _original: Material
## False for a shader of the user's own, and once a script has changed the node's material.
var _is_plain: bool
## What the node is drawn with.
var _drawn: Coat


## Gives a node a material of its own, in the place of any that it has.
static func begin(node: CanvasItem, sharp_bilinear: bool, stepped_light: bool) -> Driver2D:
	var driver: Driver2D = Driver2D.new(node)
	driver._make_coat(sharp_bilinear, stepped_light)
	return driver


## Carries on where a troupe leaves off, with the node's coat and as that user of its swatch.
static func take_over(node: CanvasItem, coat: Coat, swatch: Swatch) -> Driver2D:
	var driver: Driver2D = Driver2D.new(node)
	driver._coat = coat
	driver._swatch = swatch
	if driver._is_untouched():
		TouchWatch.add(driver._is_untouched)
	return driver


## Puts [param original] in the place of [param given], unless a script has replaced that since.
static func give_back(node: CanvasItem, given: Material, original: Material) -> void:
	# Assigning what a node already holds makes it draw with that again.
	node.material = original if node.material == given else node.material


func _init(node: CanvasItem) -> void:
	_node = node


func is_in_charge() -> bool:
	if Engine.is_editor_hint():
		return _node.material == _original and Obstacles.of(_node).is_empty()
	return _node.material == _coat.material and not _node.use_parent_material


func release() -> void:
	if is_instance_valid(_node):
		give_back(_node, _coat.material, _original)


func show(
	node: Node, appearance: Appearance, time: float, cycle_offsets: PackedFloat64Array
) -> void:
	super(node, appearance, time, cycle_offsets)
	_draw_with(_shared_coat() if _is_plain and not appearance.is_moving() else _coat)
	var original: ShaderMaterial = _original as ShaderMaterial
	if Engine.is_editor_hint() and not _is_plain:
		_coat.use_shader(original.shader)
		Mirror.copy(original, _coat.material, Mirror.uniforms(original.shader, false))


func _make_coat(sharp_bilinear: bool, stepped_light: bool) -> void:
	_original = _node.material
	var original: ShaderMaterial = _original as ShaderMaterial
	_is_plain = original == null or Obstacles.is_plain(original.shader)
	if _is_plain:
		var is_sharp: bool = sharp_bilinear or (original and Shaders.is_sharp(original.shader))
		_coat = Coat.new(ShaderMaterial.new(), Shaders.built_in(is_sharp, stepped_light))
	else:
		var copy: ShaderMaterial = original.duplicate()
		for parameter: StringName in Coat.PARAMETERS:
			copy.set_shader_parameter(parameter, null)
		_coat = Coat.new(copy, GradedShaders.ungraded(original.shader))
		lacks = Shaders.lacks(original.shader, sharp_bilinear, stepped_light)
	if not Engine.is_editor_hint():
		_node.material = _coat.material
		if _is_plain:
			TouchWatch.add(_is_untouched)


func _shared_coat() -> Coat:
	_coat.rest()
	return SharedCoat.like(_coat, _swatch, _node)


func _draw_with(coat: Coat) -> void:
	RenderingServer.canvas_item_set_material(_node.get_canvas_item(), coat.material.get_rid())
	_drawn = coat


## Once a script has changed the node's material, the node is drawn with that.
func _is_untouched() -> bool:
	_is_plain = not _coat.differs_from(_coat.material)
	if not _is_plain and is_instance_valid(_node) and is_in_charge():
		_coat.wear(_swatch, _node)
		_draw_with(_coat)
	return _is_plain
