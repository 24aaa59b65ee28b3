@tool
extends RefCounted
## Reads a set's texture when its colors are first wanted, and warns once of what is wrong with it.

const Cells := preload("cells.gd")
const Table := preload("table.gd")

const STRIPPED: String = (
	"The export stripped this texture, so its set has no palettes. In the export preset's "
	+ "Resources tab, set the texture and the set to Keep."
)

## Those of the last reading.
var problems: PackedStringArray = []

var _table: Table
var _is_read: bool = false


## Null while the set has no texture that can be used.
func table_of(palette_set: PaletteSet) -> Table:
	if not _is_read:
		_is_read = true
		_table = _read(palette_set)
	return _table


func forget() -> void:
	_is_read = false


## Takes cells as they are, where reading them might take repeated rows for big swatches.
func adopt(cells: Image) -> void:
	_table = Table.new(cells)
	_is_read = true


func _read(palette_set: PaletteSet) -> Table:
	var texture: Texture2D = palette_set.texture
	var cells: Image = Cells.read(texture) if texture != null else null
	if texture is PlaceholderTexture2D:
		Cells.warn(texture, [STRIPPED])
	if cells == null:
		problems = ["The set has no texture whose pixels can be read. Give it a palette texture."]
		return null
	var is_bare: bool = palette_set.ramps.is_empty() and palette_set.palette_names.is_empty()
	var found: PackedStringArray = Cells.problems(texture, cells, is_bare)
	if found != problems:
		Cells.warn(texture, found)
	problems = found
	return Table.new(cells) if Cells.fits(cells) else null
