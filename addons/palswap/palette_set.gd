@tool
class_name PaletteSet
extends Resource
## A palette texture with its ramps, names and cycles. A [PaletteSwapper] shows it on a node.
##
## A [i]look[/i] is a Dictionary from a ramp's name to a choice for it: a palette's name, a
## palette's index, a preset, or any color, as a [Color] or as [code]"#rrggbb"[/code]. A ramp that
## is left out, or given -1, is shown as drawn. [constant ALL] chooses for the whole texture.
## [codeblock]
## var villagers := PaletteSet.new()
## villagers.texture = preload("res://villager_palettes.png")
## villagers.add_ramp("skin", 0, 3, ["fair", "tan", "deep"])
## villagers.add_ramp("hair", 3, 3, ["black", "red"])
## $Villager/PaletteSwapper.palette_set = villagers
## $Villager/PaletteSwapper.look = {"skin": "tan", "hair": Color.SEA_GREEN}
## [/codeblock]

const Cells := preload("internal/set/cells.gd")
const Edges := preload("internal/set/edges.gd")
const Looks := preload("internal/set/looks.gd")
const NodeTextures := preload("internal/set/node_textures.gd")
const Repainting := preload("internal/set/repainting.gd")
const SeparatedArt := preload("internal/set/separated_art.gd")
const SetChecks := preload("internal/set/set_checks.gd")
const Table := preload("internal/set/table.gd")
const TableReader := preload("internal/set/table_reader.gd")

## In a look, the ramp that is the whole texture. Every set has it, and other ramps go over it.
const ALL: String = "all"
## The newest format that this version of the add-on reads.
const FORMAT_VERSION: int = 2
const _NEWEST_RULES: int = 2

# Godot saves only what differs from the declared value. So this is always saved, and a set that is
# given it is being loaded or copied.
## The format that the set is stored in: the oldest that holds all of it.
@export_storage var format_version: int = 0:
	get:
		return maxi(format_version, 2 if join_alike or not edges.is_empty() else color_rules)
	set(value):
		format_version = value
		_is_new = false
		if value > FORMAT_VERSION:
			push_error(
				"palswap: a PaletteSet is in format %d. Update the add-on to read it." % value
			)

## The palette texture. When it changes or is reimported, every node that uses the set follows.
## In a set with no ramps, it may also be in rows, if the colors of the art show that.
@export var texture: Texture2D:
	set(value):
		if texture != null:
			texture.changed.disconnect(_forget_colors)
		texture = value
		if texture != null:
			texture.changed.connect(_forget_colors)
		_forget_colors()

## Names for whole palettes, such as "dusk", from palette 0 on. An empty name skips a palette.
@export var palette_names: PackedStringArray:
	set(value):
		palette_names = value
		emit_changed()

## The runs of rows whose palettes are chosen on their own.
@export var ramps: Array[PaletteRamp] = []:
	set(value):
		ramps = value
		_follow(ramps)

## The ramps whose colors rotate as time passes.
@export var cycles: Array[PaletteCycle] = []:
	set(value):
		cycles = value
		_follow(cycles)

## The rules by which a ramp is shaded from a picked color, and by which looks are dealt. Version 2
## keeps outlines dark, and never deals a whole palette such as night to one ramp. Changing this
## changes the colors of looks that pick one, and may change the crowd that a seed gives.
## [br][br]
## A new set has the newest rules. A saved one that names none has version 1.
@export_enum("Version 1:1", "Version 2:2") var color_rules: int = 1:
	get:
		return _NEWEST_RULES if _is_new else color_rules
	set(value):
		color_rules = clampi(value, 1, _NEWEST_RULES)
		_is_new = false
		emit_changed()

## Makes colors that the eye cannot tell apart one shade, wherever a ramp is shaded from a picked
## color, generated or fitted. Art with such slips then does not flicker.
@export var join_alike: bool = false:
	set(value):
		join_alike = value
		emit_changed()

## The [code]palswap.toml[/code] that [code]palswap build[/code] made the set from, as a path from
## the set's folder. The Palettes panel does not edit such a set. Clear this to take it over.
@export var built_from: String = "":
	set(value):
		built_from = value
		emit_changed()

## The colors of the art that are meant to have no row, each as [code]"#rrggbb"[/code].
@export_storage var kept_colors: PackedStringArray:
	set(value):
		kept_colors = value
		emit_changed()

## In a set for smooth art, which rows are mixes of which others. [code]palswap build[/code] writes
## this, and those rows then follow every look and effect.
@export_storage var edges: PackedInt32Array:
	set(value):
		edges = value
		emit_changed()

## Where parts share colors, what each row is in the art as drawn, as [code]"#rrggbb"[/code].
@export_storage var true_colors: PackedStringArray

## In such a set, the path of each sprite and then that of its separated art, from the set's folder.
@export_storage var separated_art: PackedStringArray

## Null while there is no texture that can be used.
var _table: Table:
	get:
		return _reader.table_of(self)
var _reader: TableReader = TableReader.new()
var _whole: PaletteRamp = PaletteRamp.new()
## Goes up with each change, so that what was worked out from the set is known to be old.
var _revision: int = 0
var _is_new: bool = true
var _told: PackedStringArray = []


func _init() -> void:
	changed.connect(_count_change)
	_reader.finder.turned.connect(emit_changed)
	_whole.name = ALL
	_whole.row_count = Cells.MAX_SOURCE_COLORS


## Names a run of rows, and optionally its palettes. Returns null if the name is taken.
func add_ramp(
	name: String, first_row: int, row_count: int, names: PackedStringArray = []
) -> PaletteRamp:
	var refusal: String = SetChecks.refusal_of_ramp(self, name, first_row, row_count)
	if not refusal.is_empty():
		push_error("palswap: " + refusal)
		return null
	var ramp: PaletteRamp = PaletteRamp.new()
	ramp.name = name
	ramp.first_row = first_row
	ramp.row_count = row_count
	ramp.palette_names = names
	# A new array, as a duplicate of this set shares the old one.
	var more: Array[PaletteRamp] = ramps.duplicate()
	more.append(ramp)
	ramps = more
	return ramp


## Makes a ramp's colors rotate, at [param rate] rows a second.
func add_cycle(
	ramp: String,
	rate: float,
	direction: PaletteCycle.Direction = PaletteCycle.Direction.FORWARD,
	smooth: bool = false
) -> PaletteCycle:
	var cycle: PaletteCycle = PaletteCycle.new()
	cycle.ramp = ramp
	cycle.rate = rate
	cycle.direction = direction
	cycle.smooth = smooth
	var more: Array[PaletteCycle] = cycles.duplicate()
	more.append(cycle)
	cycles = more
	return cycle


## The names of [member ramps], in order.
func get_ramp_names() -> PackedStringArray:
	var names: PackedStringArray = []
	for ramp: PaletteRamp in _all_ramps().slice(1):
		names.append(ramp.name)
	return names


## The number of palettes in the texture.
func get_palette_count() -> int:
	return _table.palette_count() if _table != null else 0


## What to offer in a menu for a ramp: its named palettes, or if it names none, each palette that
## paints it, by name where the set has one and otherwise by index. From version 2 of
## [member color_rules] on, that leaves out the palettes that the whole set names.
func get_choices(ramp_name: String = ALL) -> Array:
	var problems: PackedStringArray = []
	var ramp: PaletteRamp = Looks.find_ramp(self, ramp_name, problems)
	Looks.report(problems, resource_path)
	var choices: Array = []
	if ramp != null and _table != null:
		for index: int in Looks.palettes_of(self, ramp, false):
			if color_rules == 1 or not Looks.is_borrowed(self, ramp, index):
				choices.append(Looks.name_of(self, ramp, index))
	return choices


## A cell of the texture. Palette -1 is the source colors.
func get_color(row: int, palette: int) -> Color:
	return _table.palette(palette)[row] if _has_cell(row, palette) else Color.TRANSPARENT


## Repaints a cell, on every node that uses the set. The image file is not touched:
## [member texture] becomes a copy, which is saved with the set.
func set_color(row: int, palette: int, color: Color) -> void:
	if _has_cell(row, palette):
		var cells: Image = Repainting.with_pixel(_table.cells, Vector2i(palette + 1, row), color)
		texture = ImageTexture.create_from_image(cells)
		_reader.adopt(cells)


## The color that a look gives each row.
func get_colors(look: Dictionary, palette_alpha: bool = false) -> PackedColorArray:
	if _table == null:
		return []
	var problems: PackedStringArray = []
	var colors: PackedColorArray = Looks.colors(self, look, palette_alpha, problems)
	Looks.report(problems, resource_path)
	return Edges.moved(self, colors)


## A look in the form to save it in: names in place of indices, so that it survives palettes being
## added or reordered, and colors as text, so that it survives JSON.
func name_look(look: Dictionary) -> Dictionary:
	var named: Dictionary = look.duplicate()
	for ramp: PaletteRamp in _all_ramps():
		var choice: Variant = look.get(ramp.name)
		if choice is Color:
			var color: Color = choice
			named[ramp.name] = "#" + color.clamp().to_html(false)
		elif choice is int or choice is float:
			var index: int = choice
			named[ramp.name] = Looks.name_of(self, ramp, index)
	return named


## A copy of some art in a look. Of a [CanvasTexture] it is one too, with the same normal map. This
## visits every pixel in a script, so do it once and keep the result.
func bake(art: Texture2D, look: Dictionary, palette_alpha: bool = false) -> Texture2D:
	if art is CanvasTexture:
		var copy: CanvasTexture = art.duplicate()
		copy.diffuse_texture = bake(copy.diffuse_texture, look, palette_alpha)
		return copy if copy.diffuse_texture != null else null
	var image: Image = Cells.rgba(art) if art != null else null
	if image != null and _may_be_in_rows():
		_reader.finder.look_at([NodeTextures.part_of(art)])
	if image == null or _table == null:
		push_error("palswap: baking needs art whose pixels can be read, and a set with a texture.")
		return null
	var colors: PackedColorArray = get_colors(look, palette_alpha)
	return ImageTexture.create_from_image(Repainting.swapped(image, _table, colors))


## What is wrong with the set, each with its remedy.
func get_problems() -> PackedStringArray:
	var height: int = _table.sources.size() if _table != null else Cells.MAX_SOURCE_COLORS
	return _reader.problems + SetChecks.problems(self, height)


## The whole texture, and then the ramps. The inspector leaves a new entry null until it is filled.
func _all_ramps() -> Array[PaletteRamp]:
	var all: Array[PaletteRamp] = [_whole]
	for ramp: PaletteRamp in ramps:
		if ramp != null:
			all.append(ramp)
	return all


## Whatever gave a set ramps, edges or a project file has laid its texture out in columns.
func _may_be_in_rows() -> bool:
	return ramps.is_empty() and edges.is_empty() and built_from.is_empty()


## Lets a node's art show which way the texture runs, and says once if that is not separated.
func _show_on(node: Node) -> void:
	if not separated_art.is_empty() and not Engine.is_editor_hint():
		for warning: String in SeparatedArt.warnings(self, node):
			if warning not in _told:
				_told.append(warning)
				push_warning("palswap: " + warning)
	if _may_be_in_rows() and not _reader.finder.is_settled:
		_reader.finder.follow(node)


func _has_cell(row: int, palette: int) -> bool:
	var size: Vector2i = _table.cells.get_size() if _table != null else Vector2i.ZERO
	if Rect2i(Vector2i.ZERO, size).has_point(Vector2i(palette + 1, row)):
		return true
	push_error("palswap: the set has no row %d in palette %d." % [row, palette])
	return false


func _count_change() -> void:
	_revision += 1
	_reader.review(self)


func _forget_colors() -> void:
	_reader.forget(texture)
	emit_changed()


func _follow(parts: Array) -> void:
	for part: Resource in parts:
		if part != null and not part.changed.is_connected(emit_changed):
			part.changed.connect(emit_changed)
	emit_changed()
