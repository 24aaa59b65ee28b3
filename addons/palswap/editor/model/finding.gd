@tool
extends RefCounted
## One reason why a node does not swap.

enum Kind {
	UNFIXABLE,
	LOOSE_LAYERS,
	UNLINKED_LAYERS,
	IMPORT,
	GAMMA,
	GRAYSCALE,
	IN_ROWS,
	ENLARGED,
	UNLISTED,
	UNSEPARATED,
}

const FIX_LABELS: Dictionary[Kind, String] = {
	Kind.LOOSE_LAYERS: "Add to Layers",
	Kind.UNLINKED_LAYERS: "Use Parent Material",
	Kind.IMPORT: "Import Exactly",
	Kind.GAMMA: "Remove Gamma",
	Kind.GRAYSCALE: "Save as RGBA",
	Kind.IN_ROWS: "Turn into Columns",
	Kind.ENLARGED: "Shrink",
	Kind.UNLISTED: "Add Colors",
	Kind.UNSEPARATED: "Use Separated Art",
}

var kind: Kind
var text: String

# What the fix works on, as far as the kind needs it.
var path: String = ""
var layers: Array[CanvasItem] = []
var swapper: PaletteSwapper
var colors: PackedInt32Array = []

## Where to look in the art, if that helps.
var texture: Texture2D
var place: Vector2i


func _init(its_kind: Kind, its_text: String, its_path: String = "") -> void:
	kind = its_kind
	text = its_text
	path = its_path
