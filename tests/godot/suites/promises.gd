extends "../support/suite.gd"
## What the first release offered.

const Promises = preload("../support/promises.gd")


func test_all_that_was_public_still_is():
	var offered = Promises.all(addon)
	for line in FileAccess.get_file_as_string("res://first_release/public.txt").split("\n", false):
		check(line in offered, "no longer true: " + line)
