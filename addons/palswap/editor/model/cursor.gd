@tool
extends RefCounted
## The cell that the keyboard is at, and the rows that are selected.

signal moved

enum Mode { REPLACE, EXTEND, TOGGLE, KEEP }

## The column of source colors, in the place of a palette's index.
const SOURCES: int = -1

var row: int = 0
var palette: int = 0
## In order. It is empty only while there is nothing to select.
var rows: PackedInt32Array = []

var _anchor: int = 0
var _row_count: int = 0
var _palette_count: int = 0


func go(to_row: int, to_palette: int, mode: Mode = Mode.REPLACE) -> void:
	row = clampi(to_row, 0, maxi(_row_count - 1, 0))
	palette = clampi(to_palette, SOURCES, _palette_count - 1)
	match mode:
		Mode.REPLACE:
			rows = [row]
			_anchor = row
		Mode.EXTEND:
			rows = range(mini(_anchor, row), maxi(_anchor, row) + 1)
		Mode.TOGGLE:
			_anchor = row
			if row not in rows:
				rows.insert(rows.bsearch(row), row)
			elif rows.size() > 1:
				rows.remove_at(rows.find(row))
	moved.emit()


func select(chosen: PackedInt32Array) -> void:
	rows = chosen.duplicate()
	rows.sort()
	_anchor = rows[0]
	go(row if row in rows else rows[0], palette, Mode.KEEP)


## Stays inside a texture that has changed its size.
func fit(row_count: int, palette_count: int) -> void:
	if row_count != _row_count or palette_count != _palette_count:
		var mode: Mode = Mode.KEEP if row_count >= _row_count and rows.size() > 0 else Mode.REPLACE
		_row_count = row_count
		_palette_count = palette_count
		go(row, palette, mode)
