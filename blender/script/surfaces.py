"""What each ground looks like. Patterns have their real size, with detail from metres to millimetres."""

import math
from collections.abc import Callable
from typing import NamedTuple

import bpy

from job import Rig
from nodes import Color, Socket, Tree, material

LOW_LIGHT = 0.6  # the level of a dramatic set-up is below this
DEEP_IN_SNOW = ("grass", "sand", "furrows", "raked")  # where nobody treads it down
NEVER_SNOWED = ("plain", "backdrop", "snow", "water", "still", "sea")
HORIZON = 1500  # metres that the land of a site reaches


def plain(t: Tree) -> Socket:
    """A studio floor, which mirrors a little of what stands on it."""
    return t.polished(SURFACES["plain"].color, 0.22, ior=1.3)


def backdrop(t: Tree) -> Socket:
    """What a room stands on: cool and darker, to set off its walls."""
    return t.matt(SURFACES["backdrop"].color)


def meadow(t: Tree) -> Socket:
    """The colour of grass from place to place, which the turf and its blades share."""
    return t.mix(t.remap(t.noise(t.position(), 2.4, 2, 0.8), 0.3, 0.7), (0.14, 0.25, 0.075), (0.235, 0.32, 0.1))


def turf(t: Tree) -> Socket:
    """What shows between the blades of grass, and stands for them far away."""
    at = t.position()
    color = t.vary(t.vary(t.mix(0.2, meadow(t), (0.05, 0.05, 0.02)), t.noise(at, 0.25, 5, 0.85), 0.5), t.noise(at, 40, 3, 0.6), 0.22)
    return t.matt(color)


def cells(t: Tree, at: Socket, size: tuple[float, float], joint: float) -> tuple[Socket, Socket]:
    """A random number for each rectangle of a grid, and a mask that is zero in the joints."""
    scaled = t.vector("DIVIDE", at, (*size, 1))
    inside = t.vector("ABSOLUTE", t.vector("SUBTRACT", t.vector("FRACTION", scaled), (0.5, 0.5, 0)))
    edge = t.node("SeparateXYZ", {0: t.vector("MULTIPLY", t.vector("SUBTRACT", (0.5, 0.5, 0), inside), (*size, 1))})
    return t.random(t.vector("FLOOR", scaled)), t.remap(t.math("MINIMUM", edge[0], edge[1]), joint / 4, joint)


def wood(t: Tree) -> Socket:
    """Staggered oak boards."""
    length, width = 1.5, 0.14
    at = t.position()
    row = t.random(t.vector("FLOOR", t.vector("MULTIPLY", at, (0, 1 / width, 0))))
    at = t.vector("MULTIPLY_ADD", row, (length, 0, 0), at)
    board, joint = cells(t, at, (length, width), 0.0016)
    along = t.vector("MULTIPLY_ADD", at, (0.06, 1, 0), t.math("MULTIPLY", board, 9))
    figure = t.noise(along, 0.07, 1)
    rings = t.math("FRACT", t.math("MULTIPLY", figure, 13))
    color = t.vary(t.mix(board, (0.36, 0.205, 0.10), (0.50, 0.325, 0.175)), figure, 0.16)
    color = t.vary(t.vary(color, rings, 0.055), t.noise(along, 0.003, 1, 0.8), 0.2)
    return t.polished(t.mix(joint, (0.09, 0.05, 0.025), color), 0.38)


def sand(t: Tree) -> Socket:
    """Wind ripples that come and go, and grains."""
    at = t.position()
    drift = t.noise(at, 0.9, 0)
    ripples = t.noise(
        t.vector("MULTIPLY_ADD", t.vector("MULTIPLY", at, (0.28, 1, 0)), (1, 1, 0), t.math("MULTIPLY", drift, 0.22)), 0.1, 2, 0.3
    )
    color = t.vary(t.vary(SURFACES["sand"].color, drift, 0.07), t.noise(at, 0.005, 3, 1), 0.28)
    return t.matt(color, t.relief(t.math("MULTIPLY_ADD", drift, 2.5, ripples), 0.032))


def snow(t: Tree) -> Socket:
    """Soft drifts with a fine crust."""
    at = t.position()
    return t.matt(t.vary(SURFACES["snow"].color, t.noise(at, 0.005, 1, 1), 0.05), t.relief(t.noise(at, 0.8, 6, 0.46), 0.2))


def stone(t: Tree) -> Socket:
    """Irregular flagstones."""
    at = t.position()
    mottle = t.noise(at, 0.16, 5, 0.75)
    flags: dict[str | int, Socket] = {"Vector": t.vector("MULTIPLY_ADD", mottle, (0.025, 0.025, 0), at), "Scale": 2.3, "Randomness": 0.8}
    tone = t.node("TexVoronoi", flags, voronoi_dimensions="2D")["Color"]
    edge = t.node("TexVoronoi", flags, voronoi_dimensions="2D", feature="DISTANCE_TO_EDGE")["Distance"]
    color = t.vary(t.mix(tone, (0.24, 0.245, 0.25), (0.43, 0.39, 0.33)), mottle, 0.3)
    color = t.mix(t.remap(edge, 0.01, 0.019), (0.11, 0.10, 0.085), color)
    return t.matt(t.vary(color, t.noise(at, 0.006, 3, 1), 0.2))


def tile(t: Tree) -> Socket:
    """Pale glazed squares."""
    at = t.position()
    square, joint = cells(t, at, (0.4, 0.4), 0.004)
    cloud = t.noise(t.vector("MULTIPLY_ADD", square, (9, 9, 0), at), 0.2, 3, 0.65)
    color = t.vary(t.mix(square, (0.55, 0.54, 0.51), (0.63, 0.62, 0.58)), cloud, 0.09)
    return t.polished(t.mix(joint, (0.22, 0.21, 0.2), color), 0.18)


def chequered(t: Tree) -> Socket:
    """White squares, and black ones or those of the colour that was asked for."""
    at = t.position()
    dark = tuple(tint * own for tint, own in zip(t.tint, SURFACES["chequered"].color, strict=True)) if t.tint else (0.02, 0.02, 0.022)
    t.tint = None
    white = t.node("TexChecker", {"Vector": t.vector("MULTIPLY_ADD", at, (1, 1, 0), (0, 0, 0.1)), "Scale": 2.5})[1]
    return t.polished(t.mix(white, dark if min(dark) < 0.6 else (0.02, 0.02, 0.022), (0.72, 0.71, 0.68)), 0.16)


def marble(t: Tree) -> Socket:
    """Large polished slabs, each veined in its own way."""
    at = t.position()
    slab, joint = cells(t, at, (0.8, 0.8), 0.003)
    off = t.math("ABSOLUTE", t.math("SUBTRACT", t.noise(t.vector("MULTIPLY_ADD", slab, (9, 9, 0), at), 0.7, 4), 0.5))
    return t.polished(t.mix(joint, (0.4, 0.39, 0.38), t.mix(t.remap(off, 0, 0.025), (0.46, 0.46, 0.47), (0.74, 0.73, 0.7))), 0.1)


def carpet(t: Tree) -> Socket:
    """A short pile, brushed this way and that."""
    at = t.position()
    return t.matt(t.vary(t.vary(SURFACES["carpet"].color, t.noise(at, 0.2, 2, 0.7), 0.07), t.noise(at, 0.007, 3, 1), 0.42))


def water(t: Tree) -> Socket:
    """A lake in a light breeze."""
    waves = t.noise(t.vector("MULTIPLY", t.position(), (0.6, 1, 0)), 0.5, 3, 0.38)
    return t.polished(t.mix(waves, (0.008, 0.075, 0.12), (0.025, 0.2, 0.25)), 0.05, t.relief(waves, 0.085), 1.6)


def still(t: Tree) -> Socket:
    """A pond or a river, which mirrors its banks."""
    at = t.position()
    ripples = t.noise(t.vector("MULTIPLY", at, (0.5, 1, 0)), 0.45, 1, 0.4)
    return t.polished(t.vary((0.04, 0.13, 0.17), t.noise(at, 5, 2), 0.2), 0.03, t.relief(ripples, 0.014), 1.55)


def sea(t: Tree) -> Socket:
    """Open water, whose swell turns its own colour to the viewer where a level surface would only mirror the sky."""
    at = t.vector("MULTIPLY", t.position(), (0.35, 1, 0))
    waves = t.noise(at, 1.6, 4, 0.6)
    color = t.vary(t.vary((0.04, 0.14, 0.19), waves, 0.3), t.noise(at, 22, 3), 0.2)
    return t.either(0.3, t.matt(color), t.polished(color, 0.12, t.relief(waves, 0.25), 1.33))


def asphalt(t: Tree) -> Socket:
    """Worn blacktop."""
    at = t.position()
    return t.matt(t.vary(t.vary(SURFACES["asphalt"].color, t.noise(at, 5, 4, 0.7), 0.16), t.noise(at, 0.02, 2, 1), 0.3))


def concrete(t: Tree) -> Socket:
    """Large stained slabs."""
    at = t.position()
    slab, joint = cells(t, at, (3, 3), 0.03)
    color = t.vary(t.vary(SURFACES["concrete"].color, slab, 0.025), t.noise(at, 2, 6, 0.7), 0.16)
    return t.matt(t.mix(joint, (0.2, 0.2, 0.19), color))


def staggered(t: Tree, name: str, size: tuple[float, float], gap: float, variety: float) -> Socket:
    """Slabs or bricks in rows."""
    at = t.position()
    row = t.vector("DOT_PRODUCT", t.vector("FLOOR", t.vector("MULTIPLY", at, (0, 1 / size[1], 0))), (0, 1, 0))
    slab, joint = cells(t, t.vector("MULTIPLY_ADD", row, (size[0] / 2, 0, 0), at), size, gap)
    color = t.vary(t.vary(SURFACES[name].color, slab, variety), t.noise(at, 1.5, 5, 0.7), 0.12)
    return t.matt(t.mix(joint, (0.17, 0.16, 0.14), color))


def pebbles(t: Tree, name: str, size: float, gap: float) -> Socket:
    """Stones of about a size, each of its own tone, with dark between them."""
    at = t.position()
    stones: dict[str | int, Socket] = {"Vector": at, "Scale": 1 / size, "Randomness": 0.75}
    tone = t.node("TexVoronoi", stones, voronoi_dimensions="2D")["Color"]
    edge = t.node("TexVoronoi", stones, voronoi_dimensions="2D", feature="DISTANCE_TO_EDGE")["Distance"]
    color = t.vary(t.vary(SURFACES[name].color, t.random(tone), 0.14), t.noise(at, 3, 3), 0.14)
    return t.matt(t.vary(color, t.remap(edge, 0, gap, 0, 0.55), 0.3))


def soil(t: Tree) -> Socket:
    """Trodden earth."""
    at = t.position()
    clods = t.noise(at, 0.2, 5, 0.8)
    return t.matt(t.vary(t.vary(SURFACES["soil"].color, t.noise(at, 4, 3, 0.6), 0.22), clods, 0.4), t.relief(clods, 0.05))


def ridged(t: Tree, name: str, pitch: float, depth: float) -> Socket:
    """Ridges along x."""
    at = t.position()
    across = t.math("MULTIPLY_ADD", t.noise(at, 6, 1), pitch, t.vector("DOT_PRODUCT", at, (0, 1, 0)))
    wave = t.math("MULTIPLY_ADD", t.math("SINE", t.math("MULTIPLY", across, math.tau / pitch)), 0.5, 0.5)
    color = t.vary(t.vary(SURFACES[name].color, wave, 0.11), t.noise(at, pitch / 5, 4, 0.9), 0.25)
    return t.matt(color, t.relief(wave, depth))


class Surface(NamedTuple):
    """A ground's shader and its colour on average."""

    shader: Callable[[Tree], Socket]
    color: Color


SURFACES = {
    "plain": Surface(plain, (0.66, 0.62, 0.565)),
    "backdrop": Surface(backdrop, (0.36, 0.41, 0.47)),
    "wood": Surface(wood, (0.40, 0.29, 0.19)),
    "tile": Surface(tile, (0.58, 0.57, 0.54)),
    "carpet": Surface(carpet, (0.36, 0.33, 0.29)),
    "grass": Surface(turf, (0.15, 0.2, 0.08)),
    "sand": Surface(sand, (0.62, 0.48, 0.31)),
    "stone": Surface(stone, (0.32, 0.31, 0.28)),
    "snow": Surface(snow, (0.78, 0.81, 0.86)),
    "water": Surface(water, (0.06, 0.16, 0.2)),
    "still": Surface(still, (0.06, 0.16, 0.2)),
    "sea": Surface(sea, (0.06, 0.16, 0.2)),
    "asphalt": Surface(asphalt, (0.09, 0.093, 0.1)),
    "concrete": Surface(concrete, (0.43, 0.42, 0.39)),
    "paving": Surface(lambda t: staggered(t, "paving", (0.9, 0.6), 0.025, 0.055), (0.46, 0.42, 0.36)),
    "brick": Surface(lambda t: staggered(t, "brick", (0.22, 0.11), 0.007, 0.2), (0.33, 0.1, 0.056)),
    "marble": Surface(marble, (0.72, 0.7, 0.67)),
    "chequered": Surface(chequered, (0.3, 0.29, 0.28)),
    "cobble": Surface(lambda t: pebbles(t, "cobble", 0.2, 0.12), (0.27, 0.25, 0.2)),
    "gravel": Surface(lambda t: pebbles(t, "gravel", 0.04, 0.1), (0.45, 0.39, 0.29)),
    "soil": Surface(soil, (0.19, 0.12, 0.06)),
    "furrows": Surface(lambda t: ridged(t, "furrows", 0.7, 0.12), (0.15, 0.08, 0.04)),
    "raked": Surface(lambda t: ridged(t, "raked", 0.16, 0.03), (0.62, 0.59, 0.52)),
}


def dye(t: Tree, name: str, color: list[float] | None, wide: bool) -> None:
    """Gives a ground another average colour. Wide land is also lusher in some parts, and drier in others."""
    if color:
        t.tint = tuple(wanted / own for wanted, own in zip(color, SURFACES[name].color, strict=True))
    if wide and name in ("grass", "soil", "sand"):
        at, amount = t.position(), 0.5 if name == "sand" else 1
        patches = t.mix(t.remap(t.noise(at, 13, 3), 0.3, 0.7), (1 - 0.2 * amount, 1 - 0.12 * amount, 0.95), (1 + 0.2 * amount, 1.06, 1.05))
        t.tint = t.vector("MULTIPLY", t.vary(patches, t.noise(at, 110, 3), 0.22 * amount), t.tint or (1, 1, 1))


def trodden(t: Tree, ground: Socket) -> Socket:
    """Packed snow, through which a road or a path shows just enough to be followed."""
    t.tint = None
    at = t.position()
    worn = t.remap(t.noise(at, 0.7, 6, 0.85), 0.35, 0.75, 0.82, 0.55)
    return t.either(worn, ground, t.matt(SURFACES["snow"].color))


def make(name: str, center: Color, reach: float, rig: Rig, color: list[float] | None = None) -> bpy.types.Material:
    """The material of a ground that fades into the sky within reach of center. A color replaces its average."""
    if rig["snowed"] and name in DEEP_IN_SNOW:
        name, color = "snow", None
    t = material(name.title())
    surface = SURFACES[name]
    t.owner.diffuse_color = (*(color or surface.color), 1)
    dye(t, name, color, reach == HORIZON)
    # In low light a polished floor mirrors the lamps, and nothing else.
    fine = t.matt(surface.color) if name == "plain" and rig["level"] < LOW_LIGHT else surface.shader(t)
    if rig["falling"] == "rain" and name not in ("grass", "water", "still", "sea"):
        puddle = t.remap(t.noise(t.position(), 1.3, 2), 0.4, 0.6, 0.3, 0.04)
        sheen = t.node("BsdfGlossy", {"Color": (1, 1, 1), "Roughness": puddle})[0]
        fine = t.either(t.node("Fresnel", {"IOR": 1.5})[0], t.either(0.35, fine, t.matt((0, 0, 0))), sheen)
    # Bounced light needs only the average colour, which is far cheaper and less noisy.
    shader = t.either(t.seen(), t.matt(surface.color), fine)
    if rig["snowed"] and name not in NEVER_SNOWED:
        shader = trodden(t, shader)
    if reach == math.inf:
        return t.finish(shader)
    sky = rig["sky"]
    near, far = (0.024, 0.13) if name == "plain" and rig["studio"] else (0.04, 1)  # a studio's light falls off just past the subject
    haze = t.remap(t.vector("DISTANCE", t.position(), center), reach * near, reach * far)
    beyond = t.node("BsdfTransparent")[0] if sky["hdri"] else t.node("Emission", {"Color": tuple(sky["beyond"])})[0]
    return t.finish(t.either(t.math("MULTIPLY", haze, t.seen()), shader, beyond))
