"""The ground of an open scene, and the floor and ceiling of a room."""

import math

import bpy
from mathutils import Vector, geometry

import grass
import rooms
import shapes
import surfaces
from job import Job, Rig
from nodes import material

SLAB = 0.1  # the thickness of a room's floor, in metres
SINK = 0.0002  # keeps the ground from sharing a plane with what stands on it


def waterline(part: bpy.types.Object, level: float) -> list[Vector]:
    """The outline at a level of a hull that keeps water out, or nothing for any other object."""
    low, high = shapes.bounds(part)
    middle, reach = Vector(((low.x + high.x) / 2, (low.y + high.y) / 2, level)), (high - low).length
    if not low.z < level - 0.002 < high.z or shapes.cast(part, middle, (0, 0, -1)) is None:
        return []
    outline = []
    for i in range(96):
        outward = Vector((math.cos(i * math.tau / 96), math.sin(i * math.tau / 96), 0))
        hit = shapes.cast(part, middle + outward * reach, -outward)
        if hit is None or (hit - middle).dot(outward) <= 0:
            return []
        outline.append(middle.lerp(hit, 0.995))
    return outline


def sheet(name: str, corners: list[shapes.Point], surface: bpy.types.Material, afloat: list[bpy.types.Object]) -> bpy.types.Object:
    """A level surface with a hole for each hull afloat in it."""
    loops = [[Vector(corner) for corner in corners], *filter(None, (waterline(part, corners[0][2]) for part in afloat))]
    points = [point for loop in loops for point in loop]
    faces = [face if geometry.normal([points[i] for i in face]).z > 0 else face[::-1] for face in geometry.tessellate_polygon(loops)]
    return shapes.add(name, shapes.mesh(name, points, faces, surface))


def lay(job: Job, parts: list[bpy.types.Object], center: Vector, span: float) -> None:
    """Adds "Ground" and, in a room, "Floor" and "Ceiling". The main picture is span high at center."""
    kind, room, rig = job["ground"], job["room"], job["rig"]
    level = (job["waterline"] if kind == "water" else 0) - SINK
    size = max([span, *((corner - center).length for part in parts for corner in shapes.bounds(part))])
    reach, middle = 40 * size, (center.x, center.y, 0)
    afloat = parts if kind == "water" else []
    limit = (math.inf, math.inf)
    if room is None:
        corners: list[shapes.Point] = [(x + center.x, y + center.y, z) for x, y, z in shapes.rectangle(reach, reach, level)]
        sheet("Ground", corners, surfaces.make(kind, middle, reach, rig, rig["backdrop"] if kind == "plain" else None), afloat)
    else:
        limit = (room["width"] / 2, room["depth"] / 2)
        x, y = limit[0] + room["wall"], limit[1] + room["wall"]
        sheet("Ground", shapes.rectangle(reach, reach, -SLAB), surfaces.make("backdrop", middle, reach, rig, rig["backdrop"]), [])
        sheet("Floor", shapes.rectangle(x, y, level), surfaces.make(kind, middle, math.inf, rig, room["floor"]), afloat)
        sides = [(i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4) for i in range(4)]
        corners = shapes.rectangle(x, y, -SLAB) + shapes.rectangle(x, y, level)
        shapes.add("Floor edge", shapes.mesh("Floor edge", corners, sides, rooms.paint("cut")))
        ceiling(shapes.rectangle(x, y, room["height"] + SINK), room["ceiling"], rig)
    if kind == "grass" and not rig["snowed"]:
        grass.grow(parts, center, span, limit)


def ceiling(corners: list[shapes.Point], color: list[float], rig: Rig) -> None:
    """Only the camera sees the ceiling. The sky lights the room through it, with little noise."""
    t = material("Ceiling")
    glow = t.node("Emission", {"Color": tuple(0.9 * c * sky for c, sky in zip(color, rig["sky"]["ambient"][1], strict=True))})[0]
    made = sheet("Ceiling", corners, t.finish(t.node("AddShader", {0: t.matt(tuple(color)), 1: glow})[0]), [])
    made.visible_shadow = made.visible_diffuse = made.visible_glossy = made.visible_transmission = False
