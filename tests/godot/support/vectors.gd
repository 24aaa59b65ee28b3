## Reads tests/vectors.

const Art = preload("art.gd")


static func path_of(file) -> String:
	return OS.get_environment("REPOSITORY").path_join("tests/vectors").path_join(file)


static func read(name):
	return JSON.parse_string(FileAccess.get_file_as_string(path_of(name + ".json")))


static func colors(text) -> Array:
	return Array(text.replace(".", "0000").split(" ")).map(func(hex): return Color(hex))


static func picture(text) -> Image:
	var rows = Array(text.split("/")).map(colors)
	return Art.paint(Vector2i(rows[0].size(), rows.size()), func(x, y): return rows[y][x])


static func text_of(column) -> String:
	var word = func(color): return "." if color.a8 == 0 else color.to_html(color.a8 < 255)
	return " ".join(Array(column).map(word))


## A set from its manifest.
static func set_called(name) -> PaletteSet:
	var manifest = read("sets/" + name)
	var made = PaletteSet.new()
	made.texture = Art.texture(Art.columns([manifest.source_colors] + manifest.palette_colors))
	made.palette_names = _names(manifest.palettes)
	made.kept_colors = manifest.kept_colors
	made.set("color_rules", manifest.version)
	for ramp in manifest.ramps:
		made.add_ramp(ramp.name, ramp.first_row, ramp.row_count, _names(ramp.palettes))
		if ramp.cycle:
			var direction = PaletteCycle.Direction[ramp.cycle.direction.to_upper()]
			made.add_cycle(ramp.name, ramp.cycle.rate, direction, ramp.cycle.smooth)
	var edges = []
	for edge in manifest.get("edges", []):
		edges += ([edge.color] + edge.ends).map(func(hex): return Color(hex, 0).to_abgr32())
		edges += edge.weights
	made.set("edges", PackedInt32Array(edges))
	return made


static func _names(palettes) -> PackedStringArray:
	var names = PackedStringArray()
	for palette in palettes:
		names.resize(max(names.size(), palette.index + 1))
		names[palette.index] = palette.name
	return names
