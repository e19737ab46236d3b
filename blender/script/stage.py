"""Loading a scene and giving it a ground and light."""

import bpy
import numpy
from mathutils import Vector

import ground
import light
import surfaces
from job import Job

Objects = dict[str, list[bpy.types.Object]]  # the mesh objects that make up each id

if bpy.app.version < (3, 5, 0):
    vars(numpy).setdefault("bool", bool)  # that glTF importer uses an alias which NumPy 1.24 lacks


def clear() -> None:
    """Leaves nothing of the last job."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def load(path: str) -> Objects:
    """Imports a GLB and names each object by its id. Pass indexes count the ids from one."""
    bpy.ops.import_scene.gltf(filepath=path)
    objects: Objects = {}
    indexes: dict[str, int] = {}
    for part in [o for o in bpy.context.scene.objects if o.type == "MESH"]:
        root = part
        while root.parent:
            root = root.parent
        root.name = name = str(root.get("id", root.name))
        objects.setdefault(name, []).append(part)
        part.pass_index = indexes.setdefault(name, len(objects))
    bpy.context.view_layer.update()
    return objects


def unmetal(material: bpy.types.Material) -> None:
    """Wholly rough metal is glTF's default and seldom meant. Blender 3 renders it far darker than its colour."""
    for node in material.node_tree.nodes if material.node_tree else ():
        if node.type == "BSDF_PRINCIPLED":
            sockets = node.inputs["Metallic"], node.inputs["Roughness"]
            if all(not socket.is_linked and socket.default_value > 0.99 for socket in sockets):
                sockets[0].default_value = 0


def dress(job: Job, objects: Objects) -> None:
    """Adds the ground and the light that suit the job's first shot."""
    shot, room = job["shots"][0], job["room"]
    parts = [part for group in objects.values() for part in group]
    ground.lay(job, parts, Vector(shot["target"]), shot["span"])
    viewer = Vector(shot["axes"][2])
    if room:
        light.interior(viewer, room)
        for window in room["windows"]:
            objects.get(window["wall"], []).append(light.outlook(window, room["wall"]))  # cut away with its wall
    elif surfaces.SURFACES[job["ground"]].outdoors:
        light.daylight(viewer)
    else:
        light.studio(viewer)
    for material in bpy.data.materials:
        unmetal(material)
        # Glowing surfaces would draw light samples away from the lamps.
        if hasattr(material.cycles, "emission_sampling"):
            material.cycles.emission_sampling = "NONE"
        else:
            material.cycles.sample_as_light = False
