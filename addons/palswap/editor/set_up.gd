@tool
## The one click: from a node with art to a palette texture, a set, and a swap that shows them.
## A level gets a time of day instead.

const Columns := preload("../internal/color/columns.gd")
const Draft := preload("model/draft.gd")
const Guess := preload("rules/guess.gd")
const ImageFile := preload("model/image_file.gd")
const ImportSettings := preload("model/import_settings.gd")
const OpenFiles := preload("open_files.gd")
const PaletteEdits := preload("model/palette_edits.gd")
const RowEdits := preload("model/row_edits.gd")
const Sheet := preload("model/sheet.gd")
const Subject := preload("model/subject.gd")
const Workbench := preload("workbench.gd")

const ACTION: String = "Make Palettes"
const TIP: String = "Collect this node's colors into a palette texture, and add a swapper"
const LEVEL_ACTION: String = "Add Time of Day"
const LEVEL_TIP: String = "Give the whole level a time of day, with no palettes to paint"
const FIRST_PALETTE: String = "variant"


static func is_offered(subject: Subject) -> bool:
	return subject.texture == null and subject.has_art()


static func is_offered_to_level(subject: Subject) -> bool:
	return is_instance_valid(subject.level) and Subject.daylight_of(subject.level) == null


## It is selected, so that its slider is in the inspector.
static func add_daylight(bench: Workbench) -> void:
	var daylight: PaletteDaylight = PaletteDaylight.new()
	daylight.name = "PaletteDaylight"
	bench.history.add_swap(LEVEL_ACTION, bench.subject.level, daylight)
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(daylight)


## Await this. It returns why it was refused, or an empty string. Undo takes the swap away, and
## leaves the files.
static func run(bench: Workbench) -> String:
	var subject: Subject = bench.subject
	if subject.swap is not PaletteSwap3D and not subject.obstacle().is_empty():
		return subject.obstacle()
	var guess: Guess = Guess.new()
	if not await bench.study(guess.read):
		return "" if bench.is_studying else "No palettes were made, as another node was selected."
	var draft: Draft = Draft.new()
	var refusal: String = RowEdits.take_guess(draft, guess)
	if refusal.is_empty() and draft.sources.is_empty():
		refusal = "%s shows no pixels whose colors could be swapped." % subject.node.name
	if not refusal.is_empty():
		return refusal
	var colors: PackedInt32Array = draft.rows_by_color().keys()

	var stem: String = _stem(subject.node, bench.sheets)
	var number: int = 1
	var base: String = stem
	while FileAccess.file_exists(base + ".png") or FileAccess.file_exists(base + ".tres"):
		if _lists_all(base + ".tres", colors):
			break
		number += 1
		base = "%s_%d" % [stem, number]
	if not FileAccess.file_exists(base + ".tres"):
		refusal = _write_files(base, draft)
		if not refusal.is_empty():
			return refusal
	_attach(bench, subject, load(base + ".tres") as PaletteSet)
	return ""


## Beside the art, and named for it. Several sheets are named for the node.
static func _stem(node: Node, sheets: Array[Sheet]) -> String:
	var art: Texture2D = sheets[0].texture
	var scene: String = EditorInterface.get_edited_scene_root().scene_file_path
	var folder: String = (scene if art.is_built_in() else art.resource_path).get_base_dir()
	var name: String = art.resource_path.get_file().get_basename()
	if sheets.size() > 1 or art.is_built_in():
		name = node.name.to_snake_case().validate_filename().lstrip(".")
	return ("res://" if folder.is_empty() else folder).path_join(name + "_palettes")


## Then a second sprite of the same art shares the first one's set.
static func _lists_all(path: String, colors: PackedInt32Array) -> bool:
	var palette_set: PaletteSet = load(path) as PaletteSet if FileAccess.file_exists(path) else null
	if palette_set == null or palette_set.get_palette_count() == 0:
		return false
	var rows: Dictionary[int, int] = palette_set._table.source_hash.rows
	return rows.has_all(colors)


static func _write_files(base: String, draft: Draft) -> String:
	var path: String = base + ".png"
	PaletteEdits.add(draft, FIRST_PALETTE)
	var refusal: String = ImageFile.write(path, draft.to_image().save_png_to_buffer())
	if not refusal.is_empty():
		return refusal
	ImportSettings.write(path, ImportSettings.EXACT)
	OpenFiles.reimport([path])

	var palette_set: PaletteSet = PaletteSet.new()
	palette_set.join_alike = draft.join_alike
	var properties: Dictionary = draft.set_properties()
	for property: String in properties:
		palette_set.set(property, properties[property])
	for color: int in draft.kept:
		palette_set.kept_colors.append("#" + Columns.unpacked(color).to_html(false))
	palette_set.texture = load(path)
	var error: Error = ResourceSaver.save(palette_set, base + ".tres")
	return "" if error == OK else "%s.tres cannot be saved: %s." % [base, error_string(error)]


static func _attach(bench: Workbench, subject: Subject, palette_set: PaletteSet) -> void:
	if subject.swap is PaletteSwap3D:
		bench.history.set_property(ACTION, [subject.swap], &"palette_texture", palette_set.texture)
	elif subject.swap != null:
		bench.history.set_property(ACTION, [subject.swap], &"palette_set", palette_set)
	else:
		var swapper: PaletteSwapper = PaletteSwapper.new()
		swapper.name = "PaletteSwapper"
		swapper.palette_set = palette_set
		swapper.look = palette_set.name_look({PaletteSet.ALL: 0})
		swapper.layers = Subject.paths_to(subject.loose_layers, subject.node)
		bench.history.add_swap(ACTION, subject.node, swapper)
