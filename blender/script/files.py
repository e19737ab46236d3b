"""Saving the scene as a .blend file that an artist can work in."""

import colorsys
import contextlib
import math
import re

import bpy

import materials
import shots
import weather
from job import Job
from shapes import Objects

HUES = ("red", "orange", "yellow", "green", "green", "green", "cyan", "blue", "blue", "purple", "pink", "red")
VAGUE = re.compile(r"\d|^(body|default|material|mat|none|satin|matte|gloss|paint|wall|.{0,2})$|_", re.IGNORECASE)


def collection(path: tuple[str, ...], made: dict[tuple[str, ...], bpy.types.Collection]) -> bpy.types.Collection:
    """The collection at the end of a path of names."""
    if path not in made:
        made[path] = bpy.data.collections.new(path[-1])
        collection(path[:-1], made).children.link(made[path])
    return made[path]


def adopt(child: bpy.types.Object, parent: bpy.types.Object) -> None:
    """Parents an object, which stays where it is."""
    child.parent, child.matrix_parent_inverse = parent, parent.matrix_world.inverted_safe()


def organize(job: Job, objects: Objects) -> None:
    """Puts each thing in the collection of its space and group, under what carries it."""
    made: dict[tuple[str, ...], bpy.types.Collection] = {(): bpy.context.scene.collection}

    def move(part: bpy.types.Object, *path: str) -> None:
        for old in part.users_collection:
            old.objects.unlink(part)
        collection(path, made).objects.link(part)

    for thing in job["things"]:
        first, *trims = objects.get(thing["id"]) or [None]
        for part in filter(None, (first, *trims)):
            move(part, *thing["collection"])
        for part in trims:
            adopt(part, first)
        if first and thing["parent"] in objects:
            adopt(first, objects[thing["parent"]][0])
    for o in list(bpy.data.objects):
        if o.type in ("LIGHT", "CAMERA"):
            move(o, o.type.title() + "s")
        if o.get("of") in objects:
            adopt(o, objects[o["of"]][0])


def describe(material: bpy.types.Material) -> str:
    """A word for a material: its own name if that tells something, or else what it looks like."""
    own = material["own"] = material.get("own", material.name.partition(".")[0])
    shader = materials.find(material, "BSDF_PRINCIPLED")
    if not VAGUE.search(own) and len(own) < 20 or not shader:
        return str(own).lower()
    if materials.transmission(material) or shader.inputs["Alpha"].default_value < 1:
        return "glass"
    hue, saturation, value = colorsys.rgb_to_hsv(*material.diffuse_color[:3])
    color = "black" if value < 0.04 else ("white" if value > 0.6 else "grey") if saturation < 0.3 else HUES[int(hue * len(HUES))]
    color = "brown" if color in ("orange", "red") and value < 0.45 and hue > 0.02 else color
    return f"{color} metal" if shader.inputs["Metallic"].default_value > 0.5 else color


def rename(job: Job, objects: Objects) -> None:
    """Names each mesh, material and picture after the first thing that has it."""
    names: dict[bpy.types.ID, str] = {}
    for thing in job["things"]:
        for part in objects.get(thing["id"], [])[:1]:
            names.setdefault(part.data, noun := thing["name"].capitalize())
            for material in part.data.materials:
                name = names.setdefault(material, f"{noun} {describe(material)}".removesuffix(" " + noun.rpartition(" ")[2].lower()))
                for node in material.node_tree.nodes:
                    if node.type == "TEX_IMAGE" and node.image:
                        names.setdefault(node.image, f"{name} {node.label.lower() or 'map'}")
    counts: dict[tuple[type, str], int] = {}
    for block, name in names.items():
        number = counts[type(block), name] = counts.get((type(block), name), 0) + 1
        block.name = name if number == 1 else f"{name} {number}"


def save_blend(job: Job, objects: Objects, path: str, gain: float) -> None:
    """Saves the scene with its textures packed, set up for a good picture from the active camera."""
    scene = bpy.context.scene
    if job["rig"]["fog"]:
        weather.fog(job["rig"], job["shots"][0])
    organize(job, objects)
    rename(job, objects)
    for image in bpy.data.images:
        if image.source == "FILE" and not image.packed_file:
            image.pack()
    settings = scene.render.image_settings
    if hasattr(settings, "media_type"):
        settings.media_type = "IMAGE"
    settings.file_format, scene.render.filepath, scene.render.use_border = "PNG", "//render.png", False
    scene.render.use_compositing = scene.cycles.use_adaptive_sampling = True
    scene.cycles.sample_offset = 0
    scene.cycles.samples, scene.cycles.use_denoising = 128, shots.DENOISES
    bpy.context.view_layer.cycles.denoising_store_passes = False
    scene.view_settings.view_transform, scene.view_settings.exposure = "Standard", math.log2(gain)
    with contextlib.suppress(TypeError):  # before 4.2
        scene.view_settings.view_transform = "Khronos PBR Neutral"
    bpy.context.view_layer.update()
    for o in scene.objects:
        if o.hide_render:
            o.hide_set(True)
    for screen in bpy.data.screens:
        for area in screen.areas:
            if area.type == "VIEW_3D":
                area.spaces[0].region_3d.view_perspective = "CAMERA"
                area.spaces[0].shading.color_type = "TEXTURE"
    bpy.context.preferences.filepaths.save_version = 0
    bpy.ops.wm.save_as_mainfile(filepath=path, copy=True, compress=True)
