@tool
extends "../effects/appearance.gd"
## One member of a PaletteCrowd.

var look: Dictionary
## Where it is in the crowd's drawing.
var place: int
## Where its colors and its light's cube are in the crowd's textures, or -1.
var column: int = -1
var cube: int = -1


## Brings its settings up to date. Returns whether they are new.
func resolve(palette_set: PaletteSet) -> bool:
	var before: LookSettings = settings
	settings = LookSettings.of(palette_set, look)
	return settings != before and settings != null
