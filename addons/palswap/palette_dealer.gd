@tool
class_name PaletteDealer
extends RefCounted
## Deals looks for a crowd, like cards: none comes twice until all have come once.
##
## The same set and seed give the same looks, on any platform. The combinations are never listed,
## so there may be any number of them.
## [codeblock]
## var dealer := PaletteDealer.new(preload("res://villagers.tres"), 7)
## for villager in villagers:
##     villager.get_node("PaletteSwapper").look = dealer.deal()
## [/codeblock]

const _MOST: int = 1 << 62
const _ROUNDS: int = 3
## Whole palettes of these names are effects, and no one's own colors.
const _LIGHTS: Array = ["dawn", "dusk", "night", "flash"]

## How many looks have been dealt. Save and restore it to carry on where you left off.
var dealt: int = 0

var _seed: int
var _ramps: PackedStringArray = []
## For each ramp, its choices in shuffled order.
var _choices: Array[Array] = []
var _look_count: int = 1


## Deals from [method PaletteSet.get_choices] of the ramps named, or else of all the ramps. A set
## with none has its whole palettes dealt. Palettes that look the same count as one.
## [br][br]
## From version 2 of [member PaletteSet.color_rules] on, whole palettes are also dealt where no ramp
## has any, and those called dawn, dusk, night and flash never are.
func _init(palette_set: PaletteSet, random_seed: int = 0, ramps: PackedStringArray = []) -> void:
	_seed = _stir(_stir(0, random_seed >> 32), random_seed)
	if palette_set == null:
		push_error("palswap: a PaletteDealer needs a PaletteSet.")
		return
	palette_set._reader.has_dealer = true
	var names: PackedStringArray = palette_set.get_ramp_names() if ramps.is_empty() else ramps
	for ramp: String in names:
		_add_deck(palette_set, ramp)
	var has_no_decks: bool = ramps.is_empty() and _ramps.is_empty()
	if names.is_empty() or (has_no_decks and palette_set.color_rules > 1):
		_add_deck(palette_set, PaletteSet.ALL)


## How many looks are dealt before any repeats, up to 2⁶².
func get_look_count() -> int:
	return _look_count


## The next look.
func deal() -> Dictionary:
	# Written with one digit for each ramp, every number up to the look count is a different look.
	var rest: int = absi(dealt)
	var digits: PackedInt32Array = []
	for choices: Array in _choices:
		digits.append(rest % choices.size())
		@warning_ignore("integer_division")
		rest /= choices.size()
	dealt += 1

	# Adding to one digit a hash of the others can be undone, so different numbers stay different.
	# What is left over counts the times through the deck, and gives each its own order.
	for turn: int in _ROUNDS:
		for place: int in digits.size():
			var state: int = _stir(_stir(_seed, rest), turn * digits.size() + place)
			for other: int in digits.size():
				if other != place:
					state = _stir(state, digits[other])
			digits[place] = (digits[place] + state) % _choices[place].size()

	var look: Dictionary = {}
	for place: int in digits.size():
		look[_ramps[place]] = _choices[place][digits[place]]
	return look


func _add_deck(palette_set: PaletteSet, ramp: String) -> void:
	var skipped: Array = _LIGHTS if ramp == PaletteSet.ALL and palette_set.color_rules > 1 else []
	var by_colors: Dictionary[PackedColorArray, Variant] = {}
	for choice: Variant in palette_set.get_choices(ramp):
		if choice not in skipped:
			by_colors.get_or_add(palette_set.get_colors({ramp: choice}), choice)
	var count: int = by_colors.size()
	if count > 0 and ramp not in _ramps:
		_ramps.append(ramp)
		_choices.append(_shuffled(by_colors.values()))
		@warning_ignore("integer_division")
		_look_count = _look_count * count if _look_count <= _MOST / count else _MOST


func _shuffled(choices: Array) -> Array:
	var shuffled: Array = []
	for choice: Variant in choices:
		var state: int = _stir(_stir(_seed, _choices.size()), shuffled.size())
		shuffled.insert(state % (shuffled.size() + 1), choice)
	return shuffled


## A 32-bit hash of our own, since Godot's may change between versions and so change a saved crowd.
static func _stir(state: int, value: int) -> int:
	var bits: int = (state + (value & 0xffffffff) + 0x9e3779b9) & 0xffffffff
	bits = ((bits ^ bits >> 16) * 0x21f0aaad) & 0xffffffff
	bits = ((bits ^ bits >> 15) * 0x735a2d97) & 0xffffffff
	return bits ^ bits >> 15
