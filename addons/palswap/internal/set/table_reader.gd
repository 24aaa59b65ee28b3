@tool
extends RefCounted
## Reads a set's texture when its colors are first wanted, and warns once of what is wrong with it.

const Cells := preload("cells.gd")
const Layout := preload("layout.gd")
const LayoutFinder := preload("layout_finder.gd")
const Table := preload("table.gd")

const STRIPPED: String = (
	"The export stripped this texture, so its set has no palettes. In the export preset's "
	+ "Resources tab, set the texture and the set to Keep."
)
const DEALT_TOO_SOON: String = (
	"The art shows that this texture is in rows, but a PaletteDealer has already read it as "
	+ "columns. Press Turn into Columns in the Palettes panel."
)

## Those of the last reading.
var problems: PackedStringArray = []
var finder: LayoutFinder = LayoutFinder.new()
var has_dealer: bool = false

var _table: Table
var _is_read: bool = false
var _read_as: Layout.Kind


## Null while the set has no texture that can be used.
func table_of(palette_set: PaletteSet) -> Table:
	if not _is_read:
		_is_read = true
		_table = _read(palette_set)
		_read_as = _layout_of(palette_set)
	return _table


func forget(texture: Texture2D) -> void:
	_is_read = false
	finder.use(texture)


## Call this when a set changes, as that may change which way its texture is read.
func review(palette_set: PaletteSet) -> void:
	if _is_read and _read_as != _layout_of(palette_set):
		_is_read = false
		if has_dealer and _read_as == Layout.Kind.COLUMNS:
			Cells.warn(palette_set.texture, [DEALT_TOO_SOON])


## Takes cells as they are, where reading them might take repeated rows for big swatches.
func adopt(cells: Image) -> void:
	_table = Table.new(cells)
	_is_read = true
	_read_as = Layout.Kind.COLUMNS
	finder.layout = _read_as
	finder.is_settled = true


func _layout_of(palette_set: PaletteSet) -> Layout.Kind:
	return finder.layout if palette_set._may_be_in_rows() else Layout.Kind.COLUMNS


func _read(palette_set: PaletteSet) -> Table:
	var texture: Texture2D = palette_set.texture
	var cells: Image = finder.cells(palette_set._may_be_in_rows())
	if texture is PlaceholderTexture2D:
		Cells.warn(texture, [STRIPPED])
	if cells == null:
		problems = ["The set has no texture whose pixels can be read. Give it a palette texture."]
		return null
	var is_bare: bool = palette_set._may_be_in_rows() and palette_set.palette_names.is_empty()
	var found: PackedStringArray = Cells.problems(texture, cells, is_bare and not finder.is_known())
	if found != problems:
		Cells.warn(texture, found)
	problems = found
	return Table.new(cells) if Cells.fits(cells) else null
