"""What a site needs beside its GLB: patterns on its ground, and for a floor its ceilings."""

import math

import bpy
from mathutils import Color

import grass
import ground
import rooms
import shapes
import surfaces
from job import Job, Rig

OPEN_WATER = 100_000  # square metres, from which water has waves


def take_ground(name: str, drawn: bpy.types.Object, reach: float, rig: Rig) -> tuple[bpy.types.Object, dict[int, list[float]]]:
    """A copy of the GLB's ground with its patterns, and the colour of each of its material slots of grass."""
    mesh, lawns = drawn.data.copy(), {}
    for slot, plain in enumerate(mesh.materials):
        if plain.name.startswith("ground "):
            _, kind, digits = plain.name.partition(".")[0].split()
            color = list(Color([c / 255 for c in bytes.fromhex(digits[1:])]).from_srgb_to_scene_linear())
            if kind == "water":
                kind = "still" if sum(p.area for p in mesh.polygons if p.material_index == slot) < OPEN_WATER else "sea"
            elif kind == "grass" and not rig["snowed"]:
                lawns[slot] = color
            mesh.materials[slot] = surfaces.make(kind, (0, 0, 0), reach, rig, color)
    mesh.name = name
    return shapes.add(name, mesh), lawns


def smooth(land: bpy.types.Object) -> None:
    """Shades hills smooth, and leaves kerbs and banks sharp. Those have vertices of their own."""
    mesh = land.data
    mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
    mesh.update()


def dress(job: Job, drawn: bpy.types.Object, objects: shapes.Objects) -> None:
    """Finishes a site for its main shot."""
    spaces, shot, rig = job["site"]["spaces"] if job["site"] else [], job["shots"][0], job["rig"]
    if not spaces:
        land, lawns = take_ground("Ground", drawn, surfaces.HORIZON, rig)
        smooth(land)
        grass.cover(land, lawns, [part for parts in objects.values() for part in parts], shot)
        return
    take_ground("Floor", drawn, math.inf, rig)
    reach = 40 * max(abs(x) for space in spaces for corner in space["outline"] for x in corner)
    ground.sheet(
        "Ground", shapes.rectangle(reach, reach, -ground.SLAB), surfaces.make("backdrop", (0, 0, 0), reach, rig, rig["backdrop"]), []
    )
    shapes.prisms("Floor edge", [(space["outline"], -ground.SLAB, -ground.SINK * 10) for space in spaces], rooms.paint("cut"))
    for space in spaces:
        ground.ceiling([(x, y, space["height"] + ground.SINK) for x, y in space["outline"]], space["ceiling"], rig)
        rooms.finish(space, objects, shot["hide"], rig["sky"])
