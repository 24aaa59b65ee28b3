@tool
class_name PaletteRamp
extends Resource
## A named run of rows in a [PaletteSet], such as skin or hair, whose palette is chosen on its own.

## What a look calls it.
@export var name: String = "":
	set(value):
		name = value
		emit_changed()

## Its top row in the palette texture, counted from 0.
@export_range(0, 1023) var first_row: int = 0:
	set(value):
		first_row = maxi(value, 0)
		emit_changed()

## How many rows it has.
@export_range(1, 1024) var row_count: int = 1:
	set(value):
		row_count = maxi(value, 1)
		emit_changed()

## Names for its palettes, from palette 0 on. An empty name skips a palette.
@export var palette_names: PackedStringArray:
	set(value):
		palette_names = value
		emit_changed()
