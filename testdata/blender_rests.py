"""Run inside Blender with the .blend file of some land as the last argument.

Prints as JSON, for each object, the least height of its points over the ground, by rays.
"""

import json
import sys

import bpy
from mathutils.bvhtree import BVHTree

bpy.ops.wm.open_mainfile(filepath=sys.argv[-1])
bpy.context.view_layer.update()
land = bpy.data.objects["Ground"]
ground = BVHTree.FromPolygons([land.matrix_world @ v.co for v in land.data.vertices], [p.vertices for p in land.data.polygons])
gaps: dict[str, float] = {}
for part in bpy.data.objects:
    root = part
    while root.parent:
        root = root.parent
    if part.type == "MESH" and "id" in root:
        points = (part.matrix_world @ v.co for v in part.data.vertices)
        hits = ((p, ground.ray_cast((p.x, p.y, p.z + 10), (0, 0, -1))[0]) for p in points)
        gaps[root["id"]] = min(gaps.get(root["id"], 1e9), *(p.z - hit.z for p, hit in hits if hit))
print("\n" + json.dumps(gaps))
