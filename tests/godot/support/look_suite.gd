@tool
extends "suite.gd"
## A small set, with art that has one pixel for each row and one unlisted, and a swapper to step.

const SOURCES = ["604020", "c08040", "202060", "4040a0", "8080e0"]
const OUTLINE = "101010"
const NONE = "00000000"
const PALETTES = [
	["503010", "a07050", "106010", "30a030", "70e070"],
	["f0c0a0", "ffe0d0", "600000", "a02020", "e06060"],
	[NONE, NONE, "000000", NONE, "404040"],
	# Half the red, three quarters of the green, and all the blue.
	["303020", "606040", "101860", "2030a0", "4060e0"],
]
const TAN = ["503010", "a07050"]
const PALE = ["f0c0a0", "ffe0d0"]
const SKIN = ["604020", "c08040"]
const GREEN = ["106010", "30a030", "70e070"]
const RED = ["600000", "a02020", "e06060"]
const HAIR = ["202060", "4040a0", "8080e0"]

var art = Art.strip(SOURCES + [OUTLINE])
var palette_set = new_set()


func new_set():
	var made = PaletteSet.new()
	made.texture = Art.texture(Art.columns([SOURCES] + PALETTES))
	made.palette_names = ["", "", "", "dusk"]
	made.add_ramp("skin", 0, 2, ["tan", "pale"])
	made.add_ramp("hair", 2, 3, ["green", "red", "black"])
	return made


## A swapper on a staged sprite. Only advance() moves it on.
func swapper_with(look, node = sprite(art), hdr = false) -> PaletteSwapper:
	var swapper = PaletteSwapper.new()
	swapper.process_mode = Node.PROCESS_MODE_DISABLED
	swapper.palette_set = palette_set
	swapper.look = look
	node.add_child(swapper)
	stage(node, art.get_size(), hdr)
	return swapper


func check_shows(node, colors, what = "", outline = OUTLINE):
	await check_stage(node.get_viewport(), Art.strip(colors + [outline]), what)


## Hex colors under a preset.
func preset(preset_name, colors) -> Array:
	var presets = load(addon + "internal/color/presets.gd")
	return colors.map(func(color): return presets.apply(preset_name, Color(color)).to_html(false))


## For colors that are lit through a cube, or that lie halfway between two levels.
func check_near(picture: Image, colors, levels, what = ""):
	for x in colors.size():
		var pair = [picture.get_pixel(x, 0), Color(colors[x])]
		var gap = range(4).map(func(at): return absf(pair[0][at] - pair[1][at])).max() * 255.0
		var facts = [what, x, pair[0].to_html(), pair[1].to_html()]
		check(gap <= levels + 0.01, "%s: pixel %d is %s, not near %s" % facts)


func mix(from, to, part) -> Array:
	return range(from.size()).map(func(row): return Color(from[row]).lerp(Color(to[row]), part))


func draw_calls(viewport) -> int:
	return viewport.get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)


## Smooth art: two flat colors, their even mix, and the first's even mix with a kept outline.
func use_smooth_set():
	var sources = ["204080", "c08040", "706060", "80a0c0"]
	art = Art.strip(sources + ["e0ffff"])
	palette_set = PaletteSet.new()
	palette_set.texture = Art.texture(Art.columns([sources, sources]))
	palette_set.edges = [
		0x606070, 0x804020, 0x4080c0, 128, 128, 0xc0a080, 0x804020, 0xffffe0, 128, 128
	]


## Checks that both edges of that art are still even mixes, and that it has changed.
func check_edges(viewport, levels = 1):
	var picture = await capture(viewport)
	var flats = [0, 1, 4].map(func(x): return picture.get_pixel(x, 0))
	var edges = mix([flats[0], flats[0]], [flats[1], flats[2]], 0.5)
	check(flats[0] != art.get_pixel(0, 0), "nothing changed")
	check_near(picture.get_region(Rect2i(2, 0, 2, 1)), edges, levels, "the edges")
