"""Imports the Worldloom export that this file lies in.

    blender --python worldloom_import.py [-- --save world.blend]

Or open it in the Text Editor and run it. A second run replaces what the first one made.
"""

import argparse
import json
import os
import re
import sys

import bpy
import numpy
from mathutils import Quaternion

# Blender 3.4's glTF importer uses a name that NumPy 1.24 dropped.
if "bool" not in vars(numpy):
    numpy.bool = bool


def own_folder():
    text = getattr(bpy.context.space_data, "text", None)
    path = __file__ if os.path.isfile(__file__) or not text else bpy.path.abspath(text.filepath)
    return os.path.dirname(os.path.abspath(path))


def new_collection(name, parent):
    collection = bpy.data.collections.new(name)
    parent.children.link(collection)
    return collection


def label(thing, row):
    for key in ("id", "role", "node", "parent", "tags"):
        if row.get(key):
            thing[key] = row[key]
    # Blender's properties take keys of 63 bytes and integers of 32 bits.
    thing["attributes"] = {
        key.encode()[:63].decode(errors="ignore"): float(value) if type(value) is int and abs(value) >= 2**31 else value
        for key, value in row["attributes"].items()
    }


def place(thing, placement):
    x, y, z, w = placement["rotation"]
    thing.rotation_mode = "QUATERNION"
    thing.rotation_quaternion = (w, x, y, z)
    thing.rotation_mode = "XYZ"
    thing.location = placement["position"]
    thing.scale = placement["scale"]


def look_of(material):
    """Equal for two materials that came from equal ones in different files."""
    look = [re.sub(r"\.\d+$", "", material.name), material.use_backface_culling]
    for node in material.node_tree.nodes if material.node_tree else ():
        packed = getattr(getattr(node, "image", None), "packed_file", None)
        values = [getattr(socket, "default_value", None) for socket in node.inputs]
        look += [node.type, packed and hash(packed.data), [v[:] if hasattr(v, "__len__") else v for v in values]]
    return repr(look)


class Importer:
    def __init__(self, folder, most_objects):
        self.folder = folder
        self.most_objects = most_objects
        self.manifest = self.read("manifest.json")
        if self.manifest.get("version") != 1:
            raise ValueError(f"The export in {folder} is of another version than this script. Run its own.")
        if self.manifest.get("unfinished"):
            raise ValueError(f"The export in {folder} is unfinished. Export the world again.")
        self.models = {model["name"]: model for model in self.manifest["models"]}
        self.sources = {}
        self.materials = {}

    def read(self, name):
        with open(os.path.join(self.folder, name), encoding="utf-8-sig") as file:
            return json.load(file)

    def own(self, block):
        """Marks data for the next run to remove."""
        block["worldloom"] = self.folder
        return block

    def new_object(self, name, data, collection):
        thing = self.own(bpy.data.objects.new(name, data))
        # A copy has its original's properties, but not its name.
        thing["worldloom_name"] = thing.name
        collection.objects.link(thing)
        return thing

    def is_own(self, block):
        """Whether a run made it from this folder, or from one of this name that has since been moved."""
        folder = block.get("worldloom")
        if not folder:
            return False
        same_name = re.split(r"[/\\]", folder)[-1] == os.path.basename(self.folder)
        return folder == self.folder or same_name and not os.path.isdir(folder)

    def clear(self):
        data = bpy.data
        collections = {block for block in data.collections if self.is_own(block)}
        old = collections | {each for each in data.objects if each.get("worldloom_name") == each.name and self.is_own(each)}
        # What the user has put among ours stays in the scene, and where it is.
        top = bpy.context.scene.collection
        for collection in collections:
            for theirs, kept in ((collection.objects, top.objects), (collection.children, top.children)):
                for block in theirs:
                    if block not in old and block.name not in kept:
                        kept.link(block)
        bpy.context.view_layer.update()
        for child in data.objects:
            if child.parent in old and child not in old:
                matrix = child.matrix_world.copy()
                child.parent, child.matrix_world = None, matrix
        data.batch_remove(old)
        for kind in (data.node_groups, data.objects, data.meshes, data.curves, data.materials, data.images):
            data.batch_remove([block for block in kind if not block.users and self.is_own(block)])

    def mesh_in(self, file):
        if file not in self.sources:
            images = set(bpy.data.images)
            bpy.ops.import_scene.gltf(filepath=os.path.join(self.folder, file))
            (imported,) = bpy.context.selected_objects
            mesh = self.sources[file] = self.own(imported.data)
            bpy.data.objects.remove(imported)
            for slot, material in enumerate(mesh.materials):
                if material:
                    mesh.materials[slot] = self.materials.setdefault(look_of(material), self.own(material))
                    if not material.users:
                        bpy.data.materials.remove(material)
            for image in set(bpy.data.images) - images:
                self.own(image) if image.users else bpy.data.images.remove(image)
        return self.sources[file]

    def project_source(self, path):
        """A collection or an object's data: by name in this file, or as kit.blend/Collection/Inn."""
        if path not in self.sources:
            library = re.fullmatch(r"(.+\.blend)[/\\](Collection|Object)[/\\](.+)", path)
            found = None
            if library:
                file, kind = os.path.join(self.folder, bpy.path.abspath(library[1])), library[2].lower() + "s"
                if os.path.isfile(file):
                    with bpy.data.libraries.load(file, link=True) as (offered, taken):
                        setattr(taken, kind, [name for name in getattr(offered, kind) if name == library[3]])
                    found = next(iter(getattr(taken, kind)), None)
            else:
                found = bpy.data.collections.get(path) or bpy.data.objects.get(path)
            self.sources[path] = getattr(found, "data", found)
            if not self.sources[path]:
                print(f"Worldloom: {path!r} was not found, so the exported model stands in for it.")
        return self.sources[path]

    def add_objects(self, source, rows, collection):
        is_collection = isinstance(source, bpy.types.Collection)
        for row, placement in rows:
            thing = self.new_object(row["id"], None if is_collection else source, collection)
            if is_collection:
                thing.instance_type, thing.instance_collection = "COLLECTION", source
            place(thing, placement)
            label(thing, row)

    def add_points(self, source, rows, collection):
        """One object for many things: points, and geometry nodes that put the mesh on each."""
        points = self.own(bpy.data.meshes.new(source.name + " points"))
        points.from_pydata([placement["position"] for _, placement in rows], [], [])
        turns = [Quaternion(numpy.roll(placement["rotation"], 1)).to_euler() for _, placement in rows]
        for name, values in (("rotation", turns), ("scale", [placement["scale"] for _, placement in rows])):
            points.attributes.new(name, "FLOAT_VECTOR", "POINT").data.foreach_set("vector", numpy.ravel(values))
        thing = self.new_object(points.name, points, collection)
        thing["ids"] = [row["id"] for row, _ in rows]

        tree = self.own(bpy.data.node_groups.new(points.name, "GeometryNodeTree"))
        for side in ("INPUT", "OUTPUT"):
            if hasattr(tree, "interface"):
                tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
            else:
                getattr(tree, side.lower() + "s").new("NodeSocketGeometry", "Geometry")

        def node(kind, x, y):
            made = tree.nodes.new(kind)
            made.location = (x, y)
            return made

        instancer, model = node("GeometryNodeInstanceOnPoints", 0, 0), node("GeometryNodeObjectInfo", -250, -80)
        model.inputs["Object"].default_value = self.own(bpy.data.objects.new(source.name, source))
        model.inputs["As Instance"].default_value = True
        tree.links.new(node("NodeGroupInput", -250, 0).outputs[0], instancer.inputs["Points"])
        tree.links.new(model.outputs["Geometry"], instancer.inputs["Instance"])
        for name, y in (("Rotation", -320), ("Scale", -460)):
            attribute = node("GeometryNodeInputNamedAttribute", -250, y)
            attribute.data_type, attribute.inputs["Name"].default_value = "FLOAT_VECTOR", name.lower()
            tree.links.new(next(socket for socket in attribute.outputs if socket.enabled), instancer.inputs[name])
        tree.links.new(instancer.outputs[0], node("NodeGroupOutput", 250, 0).inputs[0])
        thing.modifiers.new("Instances", "NODES").node_group = tree

    def batches_of(self, table):
        """Its rows and their placements, by what they show; and the same for their colliders."""
        shown, solid = {}, {}
        for row in self.read(table["file"])["instances"]:
            model = self.models.get(row.get("model"))
            source = "engine" in row and self.project_source(row["engine"]["path"])
            placement = row["engine"] if source else row
            source = source or model and self.mesh_in(model["levels"][0]["file"])
            shown.setdefault(source, []).append((row, placement))
            if model and "collider" in model:
                file = model["collider"].get("file", model["levels"][0]["file"])
                solid.setdefault(self.mesh_in(file), []).append(({**row, "id": row["id"] + "/collider"}, row))
        return shown, solid

    def add_batches(self, batches, collection):
        for source, rows in batches.items():
            many = isinstance(source, bpy.types.Mesh) and len(rows) > self.most_objects
            (self.add_points if many else self.add_objects)(source, rows, collection)

    def pixels(self, file):
        """Red, green and blue from 0 to 1 for each sample, from the north-west."""
        image = bpy.data.images.load(os.path.join(self.folder, file))
        image.colorspace_settings.is_data = True
        width, height = image.size
        values = numpy.empty(4 * width * height, numpy.float32)
        image.pixels.foreach_get(values)
        bpy.data.images.remove(image)
        return values.reshape(height, width, 4)[::-1].reshape(-1, 4)

    def add_ground(self, ground, collection):
        material = self.own(bpy.data.materials.new("ground"))
        material.use_nodes = True
        shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
        shader.inputs["Roughness"].default_value = 1
        paint = material.node_tree.nodes.new("ShaderNodeVertexColor")
        paint.layer_name, paint.location = "Color", (-250, 250)
        material.node_tree.links.new(paint.outputs["Color"], shader.inputs["Base Color"])

        low, high = ground["range"]
        for tile in ground["tiles"]:
            width, height = tile["size"]
            row, column = numpy.divmod(numpy.arange(width * height, dtype=numpy.int32), width)
            heights = self.pixels(tile["heightmap"])[:, 0] * (high - low)
            vertices = numpy.stack([column * ground["spacing"][0], row * -ground["spacing"][1], heights], 1)
            # Each cell is cut from north-east to south-west, as the ground that things were placed on.
            first = numpy.flatnonzero((column < width - 1) & (row < height - 1))
            corners = (first[:, None] + [0, width, 1, 1, width, width + 1]).astype(numpy.int32).ravel()

            mesh = self.own(bpy.data.meshes.new(f"ground {tile['column']},{tile['row']}"))
            mesh.vertices.add(len(vertices))
            mesh.vertices.foreach_set("co", vertices.astype(numpy.float32).ravel())
            mesh.loops.add(len(corners))
            mesh.loops.foreach_set("vertex_index", corners)
            mesh.polygons.add(len(corners) // 3)
            mesh.polygons.foreach_set("loop_start", numpy.arange(0, len(corners), 3, dtype=numpy.int32))
            if bpy.app.version < (3, 6):
                mesh.polygons.foreach_set("loop_total", numpy.full(len(corners) // 3, 3, numpy.int32))
            mesh.polygons.foreach_set("use_smooth", numpy.ones(len(corners) // 3, bool))
            mesh.update(calc_edges=True)

            srgb = self.pixels(tile["color"])
            linear = numpy.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
            mesh.attributes.new("Color", "FLOAT_COLOR", "POINT").data.foreach_set("color", linear.ravel())
            for kind, file in zip(ground["cover"], tile["cover"]):
                share = numpy.ascontiguousarray(self.pixels(file)[:, 0])
                mesh.attributes.new("cover_" + kind["name"], "FLOAT", "POINT").data.foreach_set("value", share)
            mesh.materials.append(material)
            thing = self.new_object(mesh.name, mesh, collection)
            thing.location, thing["role"] = tile["position"], "ground"

    def add_spline(self, row, collection):
        curve = self.own(bpy.data.curves.new(row["id"], "CURVE"))
        curve.dimensions, curve.twist_mode = "3D", "Z_UP"
        spline = curve.splines.new("POLY")
        spline.use_cyclic_u = row["closed"]
        spline.points.add(len(row["points"]) - 1)
        for point, given in zip(spline.points, row["points"]):
            point.co, point.radius = (*given["position"], 1), given.get("width", 2) / 2
        label(self.new_object(row["id"], curve, collection), row)

    def run(self):
        # Checked before the last import is cleared, so that a broken export costs nothing.
        splines = self.read(self.manifest["splines"])["splines"]
        missing = [name for name in self.manifest["files"] if not os.path.isfile(os.path.join(self.folder, name))]
        if missing:
            raise FileNotFoundError(f"{missing[0]} is missing from {self.folder}. Export the world again.")
        if bpy.context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        self.clear()
        # Models first: each import is slower the more the scene holds.
        tables = [(table["node"], *self.batches_of(table)) for table in self.manifest["tables"]]

        root = self.own(new_collection(os.path.basename(self.folder), bpy.context.scene.collection))
        groups = {}

        def group(kind, name):
            if (kind, name) not in groups:
                groups[kind, name] = self.own(new_collection(name, root))
            return groups[kind, name]

        if "ground" in self.manifest:
            self.add_ground(self.manifest["ground"], group("own", "ground"))
        for node, shown, solid in tables:
            self.add_batches(shown, group("node", node))
            if solid:
                colliders = group("own", "colliders")
                colliders.hide_render = colliders.hide_viewport = True
                self.add_batches(solid, colliders)
        for row in splines:
            self.add_spline(row, group("own", "splines"))
        return root


def main():
    parser = argparse.ArgumentParser(prog="worldloom_import.py")
    parser.add_argument("--save", metavar="FILE.blend", help="save the result")
    parser.add_argument("--most-objects", type=int, default=2000, help="of one model; more become geometry nodes")
    options = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else [])
    importer = Importer(own_folder(), options.most_objects)
    importer.run()
    print(f"Worldloom: imported {sum(importer.manifest['counts'].values())} things from {importer.folder}.")
    if options.save:
        bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath(options.save))


if __name__ == "__main__":
    main()
