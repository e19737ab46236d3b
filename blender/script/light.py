"""Sky and lamps. A white surface that faces up comes out at about one, so colours stay true."""

import math

import bpy
from mathutils import Matrix, Vector

import shapes
from job import Room, Window
from nodes import Color, Tree, material


def sky(horizon: Color, zenith: Color, seen_horizon: Color, seen_zenith: Color) -> None:
    """A smooth sky. The camera sees a more colourful one than that which lights the scene."""
    t = Tree(bpy.data.worlds.new("Sky"))
    rise = t.vector("DOT_PRODUCT", t.node("TexCoord")["Generated"], (0, 0, 1))
    lighting = t.mix(t.remap(rise, 0, 0.8), horizon, zenith)
    seen = t.mix(t.remap(rise, -0.05, 0.25), seen_horizon, seen_zenith)
    world = t.finish(t.node("Background", {"Color": t.mix(t.seen(), lighting, seen)})[0])
    world.cycles.sampling_method = "NONE"  # bounces find so even a sky; every light sample goes to the lamps
    bpy.context.scene.world = world


def lamp(name: str, kind: str, color: Color, energy: float, position: Vector, direction: Vector) -> bpy.types.Light:
    """A lamp that shines in a direction."""
    data = bpy.data.lights.new(name, kind)
    data.color, data.energy = color, energy
    made = shapes.add(name, data)
    made.location, made.rotation_euler = position, direction.to_track_quat("-Z", "Y").to_euler()
    made.visible_camera = False
    return data


def key(viewer: Vector, aside: float, elevation: float, color: Color, energy: float, softness: float) -> None:
    """The main light, so many degrees to the left of the direction to the viewer."""
    level = Vector((viewer.x, viewer.y, 0))
    level = Matrix.Rotation(math.radians(-aside), 3, "Z") @ (level.normalized() if level.length > 1e-3 else Vector((0, -1, 0)))
    to_light = level * math.cos(math.radians(elevation)) + Vector((0, 0, math.sin(math.radians(elevation))))
    lamp("Key light", "SUN", color, energy, to_light * 6, -to_light).angle = math.radians(softness)


def daylight(viewer: Vector) -> None:
    """A hazy sun in a blue sky."""
    sky((0.56, 0.59, 0.64), (0.34, 0.42, 0.56), (0.72, 0.8, 0.88), (0.3, 0.5, 0.85))
    key(viewer, 58, 44, (1, 0.93, 0.82), 3.2, 7)


def studio(viewer: Vector) -> None:
    """A large soft lamp in a pale room."""
    sky((0.44, 0.45, 0.47), (0.48, 0.5, 0.54), (0.66, 0.66, 0.66), (0.72, 0.73, 0.75))
    key(viewer, 58, 47, (1, 0.96, 0.9), 2.8, 20)


def interior(viewer: Vector, room: Room) -> None:
    """Warm light from the ceiling and the open side, and cool light from the windows."""
    sky((0.5, 0.5, 0.5), (0.62, 0.61, 0.6), (0.66, 0.66, 0.66), (0.72, 0.73, 0.75))
    key(viewer, 14, 48, (1, 0.94, 0.86), 1.75, 18)
    area = room["width"] * room["depth"]
    panel = lamp("Ceiling light", "AREA", (1, 0.86, 0.7), 1.3 * area, Vector((0, 0, room["height"] - 0.01)), Vector((0, 0, -1)))
    panel.shape, panel.size, panel.size_y = "RECTANGLE", room["width"] * 0.4, room["depth"] * 0.4
    for window in room["windows"]:
        inward = Vector(window["inward"])
        energy = 7 * window["width"] * window["height"]
        pane = lamp("Daylight", "AREA", (0.88, 0.94, 1), energy, Vector(window["center"]) + inward * room["wall"], inward)
        pane.shape, pane.size, pane.size_y = "RECTANGLE", window["width"], window["height"]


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
