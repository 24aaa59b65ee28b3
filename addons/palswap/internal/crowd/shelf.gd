@tool
extends RefCounted
## Gives each different key a small number of its own, for as long as anyone has taken it.

## By key. Read only.
var numbers: Dictionary[Variant, int] = {}
## By number, with null for one that is free. Read only.
var keys: Array = []

var _takers: PackedInt32Array = []
var _free: Array[int] = []


## Each call needs one of [method give_back].
func take(key: Variant) -> int:
	var number: int = numbers.get(key, -1)
	if number < 0:
		if _free.is_empty():
			_free.append(keys.size())
			keys.append(null)
			_takers.append(0)
		number = _free.pop_back()
		numbers[key] = number
		keys[number] = key
	_takers[number] += 1
	return number


## Returns whether that frees the number. -1 is none.
func give_back(number: int) -> bool:
	if number < 0:
		return false
	_takers[number] -= 1
	if _takers[number] == 0:
		numbers.erase(keys[number])
		keys[number] = null
		_free.append(number)
	return _takers[number] == 0
