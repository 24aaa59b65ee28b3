@tool
## The tiles that have a material of their own, which a layer cannot be made to draw with a copy.


## By the tile's source, coordinates and alternative. [param tile_set] may be null.
static func materials_of(tile_set: TileSet) -> Dictionary[Array, Material]:
	var materials: Dictionary[Array, Material] = {}
	for source_index: int in tile_set.get_source_count() if tile_set != null else 0:
		var source: int = tile_set.get_source_id(source_index)
		var atlas: TileSetAtlasSource = tile_set.get_source(source) as TileSetAtlasSource
		for tile_index: int in atlas.get_tiles_count() if atlas != null else 0:
			var at: Vector2i = atlas.get_tile_id(tile_index)
			for index: int in atlas.get_alternative_tiles_count(at):
				var id: int = atlas.get_alternative_tile_id(at, index)
				if atlas.get_tile_data(at, id).material != null:
					materials[[source, at, id]] = atlas.get_tile_data(at, id).material
	return materials
