@tool
## Keeps a copy of a material in step with it, as a material gives no signal when it changes.


## The names of a shader's uniforms, with or without those that do the swapping.
static func uniforms(shader: Shader, with_swap: bool) -> Array[StringName]:
	var names: Array[StringName] = []
	for uniform: Dictionary in shader.get_shader_uniform_list():
		var name: String = uniform["name"]
		if with_swap or not name.lstrip("_").begins_with("palette_"):
			names.append(name)
	return names


## By way of the RenderingServer, which alone has a PaletteSwapMaterial's lookup.
static func copy(from: Material, to: Material, names: Array[StringName]) -> void:
	for name: StringName in names:
		var value: Variant = RenderingServer.material_get_param(from.get_rid(), name)
		var old: Variant = RenderingServer.material_get_param(to.get_rid(), name)
		if typeof(value) != typeof(old) or value != old:
			RenderingServer.material_set_param(to.get_rid(), name, value)
