extends SceneTree
## Leaves the editor an empty cache of the scripts' help.
##
## With none, Godot 4.6 starts a thread to write the help, and that one starts another to join it.
## If the first is done before its handle is stored, as on a busy machine, the join aborts Godot.


func _initialize():
	quit(ResourceSaver.save(Resource.new(), "res://.godot/editor/editor_script_doc_cache.res"))
