"""Prints what an artist sees in the outliner of a .blend file, as JSON."""

import json
import sys

import bpy

bpy.ops.wm.open_mainfile(filepath=sys.argv[-1])
objects = {
    o.name: {"parent": o.parent.name if o.parent else "", "collection": o.users_collection[0].name, "data": o.data.name, "type": o.type}
    for o in bpy.context.scene.objects
}
loose = [image.name for image in bpy.data.images if image.source == "FILE" and not image.packed_file]
print(json.dumps({"objects": objects, "materials": [m.name for m in bpy.data.materials], "images": len(bpy.data.images), "loose": loose}))
