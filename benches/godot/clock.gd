## The processor's time, which other programs disturb less than the time on the wall.

## In milliseconds, by all threads and by the main one. A graphics card would do the others' work.
static func used() -> Vector2:
	# The kernel brings a running thread's count up to date when that sleeps.
	OS.delay_usec(1)
	var sum = Vector2.ZERO
	for thread in DirAccess.get_directories_at("/proc/self/task"):
		var file = FileAccess.open("/proc/self/task/%s/schedstat" % thread, FileAccess.READ)
		var own = file.get_line().get_slice(" ", 0).to_int() / 1e6 if file else 0.0
		sum += Vector2(own, own if thread.to_int() == OS.get_process_id() else 0.0)
	return sum
