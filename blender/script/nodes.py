"""Shader node trees written as expressions."""

from typing import Any

import bpy

Socket = Any  # an output socket, or a constant in its place
Color = tuple[float, float, float]


class Tree:
    """The node tree of a material or a world, emptied unless it is to be kept."""

    def __init__(self, owner: bpy.types.ID, keep: bool = False) -> None:
        owner.use_nodes = True
        self.owner = owner
        self.tree = owner.node_tree
        self.tint: Socket = None  # multiplies every diffuse colour
        if not keep:
            self.tree.nodes.clear()

    def node(self, kind: str, inputs: dict[str | int, Socket] | None = None, **settings: object) -> Any:
        """Adds a ShaderNode<kind> and returns its outputs."""
        node = self.tree.nodes.new("ShaderNode" + kind)
        count = len(self.tree.nodes)
        node.location = (count // 4 * 220, count % 4 * -260)
        for name, setting in settings.items():
            setattr(node, name, setting)
        for key, value in (inputs or {}).items():
            socket = node.inputs[key]
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, socket)
            else:
                socket.default_value = (*value, 1) if socket.type == "RGBA" else value
        return node.outputs

    def position(self) -> Socket:
        """The shaded point in the world."""
        return self.node("NewGeometry")["Position"]

    def math(self, operation: str, *values: Socket) -> Socket:
        """A scalar operation."""
        return self.node("Math", dict(enumerate(values)), operation=operation)[0]

    def vector(self, operation: str, *values: Socket) -> Socket:
        """A vector operation."""
        outputs = self.node("VectorMath", dict(enumerate(values)), operation=operation)
        return outputs["Value" if operation in ("DISTANCE", "DOT_PRODUCT") else "Vector"]

    def remap(self, value: Socket, start: float, end: float, low: float = 0, high: float = 1) -> Socket:
        """Goes smoothly from low to high as value goes from start to end."""
        return self.node("MapRange", dict(enumerate((value, start, end, low, high))), interpolation_type="SMOOTHSTEP")[0]

    def noise(self, at: Socket, size: float, detail: float = 0, roughness: float = 0.55) -> Socket:
        """Noise about 0.5 on the ground plane, whose largest features have the given size."""
        inputs: dict[str | int, Socket] = {"Vector": at, "Scale": 1 / size, "Detail": detail, "Roughness": roughness}
        return self.node("TexNoise", inputs, noise_dimensions="2D")[0]

    def random(self, cell: Socket) -> Socket:
        """A number from 0 to 1 that is the same all over a cell."""
        return self.node("TexWhiteNoise", {"Vector": cell}, noise_dimensions="2D")["Value"]

    def mix(self, share: Socket, first: Socket, second: Socket) -> Socket:
        """A colour that has that share of the second."""
        return self.node("MixRGB", {0: share, 1: first, 2: second})[0]

    def vary(self, color: Socket, noise: Socket, amount: float) -> Socket:
        """The colour made darker and lighter, by up to about the amount, by a noise about 0.5."""
        gain = self.math("MULTIPLY_ADD", noise, 4 * amount, 1 - 2 * amount)
        return self.node("VectorMath", {0: color, "Scale": gain}, operation="SCALE")[0]

    def relief(self, height: Socket, metres: float) -> Socket:
        """The normal of a surface raised by height times so many metres."""
        return self.node("Bump", {"Height": height, "Distance": metres})[0]

    def matt(self, color: Socket, normal: Socket = None) -> Socket:
        """A diffuse shader."""
        if self.tint:
            color = self.vector("MULTIPLY", color, self.tint)
        return self.node("BsdfDiffuse", {"Color": color, "Normal": normal} if normal else {"Color": color})[0]

    def polished(self, color: Socket, roughness: Socket, normal: Socket = None, ior: float = 1.4) -> Socket:
        """A diffuse shader under a clear finish."""
        bent: dict[str | int, Socket] = {"Normal": normal} if normal else {}
        finish = self.node("BsdfGlossy", {"Color": (1, 1, 1), "Roughness": roughness, **bent}, distribution="GGX")[0]
        return self.either(self.node("Fresnel", {"IOR": ior, **bent})[0], self.matt(color, normal), finish)

    def either(self, share: Socket, first: Socket, second: Socket) -> Socket:
        """A shader that has that share of the second."""
        return self.node("MixShader", {0: share, 1: first, 2: second})[0]

    def seen(self) -> Socket:
        """One for the camera's own rays and zero for all others."""
        return self.node("LightPath")["Is Camera Ray"]

    def finish(self, shader: Socket) -> bpy.types.ID:
        """Makes shader the surface, and returns the tree's owner."""
        self.node("OutputWorld" if isinstance(self.owner, bpy.types.World) else "OutputMaterial", {"Surface": shader})
        return self.owner


def material(name: str) -> Tree:
    """The tree of a new material."""
    return Tree(bpy.data.materials.new(name))
