"""Loading a GLB as Setpiece writes it. Each mesh is imported once, and stays for as long as scenes use it."""

import hashlib
import json
import os
import struct
import tempfile
from typing import Any

import bpy
import numpy
from mathutils import Matrix, Quaternion, Vector

import materials
from materials import read
from shapes import Objects

GROUND = "ground "  # starts the name of a material that a shader takes the place of
LAYER = 1e-5  # the gap put between coincident faces, as a share of their mesh's size

if bpy.app.version < (3, 5, 0):
    vars(numpy).setdefault("bool", bool)  # that glTF importer uses an alias which NumPy 1.24 lacks


class File:
    """The two chunks of a GLB."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            data = memoryview(file.read())
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        self.json: dict[str, Any] = json.loads(bytes(data[20:end]))
        self.rest = data[end:]
        self.sums: dict[tuple[str, int], str] = {}

    def digest(self, kind: str, index: int) -> str:
        """What is equal for equal meshes, materials and so on, whatever file they are in."""
        if (kind, index) not in self.sums:
            item = self.json[kind][index]
            start = 8 + item.get("byteOffset", 0)
            data = self.rest[start : start + item["byteLength"]] if kind == "bufferViews" else json.dumps(self.resolve(item, kind)).encode()
            self.sums[kind, index] = hashlib.blake2b(data, digest_size=12).hexdigest()
        return self.sums[kind, index]

    def resolve(self, value: Any, key: str) -> Any:
        """A value with each index in it replaced by the digest of what that points to."""
        kinds = {"bufferView": "bufferViews", "indices": "accessors", "material": "materials", "index": "textures", "source": "images"}
        if key == "attributes":
            return {name: self.digest("accessors", index) for name, index in value.items()}
        if kind := kinds.get(key, "samplers" if key == "sampler" else ""):
            return self.digest(kind, value)
        if isinstance(value, dict):
            return {name: self.resolve(part, name) for name, part in value.items() if (key, name) != ("meshes", "name")}
        return [self.resolve(part, "") for part in value] if isinstance(value, list) else value

    def write(self, meshes: dict[str, int], path: str) -> None:
        """Saves a file with a node for each of some meshes, named as they are listed."""
        nodes = [{"name": name, "mesh": index} for name, index in meshes.items()]
        for material in self.json.get("materials", ()):
            if material.get("name", "").startswith(GROUND):
                material.pop("normalTexture", None)
                material["pbrMetallicRoughness"] = {}
        text = json.dumps({**self.json, "nodes": nodes, "scenes": [{"nodes": list(range(len(nodes)))}]}).encode()
        text += b" " * (-len(text) % 4)
        with open(path, "wb") as file:
            file.writelines((struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(self.rest), len(text), b"JSON"), text, self.rest))


def unstick(mesh: bpy.types.Mesh) -> None:
    """Parts faces that lie in one plane, which would shade each other black, by a few hundredths of a millimetre."""
    points, normals = (read(mesh.vertices, name, numpy.float32, 3) for name in ("co", "normal"))
    if not mesh.polygons:
        return
    layers = numpy.zeros((len(points), 1))
    slots = read(mesh.polygons, "material_index", numpy.int32).repeat(read(mesh.polygons, "loop_total", numpy.int32).ravel(), 0)
    layers[read(mesh.loops, "vertex_index", numpy.int32).ravel()] = slots % 7
    layers += numpy.random.default_rng(1).uniform(0.5, 1, layers.shape)
    mesh.vertices.foreach_set("co", (points + normals * layers * numpy.ptp(points, 0).max() * LAYER).ravel())
    mesh.update()


def matrix_of(node: dict[str, Any]) -> Matrix:
    """The pose and scale of a node, with Z up."""
    (x, y, z), (i, j, k, w) = node.get("translation", (0, 0, 0)), node.get("rotation", (0, 0, 0, 1))
    wide, high, deep = node.get("scale", (1, 1, 1))
    return Matrix.LocRotScale(Vector((x, -z, y)), Quaternion((w, i, -k, j)), Vector((wide, deep, high)))


class Library:
    """The meshes of the last scene, and where each of its things stood."""

    def __init__(self) -> None:
        self.meshes: dict[str, bpy.types.Mesh] = {}
        self.placed: dict[str, list[list[float]]] = {}
        self.changed: list[list[list[float]]] = []  # the corners of each thing that came or went with the last scene

    def load(self, path: str, snowed: bool) -> Objects:
        """Replaces the scene by a file's. Things are named by their ids, which pass indexes count from one."""
        file = File(path)
        nodes = [(node, file.digest("meshes", node["mesh"]) + "*" * snowed) for node in file.json.get("nodes", ()) if "mesh" in node]
        self.keep({key for _, key in nodes})
        self.fetch(file, {key: node["mesh"] for node, key in nodes if key not in self.meshes}, snowed)
        objects: Objects = {}
        placed = {}
        for node, key in nodes:
            name = node.get("extras", {}).get("id")
            if name or node["name"] not in ("Floor", "Ground"):
                made = bpy.data.objects.new(name := name or node["name"], self.meshes[key])
                made["id"] = made.data.name = name
                objects.setdefault(name, []).append(made)
                made.pass_index = len(objects)
            else:
                made = bpy.data.objects.new("Site", self.meshes[key])
            made.matrix_world = matrix = matrix_of(node)
            bpy.context.scene.collection.objects.link(made)
            if name:
                placed[f"{key}{matrix[:]}"] = [list(matrix @ Vector(corner)) for corner in self.meshes[key]["corners"]]
        self.changed = [{**self.placed, **placed}[key] for key in self.placed.keys() ^ placed.keys()] if self.placed else []
        self.placed = placed
        bpy.context.view_layer.update()
        return objects

    def keep(self, wanted: set[str]) -> None:
        """Removes all but some meshes, and what they use."""
        self.meshes = {key: mesh for key, mesh in self.meshes.items() if key in wanted}
        data, kept = bpy.data, set(self.meshes.values())
        data.batch_remove([*data.objects, *data.collections, *data.lights, *data.cameras, *data.worlds, *data.particles])
        data.batch_remove([mesh for mesh in data.meshes if mesh not in kept])
        for blocks in (data.materials, data.node_groups, data.images):
            data.batch_remove([block for block in blocks if not block.users and block.name != "Render Result"])

    def fetch(self, file: File, meshes: dict[str, int], snowed: bool) -> None:
        """Imports some meshes of a file, and readies them for Cycles."""
        if not meshes:
            return
        path = os.path.join(tempfile.gettempdir(), "new.glb")
        file.write(meshes, path)
        bpy.ops.import_scene.gltf(filepath=path)
        new = {key: bpy.data.objects[key].data for key in meshes}
        for key, mesh in new.items():
            mesh["corners"] = [list(corner) for corner in bpy.data.objects[key].bound_box]
        bpy.data.batch_remove(list(bpy.data.objects))
        things = [mesh for mesh in new.values() if not any(material.name.startswith(GROUND) for material in mesh.materials)]
        materials.prepare(things)
        for material in {material for mesh in things for material in mesh.materials if snowed}:
            materials.snow(material)
        for mesh in things:
            unstick(mesh)
        self.meshes.update(new)
