"""Brings what the program made of a survey back into the open file. An artist's objects are moved and copied, never rebuilt."""

import json
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Quaternion, Vector

from . import glb
from .program import Error
from .survey import FIXED, NOUN, SOLIDS, Survey, Thing

Placed = dict[str, Any]  # an object of scene.json
Assets = dict[str, tuple[Thing, Matrix]]  # as write_assets returns them
OWN = "scene.glb#"  # in the asset of what was surveyed, before its id


def matrix_of(placed: Placed) -> Matrix:
    x, y, z, w = placed["rotation"]
    return Matrix.LocRotScale(Vector(placed["position"]), Quaternion((w, x, y, z)), Vector(placed["scale"]))


def moved(a: Matrix, b: Matrix) -> bool:
    return not np.allclose(a, b, rtol=0, atol=1e-5)


class Run:
    """The objects and the meshes of a run."""

    def __init__(self, folder: Path) -> None:
        self.scene, self.path = json.loads((folder / "scene.json").read_bytes()), folder / "scene.glb"
        self.objects: dict[str, Placed] = {o["id"]: o for o in self.scene["objects"]}
        self.document, self.binary = glb.read(self.path)
        self.nodes = {node.get("extras", {}).get("id"): node for node in self.document["nodes"] if "mesh" in node}

    def primitives(self, id: str) -> list[dict[str, Any]]:
        return list(self.document["meshes"][self.nodes[id]["mesh"]]["primitives"])

    def colors(self, id: str) -> list[Any]:
        looks = [self.document["materials"][p["material"]].get("pbrMetallicRoughness", {}) for p in self.primitives(id)]
        return [
            (look.get("baseColorFactor"), look.get("metallicFactor"), look.get("roughnessFactor"), "baseColorTexture" in look)
            for look in looks
        ]

    def size(self, id: str) -> float:
        """Returns the longest side of a mesh."""
        boxes = [self.document["accessors"][p["attributes"]["POSITION"]] for p in self.primitives(id)]
        return float((np.max([box["max"] for box in boxes], 0) - np.min([box["min"] for box in boxes], 0)).max())

    def shade(self, primitive: dict[str, Any]) -> dict[str, Any]:
        """Returns the inputs of a Principled BSDF that looks, on average, as a primitive does."""
        look = self.document["materials"][primitive["material"]].get("pbrMetallicRoughness", {})
        color = np.array(look.get("baseColorFactor", [1, 1, 1, 1]), float)
        if texture := look.get("baseColorTexture"):
            view = self.document["bufferViews"][
                self.document["images"][self.document["textures"][texture["index"]]["source"]]["bufferView"]
            ]
            file = self.path.with_name("texture")
            file.write_bytes(self.binary[view.get("byteOffset", 0) :][: view["byteLength"]])
            image = bpy.data.images.load(str(file))
            color *= (np.array(image.pixels[:]).reshape(-1, 4) ** 2.2).mean(0)
            bpy.data.images.remove(image)
        return {"Base Color": color.tolist(), "Metallic": look.get("metallicFactor", 1), "Roughness": look.get("roughnessFactor", 1)}

    def furnish(
        self, context: bpy.types.Context, assets: Assets, to_file: Matrix, title: str, ids: list[str] | None = None, shell: bool = False
    ) -> int:
        """Puts some objects, or all, in a new collection, and counts them. The shell is the walls, the ground, the lights and the cameras."""
        wanted = [self.objects[id] for id in (self.objects if ids is None else ids)]
        if not wanted:
            return 0
        collection = bpy.data.collections.new(title)
        context.scene.collection.children.link(collection)
        nodes = [self.nodes[placed["id"]] for placed in wanted if placed["asset"] not in assets]
        nodes += [node for node in self.document["nodes"] if shell and node.get("extras", {}).get("id") not in self.objects]
        if nodes:
            self.bring(context, nodes, collection, to_file)
        for placed in (placed for placed in wanted if placed["asset"] in assets):
            thing, frame = assets[placed["asset"]]
            box = thing.box(frame)
            to_mesh = Matrix.Scale(self.size(placed["id"]) / np.ptp(box, axis=0).max(), 4)
            to_mesh @= Matrix.Translation([*-box.mean(0)[:2], -box[0, 2]]) @ frame.inverted()
            to_metres = Matrix.Scale(context.scene.unit_settings.scale_length, 4)
            duplicate(thing, collection).matrix_world = to_file @ matrix_of(placed) @ to_mesh @ to_metres @ thing.matrix
        return len(wanted)

    def bring(self, context: bpy.types.Context, nodes: list[dict[str, Any]], collection: bpy.types.Collection, to_file: Matrix) -> None:
        """Has Blender import some nodes."""
        path = self.path.with_name("part.glb")
        glb.write(path, self.document | {"nodes": nodes, "scenes": [{"nodes": list(range(len(nodes)))}], "scene": 0}, self.binary)
        known, layer, units = set(bpy.data.objects), context.view_layer, context.scene.unit_settings
        active, scale = layer.active_layer_collection, units.scale_length
        try:
            # Only some versions of the importer heed the unit, so none is to.
            layer.active_layer_collection, units.scale_length = layer.layer_collection.children[collection.name], 1
            bpy.ops.import_scene.gltf(filepath=str(path))
        finally:
            layer.active_layer_collection, units.scale_length = active, scale
        for one in set(bpy.data.objects) - known:
            if one.parent is None:
                one.matrix_world = to_file @ one.matrix_basis
                self.label(one)

    def label(self, one: bpy.types.Object) -> None:
        """Notes on an object what it is, for the next survey. The walls of a floor of several spaces make no one room."""
        one_room = "room" in self.scene
        if placed := self.objects.get(one.get("id")):
            one[NOUN], one[FIXED] = placed["name"], placed["fixed"]
        elif one.type == "MESH" and one.get("id"):
            one[NOUN], one[FIXED] = "wall" if one_room else "partition", True
        elif one.type == "MESH":
            one[NOUN] = "floor" if one_room else "ground"


def duplicate(thing: Thing, collection: bpy.types.Collection) -> bpy.types.Object:
    """Returns a linked copy of an object, with its children."""
    root = bpy.data.objects[thing.name]
    copies = {one: one.copy() for one in [root, *root.children_recursive]}
    for one, copy in copies.items():
        copy.parent = copies.get(one.parent) if one != root else None
        copy.matrix_parent_inverse = one.matrix_parent_inverse if one != root else Matrix()
        copy.asset_clear()
        collection.objects.link(copy)
    return copies[root]


class Merge:
    """One result, on its way into the file."""

    def __init__(self, survey: Survey, assets: Assets, before: Run, after: Run) -> None:
        self.survey, self.assets, self.before, self.after = survey, assets, before, after
        self.things = {id: thing for id, thing in survey.things.items() if id in before.objects}

    def origin(self) -> Matrix:
        """Returns the matrix from the run, which is centred on its room, to the file."""
        id = next(iter(self.things))
        shift = self.things[id].box()[0] - self.before.objects[id]["bounds"]["min"]
        return self.survey.to_metres.inverted() @ Matrix.Translation(shift)

    def source(self, placed: Placed) -> str | None:
        """Returns the id of the surveyed thing whose mesh an object has."""
        _, own, id = placed["asset"].rpartition(OWN)
        return id if own and id in self.things else None

    def apply(self, context: bpy.types.Context, title: str, only_add: bool = False) -> int:
        """Makes the changes, and returns how many things they concern."""
        to_file = self.origin()

        def goal(id: str, placed: Placed) -> Matrix:
            return to_file @ matrix_of(placed) @ matrix_of(self.before.objects[id]).inverted() @ to_file.inverted() @ self.things[id].matrix

        # One that has been joined with its like, or parted from them, has another id but still its own mesh.
        heirs: dict[str, Placed] = {}
        for placed in sorted(self.after.objects.values(), key=lambda o: o["id"] != self.source(o)):
            if id := self.source(placed):
                heirs.setdefault(id, placed)
        kept = {placed["id"] for placed in heirs.values()}
        new = [placed for placed in self.after.objects.values() if placed["id"] not in kept]
        moves = {id: goal(id, placed) for id, placed in heirs.items() if moved(matrix_of(placed), matrix_of(self.before.objects[id]))}
        painted = [id for id, placed in heirs.items() if self.after.colors(placed["id"]) != self.before.colors(id)]
        gone = [id for id in self.things if id not in heirs]
        if only_add:
            moves, painted, gone = {}, [], []
        copied = [id for placed in new if (id := self.source(placed))]
        for thing in (self.things[id] for id in [*moves, *painted, *gone, *copied]):
            if thing.name not in bpy.data.objects or moved(bpy.data.objects[thing.name].matrix_world, thing.matrix):
                raise Error(f"{thing.name} was changed meanwhile, so nothing was done; try again")

        self.after.furnish(context, self.assets, to_file, title, [placed["id"] for placed in new if not self.source(placed)])
        for placed in new:
            if id := self.source(placed):
                duplicate(self.things[id], bpy.data.objects[self.things[id].name].users_collection[0]).matrix_world = goal(id, placed)
        for id in painted:
            self.paint(id, heirs[id]["id"])
        self.arrange(moves, gone, context)
        return len(new) + len({*moves, *painted, *gone})

    def arrange(self, moves: dict[str, Matrix], gone: list[str], context: bpy.types.Context) -> None:
        """Moves and removes things. A thing that is the child of another stays where it is, unless it is to move too."""
        objects = {id: bpy.data.objects[thing.name] for id, thing in self.things.items() if thing.name in bpy.data.objects}
        goals = {objects[id]: moves.get(id, objects[id].matrix_world.copy()) for id in objects if id not in gone}
        roots = set(objects.values())
        doomed = [
            one
            for id in gone
            for one in [objects[id], *objects[id].children_recursive]
            if next(above for above in [one, *lineage(one)] if above in roots) == objects[id]
        ]
        touched = {objects[id] for id in [*moves, *gone]}
        todo = sorted((one for one in goals if one in touched or touched.intersection(lineage(one))), key=lambda one: len(lineage(one)))
        bpy.data.batch_remove(doomed)
        for one in todo:
            if one.parent:
                context.view_layer.update()
            one.matrix_world = goals[one]

    def paint(self, id: str, now: str) -> None:
        """Gives the slots whose colour has changed a recoloured copy of their material, for that object alone."""
        for primitive, was, look in zip(self.after.primitives(now), self.before.colors(id), self.after.colors(now), strict=False):
            index, _, name = primitive.get("extras", {}).get("name", "").partition(" ")
            owners = [bpy.data.objects[part.owner] for part in self.things[id].parts]
            for one in [one for one in owners if one.name == name] or owners:
                if look != was and index.isdigit() and one.type in SOLIDS:
                    recolour(one, int(index), self.after.shade(primitive))


def lineage(one: bpy.types.Object) -> list[bpy.types.Object]:
    return [one.parent, *lineage(one.parent)] if one.parent else []


def recolour(one: bpy.types.Object, index: int, inputs: dict[str, Any]) -> None:
    if not one.material_slots:
        one.data.materials.append(None)
    slot = one.material_slots[min(index, len(one.material_slots) - 1)]
    material = slot.material.copy() if slot.material else bpy.data.materials.new(one.name)
    if material.node_tree is None:
        material.use_nodes = True
    material.diffuse_color = inputs["Base Color"]
    tree = material.node_tree
    shaders = [node for node in tree.nodes if node.type == "BSDF_PRINCIPLED"]
    if not shaders:
        shaders = [tree.nodes.new("ShaderNodeBsdfPrincipled")]
        output = tree.get_output_node("ALL") or tree.nodes.new("ShaderNodeOutputMaterial")
        tree.links.new(shaders[0].outputs[0], output.inputs[0])
    for shader in shaders:
        for link in shader.inputs["Base Color"].links:
            tree.links.remove(link)
        for name, value in inputs.items():
            shader.inputs[name].default_value = value
    slot.link = "OBJECT"
    slot.material = material
