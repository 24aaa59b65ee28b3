extends Node2D
## A small game from one villager sheet and one slime sheet. All the variety is palettes.

const Creator := preload("creator.gd")
const Slime := preload("slime.gd")
const Townsfolk := preload("townsfolk.gd")
const Villager := preload("villager.gd")

const SECONDS_A_DAY: float = 60.0
const SPELL_REACH: float = 40.0
const SPELL_SECONDS: float = 5.0
## The hero's lantern comes up between these two distances from the left.
const CAVE_MOUTH: Vector2 = Vector2(300, 350)
const LANTERN_ENERGY: float = 0.4

@onready var _daylight: PaletteDaylight = %PaletteDaylight
@onready var _townsfolk: Townsfolk = %Townsfolk
@onready var _hero: Villager = %Hero
@onready var _lantern: PointLight2D = %Lantern
@onready var _portrait: Sprite3D = %Portrait
@onready var _portrait_swapper: PaletteSwapper = %Portrait/PaletteSwapper
@onready var _creator: Creator = %Creator
@onready var _clock: HSlider = %Clock


func _ready() -> void:
	_surprise()
	_let_time_pass(true)


func _process(_delta: float) -> void:
	_clock.set_value_no_signal(_daylight.time_of_day)
	_lantern.energy = LANTERN_ENERGY * smoothstep(CAVE_MOUTH.x, CAVE_MOUTH.y, _hero.position.x)
	_portrait.rotation.y = 0.6 * sin(Time.get_ticks_msec() / 1000.0)


## Gives a status to the slimes and the townsfolk who are near the hero.
func _cast(status: String, pulses_a_second: float) -> void:
	for slime: Slime in get_tree().get_nodes_in_group(&"slimes"):
		if slime.position.distance_to(_hero.position) < SPELL_REACH:
			slime.swapper.add_status(status, SPELL_SECONDS, null, 0.2, pulses_a_second)
	for member: int in _townsfolk.get_members():
		if _townsfolk.get_member_position(member).distance_to(_hero.position) < SPELL_REACH:
			_townsfolk.add_member_status(member, status, SPELL_SECONDS, null, 0.2, pulses_a_second)
	_hero.swapper.flash(Color(Color.WHITE, 0.6))


func _set_shield(is_up: bool) -> void:
	for swapper: PaletteSwapper in [_hero.swapper, _portrait_swapper]:
		if is_up:
			swapper.add_status("shield", INF, Color(Color.GOLD, 0.8), 0.2, 1.5)
		else:
			swapper.remove_status("shield")


func _set_time_of_day(time: float) -> void:
	_daylight.time_of_day = time


func _let_time_pass(passes: bool) -> void:
	_daylight.day_seconds = SECONDS_A_DAY if passes else 0.0


func _dress_hero(look: Dictionary) -> void:
	_hero.swapper.look = look
	_portrait_swapper.look = look


func _surprise() -> void:
	_creator.show_look(_townsfolk.dealer.deal())


func _next_hairstyle() -> void:
	_hero.frame_coords.y = (_hero.frame_coords.y + 1) % _hero.vframes
	_portrait.frame_coords.y = _hero.frame_coords.y
