@tool
extends RefCounted
## Makes a scene of a Worldloom export, in Godot 4's editor or in a running game.

## Metres across the things of one MultiMesh, which is culled as a whole.
const CELL := 256.0

var _folder: String
var _root: Node3D
var _models := {}
var _loaded := {}
var _failed := false


## Null if a file is missing. The reason is among the errors.
func build(folder: String, with_ground := true) -> Node3D:
	_folder = folder
	_failed = false
	_loaded.clear()
	var manifest := _read("manifest.json")
	if manifest.has("unfinished"):
		_fail("manifest.json", "is that of an unfinished export")
	if manifest.get("version", 1) != 1:
		_fail("manifest.json", "is of another version than this script")
	if _failed:
		return null
	_root = Node3D.new()
	_root.name = "World"
	for model in manifest.models:
		_models[model.name] = model
	var groups := {}
	for table in manifest.tables:
		var rows: Array = _read(table.file).get("instances", [])
		if not with_ground and manifest.has("ground"):
			rows = rows.filter(func(row): return row.role != "ground")
		if not groups.has(table.node):
			groups[table.node] = _add(Node3D.new(), table.node, _root)
		_add_rows(rows, groups[table.node])
	var splines := _add(Node3D.new(), "splines", _root)
	for row in _read(manifest.splines).get("splines", []):
		_add_spline(row, splines)
	if _failed:
		_root.free()
		return null
	return _root


func save(folder: String, path: String, with_ground := true) -> Error:
	var root := build(folder, with_ground)
	if root == null:
		return ERR_FILE_MISSING_DEPENDENCIES
	var scene := PackedScene.new()
	var error := scene.pack(root)
	root.free()
	return ResourceSaver.save(scene, path, ResourceSaver.FLAG_COMPRESS) if error == OK else error


func _fail(file: String, why := "cannot be read") -> void:
	push_error("Worldloom: %s %s. Export the world again." % [_folder.path_join(file), why])
	_failed = true


func _read(file: String) -> Dictionary:
	var data = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join(file)))
	if data is Dictionary:
		return data
	_fail(file)
	return {}


func _add(node: Node, title: String, parent: Node) -> Node:
	node.name = title.validate_node_name()
	parent.add_child(node, true)
	node.owner = _root
	return node


func _label(node: Node, row: Dictionary) -> void:
	for key in ["id", "role", "node", "parent", "tags", "attributes"]:
		if row.has(key):
			node.set_meta(key, row[key])


func _vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


func _transform(placement: Dictionary) -> Transform3D:
	var q: Array = placement.rotation
	var turn := Basis(Quaternion(q[0], q[1], q[2], q[3]).normalized())
	return Transform3D(turn * Basis.from_scale(_vector(placement.scale)), _vector(placement.position))


## The editor has imported the file and made shapes of its "-col" nodes. Elsewhere it is read as it is.
func _instantiate(file: String) -> Node:
	var path := _folder.path_join(file)
	if ResourceLoader.exists(path):
		var scene := load(path) as PackedScene
		if scene:
			return scene.instantiate()
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if document.append_from_file(path, state) == OK:
		return document.generate_scene(state)
	_fail(file)
	return Node3D.new()


func _take_parts(node: Node, parts: Dictionary) -> void:
	if node is CollisionShape3D:
		parts.shape = node.shape
	elif node is MeshInstance3D or node is ImporterMeshInstance3D:
		var mesh: Mesh = node.mesh if node is MeshInstance3D else node.mesh.get_mesh()
		if node.name.ends_with("-convcolonly"):
			parts.shape = mesh.create_convex_shape()
		elif node.name.ends_with("-colonly") or node.name.ends_with("-col"):
			parts.shape = mesh.create_trimesh_shape()
		if not node.name.ends_with("colonly"):
			parts.mesh = mesh
	for child in node.get_children():
		_take_parts(child, parts)


## glTF's vertex colours are linear, but the Compatibility renderer takes them for sRGB and shows them too dark.
func _colored(mesh: Mesh) -> Mesh:
	var to_srgb: bool = ProjectSettings.get_setting_with_override("rendering/renderer/rendering_method") == "gl_compatibility"
	var copy := ArrayMesh.new()
	for surface in mesh.get_surface_count():
		var material := mesh.surface_get_material(surface) as BaseMaterial3D
		var arrays := mesh.surface_get_arrays(surface)
		if material and arrays[Mesh.ARRAY_COLOR]:
			material.vertex_color_use_as_albedo = true
			if to_srgb:
				var colors := Array(arrays[Mesh.ARRAY_COLOR]).map(func(color): return color.linear_to_srgb())
				arrays[Mesh.ARRAY_COLOR] = PackedColorArray(colors)
				material = material.duplicate()
				material.vertex_color_is_srgb = true
		if to_srgb:
			copy.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
			copy.surface_set_material(surface, material)
	return copy if to_srgb else mesh


## A model's mesh and shape.
func _parts_of(model: Dictionary) -> Dictionary:
	var file: String = model.levels[0].file
	if not _loaded.has(file):
		var parts := {"mesh": null, "shape": null}
		var scene := _instantiate(file)
		_take_parts(scene, parts)
		scene.free()
		if parts.mesh:
			parts.mesh = _colored(parts.mesh)
		_loaded[file] = parts
	return _loaded[file]


## The project's own scene or mesh; null if it has none at this path.
func _project_resource(path: String) -> Resource:
	if not _loaded.has(path):
		var is_model := ResourceLoader.exists(path) and not path.get_extension() in ["gd", "cs"]
		var found: Resource = load(path) if is_model else null
		_loaded[path] = found if found is PackedScene or found is Mesh else null
		if _loaded[path] == null:
			push_warning("Worldloom: %s is no scene or mesh, so the exported model stands in for it." % path)
	return _loaded[path]


func _add_rows(rows: Array, group: Node) -> void:
	var batches := {}
	for row in rows:
		var own: Resource = _project_resource(row.engine.path) if row.has("engine") else null
		if own is PackedScene or not row.has("model"):
			var node := _add(own.instantiate() if own is PackedScene else Marker3D.new(), row.id, group)
			node.set("transform", _transform(row.engine if own else row))
			_label(node, row)
			continue
		var key := [row.model, own, floori(row.position[0] / CELL), floori(row.position[2] / CELL)]
		if not batches.has(key):
			batches[key] = []
		batches[key].append(row)
	for key in batches:
		_add_batch(_models[key[0]], key[1], batches[key], group)


func _add_batch(model: Dictionary, own: Mesh, rows: Array, group: Node) -> void:
	var parts := _parts_of(model)
	var node: GeometryInstance3D
	if model.unique:
		node = _add(MeshInstance3D.new(), rows[0].id, group)
		node.mesh = parts.mesh
		node.transform = _transform(rows[0])
		_label(node, rows[0])
	else:
		node = _add(MultiMeshInstance3D.new(), model.name, group)
		node.multimesh = _multimesh(own if own else parts.mesh, rows.map(func(row): return row.engine if own else row))
		node.set_meta("ids", PackedStringArray(rows.map(func(row): return row.id)))
	if parts.shape == null:
		return
	var body := _add(StaticBody3D.new(), "body", node)
	for row in rows:
		var solid := _add(CollisionShape3D.new(), row.id, body)
		solid.shape = parts.shape
		solid.set_meta("id", row.id)
		if not model.unique:
			solid.transform = _transform(row)


## Filled as one buffer, which also works without a renderer.
func _multimesh(mesh: Mesh, placements: Array) -> MultiMesh:
	var buffer := PackedFloat32Array()
	for placement in placements:
		var t := _transform(placement)
		for axis in 3:
			buffer.append_array([t.basis.x[axis], t.basis.y[axis], t.basis.z[axis], t.origin[axis]])
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = mesh
	multimesh.instance_count = placements.size()
	multimesh.buffer = buffer
	return multimesh


func _add_spline(row: Dictionary, parent: Node) -> void:
	var points: Array = row.points + ([row.points[0]] if row.closed else [])
	var path := _add(Path3D.new(), row.id, parent)
	var curve := Curve3D.new()
	for point in points:
		curve.add_point(_vector(point.position))
	path.curve = curve
	path.set_meta("widths", PackedFloat32Array(points.map(func(point): return point.get("width", 0.0))))
	_label(path, row)
