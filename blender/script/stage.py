"""Loading a scene and giving it a ground and light."""

import bpy
import numpy
from mathutils import Vector

import ground
import light
import materials
import rooms
import sites
import surfaces
from job import Job
from materials import read
from shapes import Objects

LAYER = 1e-5  # the gap put between coincident faces, as a share of their mesh's size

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
        if "id" not in root and root.name == sites.NAME:
            continue
        root.name = name = str(root.get("id", root.name))
        objects.setdefault(name, []).append(part)
        part.pass_index = indexes.setdefault(name, len(objects))
    bpy.context.view_layer.update()
    return objects


def unstick(mesh: bpy.types.Mesh) -> None:
    """Parts faces that lie in one plane, which would shade each other black, by a few hundredths of a millimetre."""
    points, normals = (read(mesh.vertices, name, numpy.float32, 3) for name in ("co", "normal"))
    if not mesh.polygons:
        return
    layers = numpy.zeros((len(points), 1))
    slots = read(mesh.polygons, "material_index", numpy.int32).repeat(read(mesh.polygons, "loop_total", numpy.int32).ravel(), 0)
    layers[read(mesh.loops, "vertex_index", numpy.int32).ravel()] = slots % 7
    layers += numpy.random.default_rng(1).uniform(0.5, 1, layers.shape)
    mesh.vertices.foreach_set("co", (points + normals * layers * numpy.ptp(points, 0).max() * LAYER).ravel())
    mesh.update()


def dress(job: Job, objects: Objects) -> None:
    """Adds the ground and the light that suit the job's first shot."""
    shot, room = job["shots"][0], job["room"]
    parts = [part for group in objects.values() for part in group]
    meshes = dict.fromkeys(part.data for part in parts)
    materials.prepare(meshes)
    for mesh in meshes:
        unstick(mesh)
    viewer = Vector(shot["axes"][2])
    if not job["site"]:
        ground.lay(job, parts, Vector(shot["target"]), shot["span"])
    if job["site"]:
        sites.dress(job["site"], objects, shot)
    elif room:
        rooms.finish(room, objects, shot["hide"])
        light.interior(viewer, room, shot["hide"])
    elif surfaces.SURFACES[job["ground"]].horizon == light.DAY_HORIZON:
        light.daylight(viewer)
    else:
        light.studio(viewer)
    for material in bpy.data.materials:
        # Glowing surfaces would draw light samples away from the lamps.
        if hasattr(material.cycles, "emission_sampling"):
            material.cycles.emission_sampling = "NONE"
        else:
            material.cycles.sample_as_light = False
