@tool
extends RefCounted
## What a hashed shader needs for one palette texture, kept in step with that texture.
##
## It goes to the RenderingServer and not to the Material, so it is never saved into a scene.

signal rebuilt

const Cells := preload("cells.gd")
const LayoutFinder := preload("layout_finder.gd")
const Lookup := preload("lookup.gd")
const SourceHash := preload("source_hash.gd")

## By the texture's instance ID. An entry leaves when its last user does.
static var _shared: Dictionary[int, WeakRef] = {}

var _texture: Texture2D
var _texture_id: int
var _cells: ImageTexture
var _hash: SourceHash
var _finder: LayoutFinder = LayoutFinder.new()
var _problems: PackedStringArray = []


## The art of [param node], if there is one, shows which way the texture runs.
static func of(texture: Texture2D, node: Node = null) -> Lookup:
	var id: int = texture.get_instance_id()
	var is_new: bool = not _shared.has(id)
	var lookup: Lookup = Lookup.new(texture) if is_new else _shared[id].get_ref()
	if node != null and not lookup._finder.is_settled:
		lookup._finder.follow(node)
	if is_new:
		_shared[id] = weakref(lookup)
		lookup._finder.turned.connect(lookup._rebuild)
		lookup._rebuild()
	return lookup


func _init(texture: Texture2D) -> void:
	_texture = texture
	_texture_id = texture.get_instance_id()
	_finder.use(texture)
	texture.changed.connect(_on_texture_changed)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_texture_id)


## If no hash could be built, the material is left to scan the texture itself.
func bind(material: RID) -> void:
	if _hash == null:
		RenderingServer.material_set_param(material, &"palette_texture", _texture.get_rid())
	else:
		_hash.bind(material, _cells)
		_hash.put_in_force(material)


func _on_texture_changed() -> void:
	_finder.use(_texture)
	_rebuild()


func _rebuild() -> void:
	var cells: Image = _finder.cells(true)
	if cells != null:
		var problems: PackedStringArray = Cells.problems(_texture, cells, not _finder.is_known())
		if problems != _problems:
			Cells.warn(_texture, problems)
		_problems = problems
	var is_usable: bool = cells != null and Cells.fits(cells)
	_cells = ImageTexture.create_from_image(cells) if is_usable else null
	_hash = SourceHash.of(Cells.column(cells, 0)) if is_usable else null
	rebuilt.emit()
