"""What makes bare walls look like a room."""

import bpy
from mathutils import Vector

import shapes
from job import Shell, Window
from nodes import material

TRIM_COLORS = {"skirting": (0.86, 0.86, 0.85), "cut": (0.075, 0.08, 0.09)}


def outlook(window: Window, wall: float) -> bpy.types.Object:
    """The bright sky that the camera sees through a window."""
    t = material("Outlook")
    sill = window["center"][2] - window["height"] / 2
    rise = t.remap(t.vector("DOT_PRODUCT", t.position(), (0, 0, 1)), sill, sill + window["height"])
    glow = t.finish(t.node("Emission", {"Color": t.mix(rise, (0.9, 0.95, 1), (0.5, 0.72, 1))})[0])
    inward = Vector(window["inward"])
    middle, along = Vector(window["center"]) - inward * wall * 0.51, inward.cross(Vector((0, 0, 1)))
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


def finish(room: Shell, objects: shapes.Objects, near: list[str]) -> None:
    """Adds to each wall what is cut away with it. Light passes through the near ones even where they are shown."""
    trees = {kind: material(kind.title()) for kind in TRIM_COLORS}
    paints = {kind: t.finish(t.matt(TRIM_COLORS[kind])) for kind, t in trees.items()}
    for trim in room["trims"]:
        if wall := objects.get(trim["wall"]):
            wall.append(shapes.prism(trim["kind"].title(), trim["outline"], trim["bottom"], trim["top"], paints[trim["kind"]]))
            wall[-1].pass_index = wall[0].pass_index
    for window in room["windows"]:
        objects.get(window["wall"], []).append(outlook(window, room["wall"]))
        for part in objects.get(window["id"], []):
            clean_glass(part)
    for name in near:
        for part in objects.get(name, []):
            part.visible_shadow = part.visible_diffuse = False
