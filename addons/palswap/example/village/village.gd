extends Control
## One villager sheet, one slime sheet and one picture. All the variety is palettes.

const Creator := preload("creator.gd")
const Villager := preload("villager.gd")

const CROWD_SIZE: int = 36
const SQUARE: Rect2 = Rect2(8, 94, 272, 58)
## Each villager keeps to a patch of the square, so that they do not bunch up in the middle.
const PATCH: Vector2 = Vector2(44, 12)
const SECONDS_A_DAY: float = 40.0

@export var villager_scene: PackedScene
@export var villager_colors: PaletteSet

var _crowd: Array[Villager] = []

@onready var _dealer: PaletteDealer = PaletteDealer.new(villager_colors, 7)
@onready var _world: Node2D = %World
@onready var _hero: Villager = %Hero
@onready var _portrait: Villager = %Portrait
@onready var _creator: Creator = %Creator
@onready var _clock: HSlider = %Clock
@onready var _time_passes: CheckButton = %TimePasses


func _ready() -> void:
	for number: int in CROWD_SIZE:
		var villager: Villager = villager_scene.instantiate()
		var place: Vector2 = Vector2(number / (CROWD_SIZE - 1.0), fposmod(number * 0.38, 1.0))
		villager.area = Rect2(SQUARE.position + (SQUARE.size - PATCH) * place, PATCH)
		villager.frame_coords.y = number % villager.vframes
		_world.add_child(villager)
		villager.swapper.look = _dealer.deal()
		_crowd.append(villager)
	_surprise()
	_set_time_of_day(_clock.value)


func _process(delta: float) -> void:
	if _time_passes.button_pressed:
		_clock.value = fposmod(_clock.value + delta / SECONDS_A_DAY, 1.0)


func _set_time_of_day(time: float) -> void:
	for swapper: PaletteSwapper in _world.find_children("PaletteSwapper", "", true, false):
		swapper.time_of_day = time


func _deal_new_crowd() -> void:
	for villager: Villager in _crowd:
		villager.swapper.blend_to(_dealer.deal(), 0.6)


func _dress_hero(look: Dictionary) -> void:
	_hero.swapper.look = look
	_portrait.swapper.look = look


func _surprise() -> void:
	_creator.show_look(_dealer.deal())


func _next_hairstyle() -> void:
	_hero.frame_coords.y = (_hero.frame_coords.y + 1) % _hero.vframes
	_portrait.frame_coords.y = _hero.frame_coords.y
