@tool
## What the button beside each finding does.

const ArtChange := preload("art_change.gd")
const Draft := preload("model/draft.gd")
const FileChange := preload("file_change.gd")
const Finding := preload("model/finding.gd")
const ImageFile := preload("model/image_file.gd")
const Layout := preload("../internal/set/layout.gd")
const PngChunks := preload("model/png_chunks.gd")
const RowEdits := preload("model/row_edits.gd")
const SmoothArt := preload("rules/smooth_art.gd")
const Subject := preload("model/subject.gd")
const Survey := preload("rules/survey.gd")
const Workbench := preload("workbench.gd")


static func is_offered(bench: Workbench, finding: Finding) -> bool:
	if finding.kind == Finding.Kind.IN_ROWS:
		return bench.draft != null and bench.lock in ["", Workbench.IN_ROWS]
	if finding.kind in [Finding.Kind.ENLARGED, Finding.Kind.UNLISTED]:
		return bench.draft != null and bench.lock.is_empty()
	if finding.kind == Finding.Kind.UNSEPARATED:
		return ResourceLoader.exists(finding.path)
	return finding.kind != Finding.Kind.UNFIXABLE


static func apply(bench: Workbench, finding: Finding) -> void:
	var action: String = Finding.FIX_LABELS[finding.kind]
	var path: String = finding.path
	var change: FileChange = null
	match finding.kind:
		Finding.Kind.LOOSE_LAYERS:
			var swapper: PaletteSwapper = finding.swapper
			var added: Array = Subject.paths_to(finding.layers, swapper.get_parent())
			bench.history.set_property(action, [swapper], &"layers", swapper.layers + added)
		Finding.Kind.UNLINKED_LAYERS:
			bench.history.set_property(action, finding.layers, &"use_parent_material", true)
		Finding.Kind.UNLISTED:
			await _add_colors(bench, action, finding.colors)
		Finding.Kind.UNSEPARATED:
			var art: ArtChange = ArtChange.new(
				bench.subject.layers, finding.texture, load(path) as Texture2D
			)
			bench.history.change_art(action, bench.subject.node, art)
		Finding.Kind.IN_ROWS:
			var turned: Draft = Draft.of(Layout.in_columns(bench.file.image, bench.layout))
			bench.history.replace(action, bench.file, bench.file.image, turned.to_image())
		Finding.Kind.ENLARGED:
			bench.history.replace(action, bench.file, bench.file.image, bench.draft.to_image())
		Finding.Kind.IMPORT:
			change = FileChange.new(path)
		Finding.Kind.GAMMA:
			change = FileChange.new(path, PngChunks.without_gamma(ImageFile.bytes_of(path)))
		Finding.Kind.GRAYSCALE:
			var image: Image = ImageFile.new(path).image
			if image != null:
				change = FileChange.new(path, PngChunks.encode(image, ImageFile.bytes_of(path)))
	if change != null:
		bench.history.change_files(action, change.do, change.undo)
	bench.refresh()


## In a set for smooth art, the art must be read again to tell new edges from new flat colors.
static func _add_colors(bench: Workbench, action: String, colors: PackedInt32Array) -> void:
	var edges: PackedInt32Array = []
	if not bench.draft.edges.is_empty():
		var sources: PackedInt32Array = bench.draft.rows_by_color().keys()
		if not await bench.study(_find_edges.bind(sources, edges)):
			return
	bench.edit(action, RowEdits.add_smooth_colors.bind(colors, edges))


## Fills [param edges].
static func _find_edges(
	images: Array[Image], sources: PackedInt32Array, edges: PackedInt32Array
) -> void:
	edges.append_array(SmoothArt.edges(Survey.of(images), sources))
