@tool
## A set whose parts share colors is for separated art. This finds where a node shows the original.

const NodeTextures := preload("node_textures.gd")

const ADVICE: String = (
	"%s is not separated, so parts that share a color swap together. Show %s instead; the "
	+ "Palettes panel does that in a click."
)


## For each original that [param node] or its layers show, the path of the separated art.
static func missing(palette_set: PaletteSet, node: Node) -> Dictionary[Texture2D, String]:
	var found: Dictionary[Texture2D, String] = {}
	if palette_set == null or node == null or palette_set.separated_art.is_empty():
		return found
	var folder: String = palette_set.resource_path.get_base_dir()
	var paths: Dictionary[String, String] = {}
	for place: int in range(1, palette_set.separated_art.size(), 2):
		var original: String = folder.path_join(palette_set.separated_art[place - 1])
		var separated: String = folder.path_join(palette_set.separated_art[place])
		paths[original.simplify_path()] = separated.simplify_path()
	for part: Array in NodeTextures.parts_under(node):
		var texture: Texture2D = part[0]
		if paths.has(texture.resource_path):
			found[texture] = paths[texture.resource_path]
	return found


static func warnings(palette_set: PaletteSet, node: Node) -> PackedStringArray:
	var found: Dictionary[Texture2D, String] = missing(palette_set, node)
	var texts: PackedStringArray = []
	for texture: Texture2D in found:
		texts.append(ADVICE % [texture.resource_path.get_file(), found[texture]])
	return texts
