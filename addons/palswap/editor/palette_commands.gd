@tool
extends RefCounted
## What the controls do to the palette at the cursor.

## A copy can be learned only in part. Calling [param accept] learns it anyway.
signal copy_differs(question: String, accept: Callable)

const ColorList := preload("rules/color_list.gd")
const Cursor := preload("model/cursor.gd")
const Draft := preload("model/draft.gd")
const ImageFile := preload("model/image_file.gd")
const LookKeeper := preload("model/look_keeper.gd")
const PaletteEdits := preload("model/palette_edits.gd")
const Recipes := preload("model/recipes.gd")
const Recoloring := preload("model/recoloring.gd")
const Sheet := preload("model/sheet.gd")
const Subject := preload("model/subject.gd")
const Workbench := preload("workbench.gd")

const MISMATCHES_SHOWN: int = 8
## Each random palette is far from those before it in a series of this many.
const SERIES: int = 12

var _bench: Workbench
var _cursor: Cursor
var _seed: int = randi()
var _randoms_made: int = 0


func _init(bench: Workbench, cursor: Cursor) -> void:
	_bench = bench
	_cursor = cursor


## Several rows take shades of the color.
func paint(color: Color) -> void:
	var action: String = "Paint Row %d of Palette %d" % [_cursor.row, _cursor.palette]
	_bench.edit(action, PaletteEdits.paint.bind(_cursor.rows, _cursor.palette, color), true)


func clear() -> void:
	var change: Callable = PaletteEdits.paint.bind(_cursor.rows, _cursor.palette, Color.TRANSPARENT)
	_bench.edit("Clear Cells", change)


func add() -> void:
	_append("Add Palette", "palette", {})


func add_preset(preset: String) -> void:
	_add_made("Add %s Palette" % preset.capitalize(), Recipes.add_preset.bind(preset))


func add_random() -> void:
	_add_made("Add Random Palette", Recipes.add_random.bindv(_next_random()))


func add_random_to_ramp() -> void:
	var palette: int = Recipes.free_palette(_bench.draft, _bench.draft.ramp_at(_cursor.row))
	var change: Callable = Recipes.add_random_to_ramp.bindv([_cursor.row] + _next_random())
	if _bench.edit("Add Random Palette", change):
		_go_to(palette)


## Takes a file's colors in the order of the rows, or with [param fits] the nearest to the art's.
func import(path: String, fits: bool) -> void:
	var list: ColorList = ColorList.new(path)
	var name: String = path.get_file().get_basename()
	if not list.refusal.is_empty():
		_bench.refused.emit(list.refusal)
	elif fits:
		await _fit(name, list.colors)
	else:
		_add_made("Import Palette", Recipes.add_listed.bind(name, list.colors, _cursor.rows))


func duplicate() -> void:
	if _bench.edit("Duplicate Palette", PaletteEdits.duplicate_palette.bind(_cursor.palette)):
		_go_to(_cursor.palette + 1)


func move(step: int) -> void:
	var to: int = maxi(_cursor.palette + step, 0)
	if _bench.edit("Move Palette", PaletteEdits.move.bind(_cursor.palette, to)):
		_go_to(to)


func remove() -> void:
	_bench.edit("Delete Palette", PaletteEdits.remove.bind(_cursor.palette))


func rename(text: String, is_for_ramp: bool) -> void:
	var change: Callable = func(draft: Draft) -> String:
		var ramp: PaletteRamp = draft.ramp_at(_cursor.row) if is_for_ramp else null
		return PaletteEdits.rename(draft, _cursor.palette, text, ramp)
	_bench.edit("Rename Palette", change)


## Shows the palette on the node: all of it, or the ramp at the cursor.
func use(is_for_ramp: bool) -> void:
	var swap: Object = _bench.subject.swap
	var property: StringName = &"palette_index"
	var value: Variant = _cursor.palette
	if (
		swap is Node
		and not Subject.is_editable(swap as Node, EditorInterface.get_edited_scene_root())
	):
		_bench.refused.emit("The swap is inside another scene. Turn on Editable Children first.")
		return
	if swap is PaletteSwapper:
		var ramp: PaletteRamp = _bench.draft.ramp_at(_cursor.row) if is_for_ramp else null
		var look: Dictionary = (swap as PaletteSwapper).look.duplicate() if ramp != null else {}
		look[ramp.name if ramp != null else PaletteSet.ALL] = LookKeeper.choice_of(
			_bench.draft, _cursor.palette, ramp
		)
		property = &"look"
		value = look
	elif swap is ShaderMaterial and swap is not PaletteSwapMaterial:
		property = &"shader_parameter/palette_index"
	_bench.history.set_property("Use Palette", [swap], property, value)
	_bench.refresh()


## Learns a palette from a recolored copy of whichever sheet it is most like.
func learn(path: String) -> void:
	var texture: Texture2D = _bench.subject.texture
	var results: Array[Recoloring] = []
	await _bench.jobs.run(_compare.bind(path, _bench.sheets.duplicate(), results))
	if texture != _bench.subject.texture or _bench.draft == null:
		_bench.refused.emit("Nothing was learned, as another node has been selected.")
	elif results.is_empty():
		_bench.refused.emit("%s cannot be read as an image." % path.get_file())
	elif not results[0].refusal.is_empty():
		_bench.refused.emit(results[0].refusal)
	else:
		var name: String = path.get_file().get_basename()
		for sheet: Sheet in _bench.sheets:
			name = name.trim_prefix(sheet.title().get_basename() + "_")
		_confirm(results[0], _append.bind("Learn Palette", name, results[0].pairs))


func _fit(name: String, master: PackedColorArray) -> void:
	var pairs: Dictionary[int, int] = {}
	if await _bench.study(Recipes.fit.bind(_bench.draft, master, pairs)) and _bench.draft != null:
		_append("Fit to Palette", name, pairs)
	else:
		_bench.refused.emit("Nothing was fitted, as the panel has gone on to something else.")


func _confirm(best: Recoloring, accept: Callable) -> void:
	if best.wrong_pixels == 0:
		accept.call()
		return
	var lines: PackedStringArray = best.mismatches.slice(0, MISMATCHES_SHOWN)
	var question: String = "No palette gives this copy. The nearest leaves %d px different:\n\n%s"
	copy_differs.emit(question % [best.wrong_pixels, "\n".join(lines)], accept)


func _append(action: String, name: String, pairs: Dictionary[int, int]) -> void:
	_add_made(action, PaletteEdits.add.bind(name, pairs))


func _add_made(action: String, change: Callable) -> void:
	if _bench.edit(action, change):
		_go_to(_bench.draft.palettes.size() - 1)


## A seed, and a number in its series.
func _next_random() -> Array:
	_randoms_made += 1
	@warning_ignore("integer_division")
	return [_seed + (_randoms_made - 1) / SERIES, (_randoms_made - 1) % SERIES]


func _go_to(palette: int) -> void:
	_cursor.go(_cursor.row, palette, Cursor.Mode.KEEP)


## Fills [param results], best first.
static func _compare(path: String, sheets: Array[Sheet], results: Array[Recoloring]) -> void:
	var copy: Image = ImageFile.new(path).image
	for sheet: Sheet in sheets:
		if copy != null and sheet.image != null:
			results.append(Recoloring.new(sheet.image, sheet.masked(copy)))
	results.sort_custom(
		func(a: Recoloring, b: Recoloring) -> bool:
			return [a.refusal, a.wrong_pixels] < [b.refusal, b.wrong_pixels]
	)
