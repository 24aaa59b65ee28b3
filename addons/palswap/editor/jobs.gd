@tool
extends Node
## Runs slow work on other threads, so that the editor keeps answering.

signal frame_passed

var _tasks: Array[int] = []


func _process(_delta: float) -> void:
	frame_passed.emit()


func _exit_tree() -> void:
	for task: int in _tasks:
		WorkerThreadPool.wait_for_task_completion(task)
	_tasks.clear()


## Await this. If the plugin is disabled first, it never returns.
func run(work: Callable) -> void:
	var task: int = WorkerThreadPool.add_task(work)
	_tasks.append(task)
	while not WorkerThreadPool.is_task_completed(task):
		await frame_passed
	WorkerThreadPool.wait_for_task_completion(task)
	_tasks.erase(task)
