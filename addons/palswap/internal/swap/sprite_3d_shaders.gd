@tool
## Spatial shaders that draw as a sprite's own material would. In 3D, flags such as "shaded" are
## compiled into the shader, so there is one for each mix in use.

const Features := preload("shader_features.gd")

const BODY: ShaderInclude = preload("../../palette_3d.gdshaderinc")

static var _by_code: Dictionary[String, Shader] = {}


static func matching(sprite: SpriteBase3D, features: int) -> Shader:
	var cut: SpriteBase3D.AlphaCutMode = sprite.alpha_cut
	var is_transparent: bool = sprite.transparent
	var lines: Dictionary[String, bool] = {
		"shader_type spatial;": true,
		"render_mode diffuse_burley, specular_schlick_ggx;": true,
		"render_mode unshaded;": not sprite.shaded,
		"render_mode cull_disabled;": sprite.double_sided,
		"render_mode depth_test_disabled;": sprite.no_depth_test,
		"render_mode depth_prepass_alpha;":
		is_transparent and cut == SpriteBase3D.ALPHA_CUT_OPAQUE_PREPASS,
		"#define TRANSPARENT": is_transparent,
		"#define ALPHA_SCISSOR": cut == SpriteBase3D.ALPHA_CUT_DISCARD,
		"#define ALPHA_HASH": cut == SpriteBase3D.ALPHA_CUT_HASH,
		"#define BILLBOARD": sprite.billboard == BaseMaterial3D.BILLBOARD_ENABLED,
		"#define BILLBOARD_Y": sprite.billboard == BaseMaterial3D.BILLBOARD_FIXED_Y,
		"#define FIXED_SIZE": sprite.fixed_size,
		Features.defines(features) + '#include "%s"' % BODY.resource_path: true,
	}
	var code: String = ""
	for line: String in lines:
		if lines[line]:
			code += line + "\n"
	if not _by_code.has(code):
		_by_code[code] = Shader.new()
		_by_code[code].code = code
	return _by_code[code]
