@tool
extends RefCounted
## Answers "why doesn't it swap?" for one subject.

const Cells := preload("../../internal/set/cells.gd")
const Columns := preload("../../internal/color/columns.gd")
const Draft := preload("draft.gd")
const Finding := preload("finding.gd")
const ImageFile := preload("image_file.gd")
const ImportSettings := preload("import_settings.gd")
const Layout := preload("../../internal/set/layout.gd")
const Looks := preload("../../internal/set/looks.gd")
const Obstacles := preload("../../internal/swap/obstacles.gd")
const RowEdits := preload("row_edits.gd")
const SeparatedArt := preload("../../internal/set/separated_art.gd")
const Sheet := preload("sheet.gd")
const Subject := preload("subject.gd")

const NAMES_SHOWN: int = 4

var findings: Array[Finding] = []

var _subject: Subject


## [param image] is the palette texture as it is being edited, or null.
func _init(subject: Subject, sheets: Array[Sheet], image: Image, layout: Layout.Kind) -> void:
	_subject = subject
	if subject.node != null:
		_check_nodes()
	for sheet: Sheet in sheets:
		if sheet.image == null:
			_add(Finding.Kind.UNFIXABLE, "The pixels of %s cannot be read." % sheet.title())
		else:
			_check_file(sheet.path, sheet.file, sheet.has_faint_pixels)
	if image != null:
		var path: String = subject.texture.resource_path
		_check_file(path, ImageFile.new(path), false)
		_check_colors(sheets, image, layout)
	_check_settings(image)


static func _listed(names: Array) -> String:
	var distinct: Dictionary[String, bool] = {}
	for name: String in names:
		distinct[name] = true
	var shown: PackedStringArray = distinct.keys().slice(0, NAMES_SHOWN)
	var rest: int = distinct.size() - shown.size()
	return ", ".join(shown) + (" and %d more" % rest if rest > 0 else "")


static func _names_of(layers: Array[CanvasItem]) -> String:
	return _listed(layers.map(func(layer: Node) -> String: return layer.name))


static func _is_editable(node: Node) -> bool:
	return node.owner == null or Subject.is_editable(node, node.get_tree().edited_scene_root)


## The instances of one scene, or the sheets of one file, have equal findings. Each is listed once.
func _add(kind: Finding.Kind, text: String, path: String = "") -> Finding:
	for finding: Finding in findings:
		if finding.text == text and finding.path == path:
			return finding
	findings.append(Finding.new(kind, text, path))
	return findings[-1]


func _check_nodes() -> void:
	var node: Node = _subject.node
	var needs_swapper: bool = _subject.swap == null or _subject.swap is PaletteSwapper
	if node is CanvasItem and needs_swapper and not _subject.obstacle().is_empty():
		_add(Finding.Kind.UNFIXABLE, _subject.obstacle())
	if Obstacles.is_white_box(node):
		_add(Finding.Kind.UNFIXABLE, Obstacles.WHITE_BOX)

	var missing: Dictionary[Texture2D, String] = {}
	for layer: Node in _subject.layers:
		missing.merge(SeparatedArt.missing(_subject.palette_set, layer))
	for art: Texture2D in missing:
		var text: String = "%s is not separated, so parts that share a color swap together."
		_add(Finding.Kind.UNSEPARATED, text % art.resource_path.get_file(), missing[art]).texture = art

	var swap: Object = _subject.nearest_swap()
	var left: Array[CanvasItem] = _subject.left_as_drawn()
	if swap is PaletteSwapper and not left.is_empty():
		_check_layers(left, swap as PaletteSwapper)
	elif swap is ShaderMaterial:
		_check_links(left)


func _check_layers(left: Array[CanvasItem], swapper: PaletteSwapper) -> void:
	var text: String = "Left as drawn, and not among the swapper's Layers: %s." % _names_of(left)
	if _is_editable(swapper):
		var finding: Finding = _add(Finding.Kind.LOOSE_LAYERS, text)
		finding.layers = left
		finding.swapper = swapper
	else:
		var advice: String = " The swapper is inside another scene. Turn on Editable Children."
		_add(Finding.Kind.UNFIXABLE, text + advice)


func _check_links(left: Array[CanvasItem]) -> void:
	var fixable: Array[CanvasItem] = []
	for layer: CanvasItem in left:
		for link: CanvasItem in Subject.links_to_material(layer):
			if not _is_editable(link):
				var file: String = link.owner.scene_file_path.get_file()
				var advice: String = "%s is left as drawn. Open %s, and turn on its Use Parent Material."
				_add(Finding.Kind.UNFIXABLE, advice % [link.name, file])
			elif link not in fixable:
				fixable.append(link)
	if not fixable.is_empty():
		var text: String = "Left as drawn, as Use Parent Material is off: %s." % _names_of(fixable)
		_add(Finding.Kind.UNLINKED_LAYERS, text).layers = fixable


func _check_file(path: String, file: ImageFile, has_faint_pixels: bool) -> void:
	if file.image == null:
		return
	var name: String = path.get_file()
	var harm: String = ImportSettings.harm(path, file.image, has_faint_pixels)
	if not harm.is_empty():
		_add(
			Finding.Kind.IMPORT, "%s is imported %s, which changes its colors." % [name, harm], path
		)
	if file.has_harmful_gamma:
		_add(
			Finding.Kind.GAMMA,
			"%s has a gamma chunk, by which Godot changes its colors." % name,
			path
		)
	if file.is_grayscale and _is_hdr():
		var text: String = "%s is grayscale, which Godot draws wrongly under HDR 2D." % name
		_add(
			Finding.Kind.GRAYSCALE if ImageFile.is_png(path) else Finding.Kind.UNFIXABLE, text, path
		)


func _is_hdr() -> bool:
	var node: Node = _subject.node
	var viewport: Viewport = node.get_viewport() if node != null else null
	var is_in_hdr: bool = viewport != null and viewport.use_hdr_2d
	return is_in_hdr or ProjectSettings.get_setting("rendering/viewport/hdr_2d")


func _check_colors(sheets: Array[Sheet], image: Image, layout: Layout.Kind) -> void:
	var sheet_of: Dictionary[int, Sheet] = {}
	for sheet: Sheet in [] if _subject.is_encoded else sheets:
		for color: int in sheet.colors:
			sheet_of.get_or_add(color, sheet)
	if layout != Layout.Kind.COLUMNS:
		var edge: String = "top" if layout == Layout.Kind.ROWS else "bottom"
		var text: String = (
			"The palette texture is in rows: the art's colors are in its %s row. A material, a "
			+ "dealer and a set with ramps need columns."
		)
		_add(Finding.Kind.IN_ROWS, text % edge)
		return
	if Cells.shrunk(image) != image:
		var text: String = (
			"The palette texture is enlarged, which a shader on a bare ShaderMaterial cannot read. "
			+ "Editing it here also shrinks it to one pixel a color."
		)
		_add(Finding.Kind.ENLARGED, text)
	_check_listed(sheet_of, Draft.of(image, _subject.palette_set))


func _check_listed(sheet_of: Dictionary[int, Sheet], draft: Draft) -> void:
	var listed: Dictionary[int, bool] = {}
	for source: int in draft.with_edges(draft.sources):
		if source & Draft.OPAQUE != 0:
			listed[source & Draft.RGB] = true
	var unlisted: PackedInt32Array = []
	var names: PackedStringArray = []
	for color: int in sheet_of:
		if not listed.has(color) and color not in draft.kept:
			unlisted.append(color)
			names.append("#" + Columns.unpacked(color).to_html(false))
	if unlisted.is_empty():
		return
	var sheet: Sheet = sheet_of[unlisted[0]]
	var text: String = (
		"Not in the palette texture, and striped in the art: %s. The first is at %s in %s."
		% [_listed(names), sheet.colors[unlisted[0]], sheet.title()]
	)
	var finding: Finding = _add(Finding.Kind.UNLISTED, text)
	finding.colors = unlisted
	finding.texture = sheet.texture
	finding.place = sheet.colors[unlisted[0]]
	if listed.size() + unlisted.size() > Cells.MAX_SOURCE_COLORS:
		finding.kind = Finding.Kind.UNFIXABLE
		finding.text += " " + RowEdits.TOO_MANY_COLORS % Cells.MAX_SOURCE_COLORS


func _check_settings(image: Image) -> void:
	var palette_set: PaletteSet = _subject.palette_set
	var swapper: PaletteSwapper = _subject.swap as PaletteSwapper
	var problems: PackedStringArray = []
	if palette_set != null:
		problems = palette_set.get_problems()
	elif image != null:
		problems = Cells.problems(_subject.texture, Cells.shrunk(image), false)
		var material: ShaderMaterial = _subject.swap as ShaderMaterial
		var index: Variant = (
			material.get_shader_parameter(&"palette_index")
			if material != null
			else _subject.swap.get(&"palette_index")
		)
		if index is int and (index < 0 or index >= Cells.shrunk(image).get_width() - 1):
			problems.append("Palette Index is %d, which shows the art as drawn." % index)
	if swapper != null and image != null and palette_set._table != null:
		Looks.colors(palette_set, swapper.look, false, problems)
		if swapper.look.is_empty() and swapper.day_palettes.is_empty():
			if palette_set.cycles.is_empty():
				problems.append("No palette is chosen for this node. Select one and press Use.")
	for problem: String in problems:
		# These two have been looked into more closely above.
		if problem not in [Cells.COMPRESSED, Cells.SEEMS_IN_ROWS]:
			_add(Finding.Kind.UNFIXABLE, problem)
