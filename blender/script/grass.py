"""Grass: particle systems that scatter tufts, finest where the camera looks."""

import math
import random

import bpy
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

import shapes
import surfaces
from job import Shot
from nodes import material

TALLEST = 0.075  # metres
WIDEST = 0.007  # of a blade; a wider one looks like litter
BLADES = 40  # in a tuft
STEPS = 26  # tufts from the middle of a ring to its edge
RINGS = 3  # each twice as wide and as coarse as the last
HIGHEST_EYE = 5  # metres over some land, from which no blade can be made out
SPREAD = 0.56  # metres to either side that a camera on land sees for each metre ahead
MOWN = 0.3  # the height of the grass beside small things, as a share of the rest


def tuft(radius: float, height: float, blade: bpy.types.Material, widest: float = WIDEST) -> bpy.types.Object:
    """A patch of bent blades. It is in no collection, so only its particles show."""
    rng = random.Random(1)
    points: list[Vector] = []
    for i in range(BLADES):
        turn, facing = i * 2.39996, rng.uniform(0, math.tau)  # the golden angle spreads them evenly
        root = Vector((math.cos(turn), math.sin(turn), 0)) * radius * math.sqrt((i + 0.5) / BLADES)
        lean = Vector((math.cos(facing), math.sin(facing), 0))
        side = Vector((-lean.y, lean.x, 0)) * min(max(radius, 0.021) * 0.04, widest / 2) * rng.uniform(0.75, 1.25)
        rise = Vector((0, 0, height * rng.uniform(0.45, 1)))
        lean *= rise.z * rng.uniform(0.1, 0.7)
        knee = root + rise * 0.6 + lean * 0.3
        points += [root - side, root + side, knee + side * 0.8, knee - side * 0.8, root + rise + lean]
    faces = [face for i in range(0, len(points), 5) for face in ((i, i + 1, i + 2, i + 3), (i + 3, i + 2, i + 4))]
    return bpy.data.objects.new("Tuft", shapes.mesh("Tuft", points, faces, blade))


def blade_material(height: float) -> bpy.types.Material:
    """Blades differ in colour, and are darker at the root. Their normals lean up, which stands for light passing through them."""
    t = material("Grass blade")
    geometry = t.node("NewGeometry")
    color = t.vary(t.mix(0.45, surfaces.meadow(t), (0.36, 0.47, 0.15)), geometry["Random Per Island"], 0.13)
    color = t.vary(color, t.remap(t.vector("DOT_PRODUCT", geometry["Position"], (0, 0, 1)), 0, height * 0.8, 0.2, 0.5), 0.4)
    return t.finish(t.matt(color, t.vector("NORMALIZE", t.vector("ADD", geometry["Normal"], (0, 0, 0.9)))))


def scatter(points: list[Vector], model: bpy.types.Object) -> None:
    """Puts a tuft, turned at random, on each point."""
    emitter = shapes.add("Grass", shapes.mesh("Grass", points, [], None))
    emitter.visible_diffuse = emitter.visible_glossy = False  # light that bounces among blades would double the time
    settings = emitter.modifiers.new("Grass", "PARTICLE_SYSTEM").particle_system.settings
    settings.count, settings.emit_from, settings.use_emit_random = len(points), "VERT", False
    settings.frame_start = settings.frame_end = 0
    settings.lifetime, settings.physics_type = 1e5, "NO"
    settings.render_type, settings.instance_object = "OBJECT", model
    settings.particle_size, settings.size_random = 1.1, 0.25
    settings.use_rotations, settings.rotation_mode, settings.phase_factor_random = True, "GLOB_Z", 2
    model.data.transform(Matrix.Rotation(-math.pi / 2, 4, "X"))  # a particle stands its model's Y up


class Lawn:
    """Knows where grass would grow through something, or hide it."""

    def __init__(self, parts: list[bpy.types.Object], height: float) -> None:
        self.height = height
        boxes = ((part, *shapes.bounds(part)) for part in parts)
        self.low = [(part, low, high) for part, low, high in boxes if low.z < height]

    def growth(self, at: Vector, radius: float) -> float:
        """The share of its full height that a tuft may have."""
        growth = 1.0
        for part, low, high in self.low:
            gap = max(low.x - at.x, at.x - high.x, low.y - at.y, at.y - high.y)
            if gap < radius and self.covered(part, at, radius):
                return 0
            if high.z < 4 * self.height and gap < radius + 2.5 * self.height:
                growth = MOWN
        return growth

    def covered(self, part: bpy.types.Object, at: Vector, radius: float) -> bool:
        """Whether part lies over much of a tuft. A leg or a wheel does not."""
        rays = ((at.x + x * radius, at.y + y * radius, -1) for x, y in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)))
        hits = (shapes.cast(part, origin, (0, 0, 1)) for origin in rays)
        return sum(hit is not None and hit.z < self.height for hit in hits) >= 2


def grow(parts: list[bpy.types.Object], center: Vector, span: float, limit: tuple[float, float]) -> None:
    """Covers the ground about center, for a picture span metres high, within limit of the origin in x and y."""
    height = min(TALLEST, 0.012 + span * 0.02)
    lawn, blade, rng = Lawn(parts, height), blade_material(height), random.Random(1)
    for ring in range(RINGS):
        step = max(height, span * 1.1 / STEPS) * 2**ring
        spots: dict[float, list[Vector]] = {}
        for i in range(-STEPS, STEPS + 1):
            for j in range(-STEPS, STEPS + 1):
                # A ragged edge hides the change from one ring to the next.
                if (STEPS / 2 - 2 if ring else -1) < math.hypot(i, j) + rng.uniform(-2, 2) < STEPS:
                    at = Vector((center.x + (i + rng.uniform(-0.2, 0.2)) * step, center.y + (j + rng.uniform(-0.2, 0.2)) * step, 0))
                    if abs(at.x) + step < limit[0] and abs(at.y) + step < limit[1]:
                        spots.setdefault(lawn.growth(at, step * 0.7), []).append(at)
        for growth, points in spots.items():
            if growth:
                scatter(points, tuft(step * 0.66, height * growth, blade))


def sward(color: list[float]) -> bpy.types.Material:
    """Blades with the colour of the land under them, so that nothing shows where they end."""
    t = material("Grass blade")
    surfaces.dye(t, "grass", color, wide=True)
    geometry = t.node("NewGeometry")
    shade = t.vary(t.mix(0.12, surfaces.meadow(t), (0.36, 0.47, 0.15)), geometry["Random Per Island"], 0.13)
    return t.finish(t.matt(shade, t.vector("NORMALIZE", t.vector("ADD", geometry["Normal"], (0, 0, 1.5)))))


def cover(land: bpy.types.Object, colors: dict[int, list[float]], parts: list[bpy.types.Object], shot: Shot) -> None:
    """Grows grass before a camera, on the faces of some land whose material slots have colours."""
    eye, ahead = Vector(shot["position"]), -Vector(shot["axes"][2]).xy.normalized()
    surface = BVHTree.FromPolygons([land.matrix_world @ v.co for v in land.data.vertices], [p.vertices for p in land.data.polygons])

    def under(at: Vector) -> tuple[Vector, int]:
        point, _, face, _ = surface.ray_cast((at.x, at.y, eye.z + 50), (0, 0, -1))
        return point, -1 if face is None else land.data.polygons[face].material_index

    foot = under(eye)[0]
    if not colors or foot is None or eye.z - foot.z > HIGHEST_EYE:
        return
    low = [part for part in parts if max(part.dimensions) < 4 and (box := shapes.bounds(part))[1].z - box[0].z < 4 * TALLEST]
    lawn, rng, blades = Lawn(low, TALLEST), random.Random(1), {slot: sward(color) for slot, color in colors.items()}
    for ring in range(RINGS):
        near = max(2, 1.6 * (eye.z - foot.z)) * 1.7**ring
        step, spots = near / STEPS, dict[tuple[int, float], list[Vector]]()
        for j in range(STEPS, round(1.7 * STEPS)):
            for i in range(-round(SPREAD * j) - 4, round(SPREAD * j) + 5):
                at = eye.xy + (ahead * (j + rng.uniform(-0.5, 0.5)) + ahead.orthogonal() * (i + rng.uniform(-0.5, 0.5))) * step
                point, slot = under(at)
                if slot in blades and all(under(at + Vector(way) * step / 2)[1] == slot for way in ((1, 0), (-1, 0), (0, 1), (0, -1))):
                    spots.setdefault((slot, lawn.growth(point, step * 0.7)), []).append(point)
        for (slot, growth), points in spots.items():
            if growth:
                scatter(points, tuft(step * 0.75, TALLEST * growth * (1.2 - 0.2 * ring), blades[slot], near * 0.003))
