"""What makes bare walls look like a room."""

import bpy
from mathutils import Vector

import light
import shapes
from job import Room, Sky, Window
from nodes import material

TRIM_COLORS = {"trim": (0.86, 0.86, 0.85), "cut": (0.075, 0.08, 0.09)}


def outlook(window: Window, wall: float, sky: Sky) -> bpy.types.Object:
    """What the camera sees through a window: the sky, trees and a lawn, as from the middle of the room."""
    t = material("Outlook")
    inward, center = Vector(window["inward"]), Vector(window["center"])
    middle, along = center - inward * wall * 0.9, inward.cross(Vector((0, 0, 1)))
    eye = center + inward * 3 - Vector((0, 0, 0.3 * window["height"]))
    ray = t.vector("NORMALIZE", t.vector("SUBTRACT", t.position(), tuple(eye)))
    if sky["hdri"]:
        color = t.node("TexEnvironment", {"Vector": ray}, image=light.panorama(sky["hdri"]))[0]
    else:
        rise = t.vector("DOT_PRODUCT", ray, (0, 0, 1))
        flat = t.node("CombineXYZ", {0: t.vector("DOT_PRODUCT", t.position(), tuple(along / 3)), 1: rise})[0]
        leaves = t.noise(flat, 0.035, 3, 0.75)
        crown = t.math(
            "MULTIPLY_ADD", t.noise(t.vector("MULTIPLY", flat, (1, 0.3, 0)), 0.17), 0.26, t.math("MULTIPLY_ADD", leaves, 0.09, -0.115)
        )
        trees = t.mix(t.remap(leaves, 0.3, 0.7), (0.1, 0.19, 0.09), (0.42, 0.56, 0.22))
        land = t.vector("MULTIPLY", t.mix(t.remap(rise, -0.045, -0.035), (0.45, 0.6, 0.24), trees), tuple(sky["land"]))
        land = t.mix(0.16, land, tuple(sky["seen"][0]))
        color = t.mix(t.remap(t.math("SUBTRACT", rise, crown), -0.003, 0.003), land, light.seen(t, ray, {**sky, "orb": None}))
    glow = t.finish(t.node("Emission", {"Color": color, "Strength": 1.2})[0])
    corners = [middle + along * x + Vector((0, 0, z)) for x, z, _ in shapes.rectangle(window["width"] / 2, window["height"] / 2, 0)]
    made = shapes.add("Outlook", shapes.mesh("Outlook", corners, [(0, 1, 2, 3)], glow))
    made.visible_shadow = made.visible_diffuse = False
    return made


def clean_glass(part: bpy.types.Object) -> None:
    """Makes the see-through panes of a window clear, as many models have them a murky grey."""
    for surface in part.data.materials:
        for node in surface.node_tree.nodes if surface and surface.node_tree else ():
            if node.type == "BSDF_PRINCIPLED" and node.inputs["Alpha"].default_value < 1:
                node.inputs["Alpha"].default_value = 0


def paint(kind: str) -> bpy.types.Material:
    """The material of a kind of trim."""
    if kind.title() not in bpy.data.materials:
        t = material(kind.title())
        t.finish(t.matt(TRIM_COLORS[kind]))
    return bpy.data.materials[kind.title()]


def finish(room: Room, objects: shapes.Objects, near: list[str], sky: Sky) -> None:
    """Adds to each wall what is cut away with it. Light passes through the near ones even where they are shown."""
    prisms: dict[tuple[str, str], list[shapes.Prism]] = {}
    for trim in room["trims"]:
        prisms.setdefault((trim["wall"], trim["kind"]), []).append((trim["outline"], trim["bottom"], trim["top"]))
    for (name, kind), pieces in prisms.items():
        if wall := objects.get(name):
            wall.append(shapes.prisms(kind.title(), pieces, paint(kind)))
            wall[-1].pass_index = wall[0].pass_index
    for window in room["windows"]:
        objects.get(window["wall"], []).append(outlook(window, room["wall"], sky))
        for part in objects.get(window["id"], []):
            clean_glass(part)
    for name in near:
        for part in objects.get(name, []):
            part.visible_shadow = part.visible_diffuse = False
