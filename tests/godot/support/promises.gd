## Lists all that the add-on offers, one fact a line, so that adding to it removes no line.

const UNPROMISED = ["editor", "internal"]


static func all(addon: String) -> Array:
	var lines = []
	for file in _files(addon, ""):
		var path = addon + file
		var uid = FileAccess.get_file_as_string(path + ".uid").strip_edges()
		lines.append("%s is %s" % [file, uid])
		match file.get_extension():
			"gd":
				lines += _of_class(load(path), file)
			"gdshader":
				lines += _uniforms(load(path), file)
			"gdshaderinc":
				var host = Shader.new()
				var type = "spatial" if "3d" in file else "canvas_item"
				host.code = 'shader_type %s;\n#include "%s"' % [type, path]
				lines += _uniforms(host, file)
	return lines


## The scripts, shaders and includes, which are the files that come with a UID.
static func _files(addon, folder) -> Array:
	var found = []
	for file in DirAccess.get_files_at(addon + folder):
		if file.get_extension() == "uid":
			found.append(folder + file.get_basename())
	for subfolder in DirAccess.get_directories_at(addon + folder):
		if subfolder not in UNPROMISED:
			found += _files(addon, folder + subfolder + "/")
	return found


static func _of_class(script: Script, file) -> Array:
	var title = script.get_global_name()
	if title.is_empty():
		return []
	var lines = ["%s is in %s and extends %s" % [title, file, script.get_instance_base_type()]]
	var facts = []
	var constants = script.get_script_constant_map()
	for constant in constants:
		var value = constants[constant]
		if value is Dictionary:
			facts += value.keys().map(func(key): return "%s.%s = %s" % [constant, key, value[key]])
		elif constant == "FORMAT_VERSION":
			facts.append(str(constant))
		# A script here is one of the internal folder's.
		elif value is not Script:
			facts.append("%s = %s" % [constant, value])
	for each in script.get_script_signal_list():
		facts.append("%s is a signal of %d values" % [each.name, each.args.size()])
	for method in script.get_script_method_list():
		if method.name != "_init" or not method.args.is_empty():
			facts += _of_method(method)
	var fresh = script.new(PaletteSet.new()) if script == PaletteDealer else script.new()
	for property in script.get_script_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.name[0] != "_":
			var start = null if property.name == "format_version" else fresh.get(property.name)
			var kind = "saved" if property.usage & PROPERTY_USAGE_STORAGE else "plain"
			facts.append("%s is a %s %s%s" % [property.name, kind, _type(property), _start(start)])
	if fresh is Node:
		fresh.free()
	var public = facts.filter(func(fact): return fact[0] not in "_@")
	return lines + public.map(func(fact): return "%s.%s" % [title, fact])


static func _of_method(method) -> Array:
	var called = "new" if method.name == "_init" else method.name
	var needed = method.args.size() - method.default_args.size()
	var facts = ["%s() needs %d and returns %s" % [called, needed, _type(method["return"])]]
	for place in method.args.size():
		var default = "" if place < needed else _start(method.default_args[place - needed])
		facts.append(
			"%s() argument %d: %s%s" % [called, place + 1, _type(method.args[place]), default]
		)
	return facts


static func _uniforms(shader: Shader, file) -> Array:
	var lines = []
	for uniform in shader.get_shader_uniform_list():
		if not uniform.name.begins_with("_"):
			var start = RenderingServer.shader_get_parameter_default(shader.get_rid(), uniform.name)
			lines.append("%s has %s: %s%s" % [file, uniform.name, _type(uniform), _start(start)])
	return lines


static func _type(info) -> String:
	return type_string(info.type) if info["class_name"].is_empty() else info["class_name"]


static func _start(value) -> String:
	if value is PackedColorArray:
		return " of %d" % value.size()
	return "" if value == null else " = " + var_to_str(value)
