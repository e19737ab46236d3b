"""Run inside Blender with a .blend or .obj file as the last argument. Prints as JSON the bounds of each mesh."""

import json
import os
import sys

import bpy
import numpy as np

path = sys.argv[-1]
if path.endswith(".blend"):
    bpy.ops.wm.open_mainfile(filepath=path)
else:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.obj_import(filepath=path)
bpy.context.view_layer.update()
bounds = {}
for o in bpy.data.objects:
    if o.type == "MESH" and o.data.polygons:
        points = np.array([o.matrix_world @ o.data.vertices[loop.vertex_index].co for loop in o.data.loops])
        bounds[o.name] = [*points.min(0), *points.max(0)]
pictures = [image for image in bpy.data.images if image.source == "FILE"]
problems = [i.name for i in pictures if not i.packed_file and not os.path.exists(bpy.path.abspath(i.filepath))]
if path.endswith(".blend"):
    problems += [f"no {kind}" for kind in ("CAMERA", "LIGHT") if all(o.type != kind for o in bpy.data.objects)]
print("\n" + json.dumps({"bounds": bounds, "textures": len(pictures), "problems": problems}))
