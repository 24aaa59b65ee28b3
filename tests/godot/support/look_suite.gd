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
