"""Rain and snow that fall before the camera, and fog."""

import math

import bpy
import numpy
from mathutils import Vector

import shapes
from job import Rig, Shot
from nodes import material

# How many drops there are, their length and breadth as shares of the picture's height, and their opacity.
KINDS = {"rain": (1500, 0.05, 0.0013, 0.4), "snow": (1700, 0.0052, 0.0046, 1.0)}


def fall(rig: Rig, shot: Shot) -> None:
    """Scatters drops between the camera and what it looks at, and some way beyond."""
    count, length, breadth, opacity = KINDS[rig["falling"]]
    rng = numpy.random.default_rng(1)
    right, up, back = numpy.array(shot["axes"])
    eye = numpy.array(shot["position"])
    distance = numpy.linalg.norm(shot["target"] - eye)
    depth = rng.uniform(0.15, 1.1, (count, 1))
    span = shot["span"] * (depth if shot["field"] else 1)
    across, down = rng.uniform(-0.55, 0.55, (2, count, 1))
    middle = eye - back * distance * depth + (right * across * shot["width"] / shot["height"] + up * down) * span
    size = span * rng.uniform(0.5, 1, (count, 1)) / numpy.sqrt(depth) / 2
    turns = [i * math.tau / 6 for i in range(6)]
    corners = [middle + (right * math.cos(turn) * breadth + (up + 0.12 * right) * math.sin(turn) * length) * size for turn in turns]
    t = material(rig["falling"].title())
    level = 0.25 * rig["level"] + 1.25 * max(rig["sky"]["ambient"][0])
    drop = t.finish(t.either(opacity, t.node("BsdfTransparent")[0], t.node("Emission", {"Color": (0.94 * level, 0.97 * level, level)})[0]))
    faces = numpy.arange(6 * count).reshape(-1, 6).tolist()
    made = shapes.add(drop.name, shapes.mesh(drop.name, numpy.stack(corners, 1).reshape(-1, 3).tolist(), faces, drop))
    made.visible_shadow = made.visible_diffuse = made.visible_glossy = made.visible_transmission = False


def reach(rig: Rig, shot: Shot) -> tuple[float, float]:
    """The distance at which fog starts, and how much farther it hides everything."""
    distance = (Vector(shot["target"]) - Vector(shot["position"])).length
    return 0.5 * distance, 3.6 * distance / rig["fog"] ** 2.5


def fog(rig: Rig, shot: Shot) -> None:
    """A box of glowing air, for the saved file. Our own pictures get their fog from the mist pass, which costs nothing."""
    start, depth = reach(rig, shot)
    t = material("Fog")
    absorbed = t.node("VolumeAbsorption", {"Color": (0, 0, 0), "Density": 2 / depth})[0]
    glow = t.node("Emission", {"Color": tuple(rig["sky"]["beyond"]), "Strength": 2 / depth})[0]
    t.node("OutputMaterial", {"Volume": t.node("AddShader", {0: absorbed, 1: glow})[0]})
    half = start + depth
    made = shapes.prisms("Fog", [(shapes.rectangle(half, half, 0), -half, half)], t.owner)
    made.location, made.display_type, made.visible_shadow, made.visible_diffuse = shot["position"], "WIRE", False, False


def mist(rig: Rig, shot: Shot) -> None:
    """Makes the mist pass the share of each pixel that fog hides."""
    settings = bpy.context.scene.world.mist_settings
    (settings.start, settings.depth), settings.falloff = reach(rig, shot), "LINEAR"
