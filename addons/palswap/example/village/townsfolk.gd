@tool
extends PaletteCrowd
## The people in the square. They are members of one crowd and not nodes, and no two look alike.

const COUNT: int = 30
const SQUARE: Rect2 = Rect2(8, 94, 256, 58)
## Each keeps to a patch of the square, so that they do not bunch up in the middle.
const PATCH: Vector2 = Vector2(44, 12)
const SPEED: float = 12.0

var _goals: Dictionary[int, Vector2] = {}

@onready var dealer: PaletteDealer = PaletteDealer.new(palette_set, 7)


func _ready() -> void:
	set_physics_process(not Engine.is_editor_hint())
	for number: int in COUNT:
		var member: int = add_member(dealer.deal(), _spot_for(number))
		set_member_animation(member, member % vframes, randi() % hframes)
		_goals[member] = _spot_for(member)


func _physics_process(delta: float) -> void:
	for member: int in get_members():
		var at: Vector2 = get_member_position(member)
		if at.is_equal_approx(_goals[member]):
			_goals[member] = _spot_for(member)
		if not has_member_status(member, "frozen"):
			set_member_flip_h(member, _goals[member].x < at.x)
			set_member_position(member, at.move_toward(_goals[member], SPEED * delta))


func deal_new_looks() -> void:
	for member: int in get_members():
		blend_member_to(member, dealer.deal(), 0.6)


func _spot_for(member: int) -> Vector2:
	var patch: Vector2 = Vector2(member / (COUNT - 1.0), fposmod(member * 0.38, 1.0))
	return SQUARE.position + (SQUARE.size - PATCH) * patch + PATCH * Vector2(randf(), randf())
