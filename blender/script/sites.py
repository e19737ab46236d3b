"""What a site needs beside its GLB: patterns on its ground, and for a floor its ceilings and light."""

import math

import bpy
from mathutils import Vector

import grass
import ground
import light
import rooms
import shapes
import surfaces
from job import Shot, Site
from nodes import material

NAME = "Site"  # of the node that holds the ground
PREFIX = "ground "  # of the materials that stand for a ground's pattern
OPEN_WATER = 100_000  # square metres, from which water has waves


def take_ground(reach: float, horizon: tuple[float, float, float]) -> tuple[bpy.types.Object, dict[int, list[float]]]:
    """Gives the ground of the GLB its patterns, and moves it among the scenery. Also returns the colour of each material slot of grass."""
    old = bpy.data.objects[NAME]
    mesh, lawns = old.data, {}
    for slot, plain in enumerate(mesh.materials):
        if plain.name.startswith(PREFIX):
            kind = plain.name.removeprefix(PREFIX).partition(".")[0]
            color = list(next(n for n in plain.node_tree.nodes if n.type == "BSDF_PRINCIPLED").inputs["Base Color"].default_value[:3])
            if kind == "water":
                kind = "still" if sum(p.area for p in mesh.polygons if p.material_index == slot) < OPEN_WATER else "sea"
            elif kind == "grass":
                lawns[slot] = color
            mesh.materials[slot] = surfaces.make(kind, (0, 0, 0), reach, color, horizon)
    made = shapes.add(NAME, mesh)
    made.matrix_world = old.matrix_world
    bpy.data.objects.remove(old)
    return made, lawns


def smooth(land: bpy.types.Object) -> None:
    """Shades hills smooth, and leaves kerbs and banks sharp. Those have vertices of their own."""
    mesh = land.data
    mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
    mesh.update()


def dress(site: Site, objects: shapes.Objects, shot: Shot) -> None:
    """Finishes a site for its main shot."""
    viewer = Vector(shot["axes"][2])
    if not site["spaces"]:
        land, lawns = take_ground(surfaces.HORIZON, light.DAY_HORIZON)
        land.name = "Ground"
        smooth(land)
        grass.cover(land, lawns, [part for parts in objects.values() for part in parts], shot)
        light.daylight(viewer, 42, 50)  # which reaches into a street
        return
    take_ground(math.inf, light.ROOM_HORIZON)[0].name = "Floor"
    reach = 40 * max(abs(x) for space in site["spaces"] for corner in space["outline"] for x in corner)
    ground.sheet("Ground", shapes.rectangle(reach, reach, -ground.SLAB), surfaces.make("backdrop", (0, 0, 0), reach), [])
    edge = material("Floor edge")
    dark = edge.finish(edge.matt(rooms.TRIM_COLORS["cut"]))
    for space in site["spaces"]:
        shapes.prism("Floor edge", space["outline"], -ground.SLAB, -ground.SINK * 10, dark)
        ground.ceiling([(x, y, space["height"] + ground.SINK) for x, y in space["outline"]], space["ceiling"])
        rooms.finish(space, objects, shot["hide"])
    light.from_above(viewer)
