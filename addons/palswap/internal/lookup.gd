@tool
extends RefCounted
## What a hashed shader needs for one palette texture, kept in step with that texture.
##
## It goes to the RenderingServer and not to the Material, so it is never saved into a scene.

signal rebuilt

const Cells := preload("cells.gd")
const Lookup := preload("lookup.gd")
const SourceHash := preload("source_hash.gd")

## By the texture's instance ID. An entry leaves when its last user does.
static var _shared: Dictionary[int, WeakRef] = {}

var _texture: Texture2D
var _texture_id: int
var _cells: ImageTexture
var _hash: SourceHash
var _problems: PackedStringArray = []


static func of(texture: Texture2D) -> Lookup:
	var id: int = texture.get_instance_id()
	if _shared.has(id):
		return _shared[id].get_ref()
	var built: Lookup = Lookup.new(texture)
	_shared[id] = weakref(built)
	return built


func _init(texture: Texture2D) -> void:
	_texture = texture
	_texture_id = texture.get_instance_id()
	texture.changed.connect(_rebuild)
	_rebuild()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_shared.erase(_texture_id)


## If no hash could be built, the material is left to scan the texture itself.
func bind(material: RID) -> void:
	if _hash == null:
		RenderingServer.material_set_param(material, &"palette_texture", _texture.get_rid())
	else:
		_hash.bind(material, _cells)


func _rebuild() -> void:
	var cells: Image = Cells.read(_texture)
	if cells != null:
		var problems: PackedStringArray = Cells.problems(_texture, cells, true)
		if problems != _problems:
			Cells.warn(_texture, problems)
		_problems = problems
	var is_usable: bool = cells != null and Cells.fits(cells)
	_cells = ImageTexture.create_from_image(cells) if is_usable else null
	_hash = SourceHash.of(Cells.column(cells, 0)) if is_usable else null
	rebuilt.emit()
