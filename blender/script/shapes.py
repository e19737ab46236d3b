"""Adding objects to the scene, and asking about those in it."""

from collections.abc import Sequence

import bpy
from mathutils import Vector

Point = Sequence[float]
Prism = tuple[Sequence[Point], float, float]  # an outline, its bottom and its top
Objects = dict[str, list[bpy.types.Object]]  # the mesh objects that make up each id


def add(name: str, data: bpy.types.ID) -> bpy.types.Object:
    """A new object in the collection that holds everything but the scene's own objects."""
    scenery = bpy.data.collections.get("Scenery")
    if scenery is None:
        scenery = bpy.data.collections.new("Scenery")
        bpy.context.scene.collection.children.link(scenery)
    made = bpy.data.objects.new(name, data)
    scenery.objects.link(made)
    return made


def mesh(name: str, points: Sequence[Point], faces: Sequence[Sequence[int]], material: bpy.types.Material | None) -> bpy.types.Mesh:
    """A new mesh."""
    made = bpy.data.meshes.new(name)
    made.from_pydata(points, [], faces)
    if material:
        made.materials.append(material)
    return made


def rectangle(half_width: float, half_depth: float, z: float) -> list[Point]:
    """The corners, anticlockwise from above, of a level rectangle about the Z axis."""
    return [(x * half_width, y * half_depth, z) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def prisms(name: str, pieces: Sequence[Prism], material: bpy.types.Material) -> bpy.types.Object:
    """A new object of upright prisms."""
    points: list[Point] = []
    faces: list[list[int]] = []
    for outline, bottom, top in pieces:
        n = len(outline)
        sides = [(i, (i + 1) % n, (i + 1) % n + n, i + n) for i in range(n)]
        faces += [[len(points) + i for i in face] for face in (*sides, range(n - 1, -1, -1), range(n, 2 * n))]
        points += [(corner[0], corner[1], z) for z in (bottom, top) for corner in outline]
    return add(name, mesh(name, points, faces, material))


def bounds(part: bpy.types.Object) -> tuple[Vector, Vector]:
    """The low and high corners of a box around a mesh object."""
    axes = list(zip(*(part.matrix_world @ Vector(corner) for corner in part.bound_box), strict=True))
    return Vector([min(axis) for axis in axes]), Vector([max(axis) for axis in axes])


def cast(part: bpy.types.Object, origin: Point, direction: Point) -> Vector | None:
    """Where a ray first meets a mesh object, all in the world's frame."""
    inverse = part.matrix_world.inverted_safe()
    hit, at, _, _ = part.ray_cast(inverse @ Vector(origin), inverse.to_3x3() @ Vector(direction))
    return part.matrix_world @ at if hit else None
