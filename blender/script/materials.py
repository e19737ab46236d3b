"""Makes imported materials look in Cycles as glTF means them. Its importer leaves much of that to Eevee."""

from collections.abc import Iterable

import bpy
import numpy

from nodes import Socket, Tree

GLASS_BOUNCES = 8  # enough for a look through two tumblers
BARE = (0, 1, 1, 1)
FROSTED = 0.25  # the roughness from which a pane blurs what is behind it
HAZE = 0.12  # the light that a face of glass takes, and twice that from a lamp: else it is lost in an even sky
SHADE = 0.72  # the share of a lamp's light that passes a glowing face
NEARLY_CLOSED = 0.1  # the most of its area that a shell's openings may have


def read(items: bpy.types.bpy_prop_collection, name: str, kind: type, width: int = 1) -> numpy.ndarray:
    """One property of all items, as rows."""
    values: numpy.ndarray = numpy.empty(len(items) * width, kind)
    items.foreach_get(name, values)
    return values.reshape(-1, width)


def triangles(mesh: bpy.types.Mesh, slot: int) -> numpy.ndarray:
    """The corners of the triangles that have one material. A glTF mesh has no other faces."""
    corners = read(mesh.vertices, "co", numpy.float32, 3)[read(mesh.loops, "vertex_index", numpy.int32, 1).reshape(-1, 3)]
    return numpy.asarray(corners[read(mesh.polygons, "material_index", numpy.int32).ravel() == slot], float)


def is_inside_out(corners: numpy.ndarray) -> bool:
    """Whether triangles form a shell that faces inwards, as a cartoon outline does."""
    corners = corners - corners.mean((0, 1))
    areas = numpy.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    whole = numpy.linalg.norm(areas, axis=1).sum()
    volume = (areas * corners[:, 0]).sum()
    return bool(volume < -1e-4 * whole**1.5 and numpy.linalg.norm(areas.sum(0)) < NEARLY_CLOSED * whole)


def is_solid(corners: numpy.ndarray) -> bool:
    """Whether triangles close round a volume, so that light which bends going in bends back coming out."""
    _, points = numpy.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
    points = points.reshape(-1, 3)
    edges = numpy.sort(numpy.stack((points, numpy.roll(points, 1, 1)), 2).reshape(-1, 2), 1)
    _, uses = numpy.unique(edges, axis=0, return_counts=True)
    return bool((uses == 1).mean() < 0.01)


def find(material: bpy.types.Material, kind: str) -> bpy.types.Node | None:
    """The material's first node of a type."""
    return next((node for node in material.node_tree.nodes if node.type == kind), None)


def feed(socket: Socket) -> Socket:
    """What an input holds: the output that is linked to it, or its value."""
    if socket.is_linked:
        return socket.links[0].from_socket
    return tuple(socket.default_value)[:3] if socket.type == "RGBA" else socket.default_value


def transmission(material: bpy.types.Material) -> Socket:
    """The share of light that passes as through glass."""
    shader = find(material, "BSDF_PRINCIPLED")
    return feed(shader.inputs["Transmission" if bpy.app.version < (4, 0, 0) else "Transmission Weight"]) if shader else 0


def overlay(t: Tree, share: Socket, shader: Socket) -> None:
    """Mixes a share of another shader into a material's surface."""
    surface = find(t.owner, "OUTPUT_MATERIAL").inputs["Surface"]  # type: ignore[union-attr]
    t.tree.links.new(t.either(share, feed(surface), shader), surface)


def glows(shader: bpy.types.Node) -> bool:
    """Whether a surface glows all over, as a lampshade or a flame does."""
    color = shader.inputs["Emission" if bpy.app.version < (4, 0, 0) else "Emission Color"]
    return not color.is_linked and max(color.default_value[:3]) * shader.inputs["Emission Strength"].default_value > 0


def unmetal(shader: bpy.types.Node) -> None:
    """Wholly rough metal is glTF's default and seldom meant. Blender 3 renders it far darker than its colour."""
    sockets = shader.inputs["Metallic"], shader.inputs["Roughness"]
    if all(not socket.is_linked and socket.default_value > 0.99 for socket in sockets):
        sockets[0].default_value = 0


def light_unlit(t: Tree, emission: bpy.types.Node) -> None:
    """Makes an unlit material matt. Game kits are often unlit, and would be flat blots without shadows."""
    matt = t.node("BsdfPrincipled", {"Base Color": feed(emission.inputs["Color"]), "Roughness": 1})[0]
    for link in list(emission.outputs[0].links[0].to_node.outputs[0].links):
        t.tree.links.new(matt, link.to_socket)


def relink_glow(t: Tree) -> None:
    """Blender 3.4's importer takes a tinted glow map from its mix node's unused number output, which gives black."""
    for node in t.tree.nodes:
        if node.type == "MIX" and node.data_type == "RGBA":
            for socket in [link.to_socket for link in t.tree.links if link.from_socket == node.outputs[0]]:
                t.tree.links.new(node.outputs[2], socket)


def cut_out(t: Tree, shader: bpy.types.Node) -> None:
    """Applies the alpha cutoff, as the importer itself does from Blender 4.2."""
    if bpy.app.version >= (4, 2, 0) or t.owner.blend_method != "CLIP":
        return
    # The library's nets and flames are two-sided, have the default cutoff, and need their soft edges.
    if t.owner.alpha_threshold != 0.5 or t.owner.use_backface_culling:
        alpha = shader.inputs["Alpha"]
        t.tree.links.new(t.math("SUBTRACT", 1, t.math("LESS_THAN", feed(alpha), t.owner.alpha_threshold)), alpha)


def glaze(t: Tree, shader: bpy.types.Node, solid: bool) -> None:
    """Lets light through glass without caustics, and lets the eye straight through a clear pane."""
    ray, roughness = t.node("LightPath"), feed(shader.inputs["Roughness"])
    share = t.math("MULTIPLY", transmission(t.owner), t.math("SUBTRACT", 1, feed(shader.inputs["Metallic"])))
    straight = t.math("MAXIMUM", ray["Is Shadow Ray"], ray["Is Diffuse Ray"])
    if not solid:
        straight = t.math("MAXIMUM", straight, t.math("LESS_THAN", roughness, FROSTED))
    mirrored = t.math("MULTIPLY_ADD", t.math("POWER", t.node("LayerWeight")["Facing"], 5), 0.92, 0.08)  # Schlick's, for two faces
    dimmed = t.mix(t.math("MULTIPLY_ADD", ray["Is Shadow Ray"], HAZE, HAZE), feed(shader.inputs["Base Color"]), (0, 0, 0))
    clear = t.node("BsdfTransparent", {"Color": dimmed})[0]
    pane = t.either(mirrored, clear, t.node("BsdfGlossy", {"Color": (1, 1, 1), "Roughness": roughness})[0])
    overlay(t, t.math("MULTIPLY", t.math("MULTIPLY", share, straight), feed(shader.inputs["Alpha"])), pane)


def cull(t: Tree, outline: bool) -> None:
    """Hides the backs of faces from the eye. They still cast shadows, but for an outline, which would shut all light out."""
    ray = t.node("LightPath")
    lighting = t.math("MAXIMUM", ray["Is Shadow Ray"], ray["Is Diffuse Ray"])
    back = t.node("NewGeometry")["Backfacing"]
    hidden = t.math("MAXIMUM", back, lighting) if outline else t.math("MULTIPLY", back, t.math("SUBTRACT", 1, lighting))
    overlay(t, hidden, t.node("BsdfTransparent")[0])


def snow(material: bpy.types.Material) -> None:
    """Whitens what faces the sky, in drifts, but for an object whose colour is BARE."""
    t = Tree(material, keep=True)
    geometry = t.node("NewGeometry")
    drift = t.noise(geometry["Position"], 0.4, 2)
    slope = t.math("MULTIPLY_ADD", drift, 0.3, t.node("SeparateXYZ", {0: geometry["Normal"]})["Z"])
    lies = t.node("SeparateXYZ", {0: t.node("ObjectInfo")["Color"]})["X"]
    overlay(t, t.math("MULTIPLY", t.remap(slope, 0.62, 0.74), lies), t.matt((0.86, 0.88, 0.92)))


def adapt(material: bpy.types.Material, outline: bool, solid: bool) -> None:
    """Changes one material, for faces that form an outline, solid glass or neither."""
    t = Tree(material, keep=True)
    if emission := not find(material, "BSDF_PRINCIPLED") and find(material, "EMISSION"):
        light_unlit(t, emission)
    if shader := find(material, "BSDF_PRINCIPLED"):
        unmetal(shader)
        relink_glow(t)
        cut_out(t, shader)
        if transmission(material):
            glaze(t, shader, solid)
        elif glows(shader):
            overlay(t, t.math("MULTIPLY", t.node("LightPath")["Is Shadow Ray"], SHADE), t.node("BsdfTransparent")[0])
    if material.use_backface_culling and not solid:
        cull(t, outline)


def prepare(meshes: Iterable[bpy.types.Mesh]) -> None:
    """Adapts the materials of some meshes. One that serves in several ways gets a copy for each."""
    uses: dict[bpy.types.Material, dict[tuple[bool, bool], bpy.types.Material]] = {}
    for mesh in meshes:
        for slot, material in enumerate(mesh.materials):
            glass = bool(transmission(material))
            corners = triangles(mesh, slot) if glass or material.use_backface_culling else numpy.empty(0)
            way = (not glass and is_inside_out(corners), glass and is_solid(corners)) if len(corners) else (False, False)
            ways = uses.setdefault(material, {way: material})
            if way not in ways:
                ways[way] = material.copy()
            mesh.materials[slot] = ways[way]
    for ways in uses.values():
        for (outline, solid), material in ways.items():
            adapt(material, outline, solid)


def extra_bounces() -> int:
    """How many more bounces a ray needs for the scene's glass."""
    return GLASS_BOUNCES if any(m.node_tree and transmission(m) for m in bpy.data.materials) else 0
