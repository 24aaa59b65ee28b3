@tool
extends RefCounted
## What the controls do to the selected rows, and to the ramp at the cursor.

const Cursor := preload("model/cursor.gd")
const Draft := preload("model/draft.gd")
const PaletteEdits := preload("model/palette_edits.gd")
const RampOrder := preload("../internal/color/ramp_order.gd")
const RowEdits := preload("model/row_edits.gd")
const Workbench := preload("workbench.gd")

var _bench: Workbench
var _cursor: Cursor


func _init(bench: Workbench, cursor: Cursor) -> void:
	_bench = bench
	_cursor = cursor


## Outside the named ramps, it selects the colors that look like shades of the cursor's.
func select() -> void:
	var draft: Draft = _bench.draft
	var ramp: PaletteRamp = draft.ramp_at(_cursor.row)
	if ramp != null:
		_cursor.select(draft.rows_of(ramp))
		return
	var rows: Dictionary[int, int] = draft.rows_by_color()
	var loose: Array = rows.keys().filter(
		func(color: int) -> bool: return draft.ramp_at(rows[color]) == null
	)
	for shades: PackedInt32Array in RampOrder.group(loose):
		if draft.sources[_cursor.row] & Draft.RGB in shades:
			_cursor.select(Array(shades).map(func(color: int) -> int: return rows[color]))


func group() -> void:
	var name: String = PaletteEdits.unused("ramp", _bench.subject.palette_set.get_ramp_names())
	if _bench.edit("Group Rows", RowEdits.group.bind(_cursor.rows, name)):
		_cursor.select(_bench.draft.rows_of(_bench.draft.ramps[-1]))


func ungroup() -> void:
	_edit_ramp("Ungroup Rows", RowEdits.ungroup)


func rename(text: String) -> void:
	_edit_ramp("Rename Ramp", RowEdits.rename.bind(text))


func set_cycle(rate: float, direction: PaletteCycle.Direction, smooth: bool) -> void:
	_edit_ramp("Set Cycle", RowEdits.set_cycle.bind(rate, direction, smooth))


func stop_cycle() -> void:
	_edit_ramp("Stop Cycle", RowEdits.stop_cycle)


func move_row(step: int) -> void:
	if _bench.edit("Move Row", RowEdits.move.bind(_cursor.row, _cursor.row + step)):
		_cursor.go(_cursor.row + step, _cursor.palette)


func _edit_ramp(action: String, change: Callable) -> void:
	_bench.edit(
		action, func(draft: Draft) -> String: return change.call(draft, draft.ramp_at(_cursor.row))
	)
