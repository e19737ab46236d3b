"""What the open file holds, as things that the solver can judge."""

import itertools
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

from . import glb

# Custom properties of what Setpiece made: its noun, and whether it is held in place.
NOUN, FIXED = "setpiece_name", "setpiece_fixed"
SOLIDS = {"MESH", "CURVE", "SURFACE", "FONT", "META"}
SHELL = {"wall", "floor", "ground", "ceiling"}
LARGEST_THING = 4.0  # metres, past which an empty only gathers things
WALL = 0.1  # metres, of a wall that stands for the edge of a floor
USUAL_HEIGHT = 2.6


@dataclass
class Shape:
    """The triangles of one evaluated mesh."""

    points: np.ndarray
    triangles: np.ndarray
    slots: np.ndarray
    materials: list[bpy.types.Material | None]


@dataclass
class Part:
    owner: str  # the name of its object
    shape: Shape
    matrix: Matrix  # to metres in the world


@dataclass
class Thing:
    """An object with its children. Names stand for objects, as those may be deleted while the program runs."""

    name: str
    matrix: Matrix
    parts: list[Part] = field(default_factory=list)

    def box(self, frame: Matrix | None = None) -> np.ndarray:
        """Returns its least and greatest corner, in the world or in a frame."""
        corners = []
        for part in self.parts:
            matrix = np.array(frame.inverted() @ part.matrix if frame else part.matrix)
            points = part.shape.points @ matrix[:3, :3].T + matrix[:3, 3]
            corners += [points.min(0), points.max(0)]
        return np.array([np.min(corners, 0), np.max(corners, 0)])

    def frame(self, to_metres: Matrix) -> Matrix:
        """Returns its pose. An axis that points straight up is taken as up, as imported models often lie on their backs."""
        position, rotation, _ = (to_metres @ self.matrix).decompose()
        axes = rotation.to_matrix()
        if max(abs(z) for z in axes[2]) > math.cos(1e-3):
            right = axes.col[0] if abs(axes.col[0].z) < 0.5 else axes.col[1]
            return Matrix.Translation(position) @ Matrix.Rotation(math.atan2(right.y, right.x), 4, "Z")
        return Matrix.LocRotScale(position, rotation, None)


def shape_of(solid: bpy.types.Object) -> Shape | None:
    mesh = solid.to_mesh()
    if mesh is None:
        return None
    mesh.calc_loop_triangles()
    count = len(mesh.loop_triangles)
    points, triangles, slots = np.empty(3 * len(mesh.vertices), np.float32), np.empty(3 * count, np.int32), np.empty(count, np.int32)
    mesh.vertices.foreach_get("co", points)
    mesh.loop_triangles.foreach_get("vertices", triangles)
    mesh.loop_triangles.foreach_get("material_index", slots)
    solid.to_mesh_clear()
    materials = [slot.material and slot.material.original for slot in solid.material_slots]
    return Shape(points.reshape(-1, 3), triangles.reshape(-1, 3), slots, materials) if count else None


def noun_of(name: str) -> str:
    """Returns the words of an object's name, or what Setpiece called it."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(bpy.data.objects[name].get(NOUN, name)))
    return " ".join(re.findall(r"[^\W\d_]+", words.lower())) or "object"


class Survey:
    """The things that show in a scene, by the ids that they get in a run."""

    def __init__(self, context: bpy.types.Context, apart: list[bpy.types.Object]) -> None:
        """Each of `apart` is a thing of its own, even if it has a parent."""
        self.to_metres = Matrix.Scale(context.scene.unit_settings.scale_length, 4)
        parts = self.parts(context.evaluated_depsgraph_get())
        self.things: dict[str, Thing] = {}
        numbers: dict[str, itertools.count[int]] = {}
        for thing in self.gather(parts, {one.name for one in apart}):
            stem = noun_of(thing.name).replace(" ", "-")
            # The ids "wall", "room" and the like are reserved.
            number = next(numbers.setdefault(stem, itertools.count(1 + (stem in SHELL or stem == "room"))))
            self.things[stem if number == 1 else f"{stem}-{number}"] = thing

    def parts(self, depsgraph: bpy.types.Depsgraph) -> list[Part]:
        shapes: dict[object, Shape | None] = {}
        parts = []
        for instance in depsgraph.object_instances:
            solid, owner = instance.object, (instance.parent if instance.is_instance else instance.object).original
            # Text and curves come again, as instances of their meshes.
            if solid.type != "MESH" or not instance.show_self or instance.particle_system or not owner.visible_get():
                continue
            key = (solid.data.as_pointer(), *(slot.name for slot in solid.material_slots))
            if key not in shapes:
                shapes[key] = shape_of(solid)
            if (shape := shapes[key]) and abs(instance.matrix_world.determinant()) > 0:
                parts.append(Part(owner.name, shape, self.to_metres @ instance.matrix_world))
        return parts

    @staticmethod
    def gather(parts: list[Part], apart: set[str]) -> list[Thing]:
        """Gives each part to its uppermost ancestor that is one thing."""
        wholes: dict[str, Thing] = {}
        lines = []
        for part in parts:
            line = [bpy.data.objects[part.owner]]
            while line[-1].parent and line[-1].name not in apart:
                line.append(line[-1].parent)
            lines.append([one.name for one in line])
            for one in line:
                wholes.setdefault(one.name, Thing(one.name, one.matrix_world.copy())).parts.append(part)
        single = {
            name
            for name, whole in wholes.items()
            if name in apart or len(whole.parts) == 1 or np.ptp(whole.box(), axis=0).max() <= LARGEST_THING
        }
        things: dict[str, Thing] = {}
        for part, line_up in zip(parts, lines, strict=True):
            name = next((name for name in reversed(line_up) if name in single), part.owner)
            things.setdefault(name, Thing(name, wholes[name].matrix)).parts.append(part)
        return sorted(things.values(), key=lambda thing: thing.name)

    def id_of(self, one: bpy.types.Object) -> str | None:
        return next((id for id, thing in self.things.items() if thing.name == one.name), None)

    def enclose(self, id: str) -> np.ndarray:
        """Takes a thing for a floor or a whole room, and forgets it and all that is outside it. It returns the box of the room."""
        low, high = self.things.pop(id).box()
        if high[2] - low[2] < 2:
            low[2], high[2] = high[2], high[2] + USUAL_HEIGHT
        middles = {id: thing.box().mean(0) for id, thing in self.things.items()}
        self.things = {id: self.things[id] for id, at in middles.items() if np.all((at >= low - WALL) & (at <= high + WALL))}
        return np.array([low, high])

    def write(self, path: Path, room: np.ndarray | None = None, plain: bool = False) -> None:
        """Writes the things, with walls round the box of any room. If `plain`, none is to be taken for a wall or a floor."""
        writer, meshes = glb.Writer(), dict[int, int]()
        if room is not None:
            writer.box("floor", room[0] - [0, 0, WALL], [*room[1, :2], room[0, 2]])
            for axis, side in itertools.product((0, 1), (0, 1)):
                wall = room.copy()
                wall[:, axis] = room[side, axis] + np.array([side - 1, side]) * WALL
                writer.box("wall", *wall)
        bottom = min((thing.box()[0, 2] for thing in self.things.values()), default=0)
        floored = room is not None or not plain and any(noun_of(thing.name) in ("floor", "ground") for thing in self.things.values())
        if not floored and bottom < 0:  # Nothing may be under the ground.
            writer.box("ground", [-1, -1, bottom - 1], [1, 1, bottom])
        for id, thing in self.things.items():
            noun = "structure" if plain and (noun_of(thing.name) in SHELL or np.ptp(thing.box(), axis=0).max() > LARGEST_THING) else None
            extras = {"id": id, "object": noun or noun_of(thing.name), "fixed": bool(bpy.data.objects[thing.name].get(FIXED))}
            add(writer, meshes, thing, thing.frame(self.to_metres), name=id, extras=extras)
        writer.save(path)


def add(writer: glb.Writer, meshes: dict[int, int], thing: Thing, frame: Matrix, place: Matrix | None = None, **fields: object) -> None:
    """Writes a thing as a node at its frame, or at another place."""
    children = []
    for part in thing.parts:
        shape = part.shape
        if id(shape) not in meshes:
            meshes[id(shape)] = writer.mesh(shape.points, shape.triangles, shape.slots, shape.materials, part.owner)
        children.append(writer.node(frame.inverted() @ part.matrix, mesh=meshes[id(shape)]))
    writer.node(frame if place is None else place, root=True, children=children, **fields)


def write_assets(context: bpy.types.Context, folder: Path) -> dict[str, tuple[Thing, Matrix]]:
    """Writes each object of the file that is marked as an asset, and returns those with their frames, by their files' paths."""
    to_metres, depsgraph = Matrix.Scale(context.scene.unit_settings.scale_length, 4), context.evaluated_depsgraph_get()
    written = {}
    for number, root in enumerate(one for one in bpy.data.objects if one.asset_data):
        thing = Thing(root.name, root.matrix_world.copy())
        for one in [root, *root.children_recursive]:
            if one.type in SOLIDS and (shape := shape_of(one.evaluated_get(depsgraph))):
                thing.parts.append(Part(one.name, shape, to_metres @ one.matrix_world))
        if thing.parts:
            path, frame, writer = folder / str(number) / f"{noun_of(root.name)}.glb", thing.frame(to_metres), glb.Writer()
            add(writer, {}, thing, frame, place=Matrix(), name=noun_of(root.name))
            path.parent.mkdir(parents=True)
            writer.save(path)
            written[str(path)] = (thing, frame)
    return written
