"""Imports a GLB into Blender and prints, as JSON, where its trees stand. Blender's Z is up and its Y is north."""

import json
import sys

import bpy
import numpy
from mathutils import Vector
from mathutils.bvhtree import BVHTree

# Blender 3.4's importer uses a name that newer NumPy dropped.
numpy.bool = bool
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])

tiles = [each for each in bpy.context.scene.objects if each.get("role") == "ground"]
trees = [each for each in bpy.context.scene.objects if each.get("role") == "plant"]
corners, faces = [], []
for tile in tiles:
    faces += [[len(corners) + index for index in face.vertices] for face in tile.data.polygons]
    corners += [tile.matrix_world @ vertex.co for vertex in tile.data.vertices]
ground = BVHTree.FromPolygons(corners, faces)

bases, heights = [], []
for tree in trees:
    levels = [(tree.matrix_world @ vertex.co).z for vertex in tree.data.vertices]
    beneath = ground.ray_cast(tree.matrix_world.translation + Vector((0, 0, 100)), Vector((0, 0, -1)))[0]
    bases.append(min(levels) - beneath.z)
    heights.append(max(levels) - min(levels))

found = {
    "trees": len(trees),
    "treeMeshes": len({tree.data.name for tree in trees}),
    "materials": len(bpy.data.materials),
    "groundHasColours": all(len(tile.data.color_attributes) > 0 for tile in tiles),
    "highestBase": max(bases),
    "shortestTree": min(heights),
    "north": round(max(corner.y for corner in corners)),
    "east": round(max(corner.x for corner in corners)),
}
print("MEASURED", json.dumps(found))
