"""GLB files. Blender's own exporter would hold Blender up for seconds, over pictures that a solver has no use for."""

import json
import struct
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))
FLOAT, UNSIGNED = 5126, 5125


def read(path: Path) -> tuple[dict[str, Any], bytes]:
    data = path.read_bytes()
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    return json.loads(data[20:end]), data[end + 8 :]


def write(path: Path, document: dict[str, Any], binary: bytes | bytearray) -> None:
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN") + binary
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)


def base_color(material: bpy.types.Material) -> list[float]:
    for node in material.node_tree.nodes if material.node_tree else []:
        if node.type == "BSDF_PRINCIPLED":
            return [min(1.0, c) for c in node.inputs["Base Color"].default_value]
    return [min(1.0, c) for c in material.diffuse_color]


class Writer:
    """Collects triangles and plain colours. Each primitive is named for its mesh and its material slot."""

    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = {key: [] for key in ("nodes", "meshes", "materials", "accessors", "bufferViews")}
        self.roots: list[int] = []
        self.binary = bytearray()

    def add(self, kind: str, item: dict[str, Any]) -> int:
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def accessor(self, values: np.ndarray, **fields: Any) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": values.nbytes})
        self.binary += values.tobytes()
        return self.add("accessors", {"bufferView": view, "count": len(values), **fields})

    def mesh(self, points: np.ndarray, triangles: np.ndarray, slots: np.ndarray, materials: list[Any], name: str) -> int:
        primitives = []
        for slot in np.unique(slots):
            used, indices = np.unique(triangles[slots == slot], return_inverse=True)
            corners = (points[used][:, [0, 2, 1]] * [1, 1, -1]).astype("<f4")
            box = {"min": corners.min(0).tolist(), "max": corners.max(0).tolist()}
            material = materials[slot] if slot < len(materials) else None
            look = {"baseColorFactor": base_color(material) if material else [0.8, 0.8, 0.8, 1], "metallicFactor": 0}
            primitives.append(
                {
                    "attributes": {"POSITION": self.accessor(corners, componentType=FLOAT, type="VEC3", **box)},
                    "indices": self.accessor(indices.ravel().astype("<u4"), componentType=UNSIGNED, type="SCALAR"),
                    "material": self.add("materials", {"name": material.name if material else "", "pbrMetallicRoughness": look}),
                    "extras": {"name": f"{slot} {name}"},
                }
            )
        return self.add("meshes", {"primitives": primitives})

    def node(self, matrix: Matrix, root: bool = False, **fields: Any) -> int:
        columns = [x for column in (Y_UP @ matrix @ Y_UP.inverted()).col for x in column]
        index = self.add("nodes", {"matrix": columns, **fields})
        if root:
            self.roots.append(index)
        return index

    def box(self, name: str, low: Any, high: Any) -> None:
        points = np.array([[(high if i >> axis & 1 else low)[axis] for axis in range(3)] for i in range(8)])
        quads = np.array([[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]])
        triangles = np.concatenate([quads[:, :3], quads[:, [0, 2, 3]]])
        self.node(Matrix(), root=True, name=name, mesh=self.mesh(points, triangles, np.zeros(12, int), [], name))

    def save(self, path: Path) -> None:
        head = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": self.roots}], "buffers": [{"byteLength": len(self.binary)}]}
        write(path, head | self.lists, self.binary)
