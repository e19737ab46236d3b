"""Saving the scene for other programs."""

import contextlib
import os
from pathlib import Path

import _cycles
import bpy


def save_blend(path: str) -> None:
    """Saves the scene with its textures packed, set up for a good picture from the active camera."""
    scene = bpy.context.scene
    settings = scene.render.image_settings
    if hasattr(settings, "media_type"):
        settings.media_type = "IMAGE"
    settings.file_format, scene.render.filepath = "PNG", "//render.png"
    scene.render.use_compositing = scene.cycles.use_adaptive_sampling = True
    scene.cycles.sample_offset = 0
    scene.cycles.samples, scene.cycles.use_denoising = 128, bool(_cycles.with_openimagedenoise)
    bpy.context.view_layer.cycles.denoising_store_passes = False
    scene.view_settings.view_transform = "Standard"
    with contextlib.suppress(TypeError):  # before 4.2
        scene.view_settings.view_transform = "Khronos PBR Neutral"
    for o in scene.objects:
        o.select_set(False)
        o.hide_set(o.hide_render)
    for screen in bpy.data.screens:
        for area in screen.areas:
            if area.type == "VIEW_3D":
                area.spaces[0].region_3d.view_perspective = "CAMERA"
                area.spaces[0].shading.color_type = "TEXTURE"
    bpy.context.preferences.filepaths.save_version = 0
    bpy.ops.wm.save_as_mainfile(filepath=path, copy=True, compress=True)


def export_obj(path: str) -> None:
    """Writes the scene as it is, Y up, with an MTL file and a folder of textures beside it."""
    folder = Path(path).with_name(Path(path).stem + "_textures")
    packed = [image for image in bpy.data.images if image.packed_file]
    for number, image in enumerate(packed, 1):
        data = image.packed_file.data
        file = folder / f"{number}.{'png' if data[1:4] == b'PNG' else 'jpg'}"
        folder.mkdir(exist_ok=True)
        file.write_bytes(data)
        image.unpack(method="REMOVE")  # the exporter writes only a bare name for a packed picture
        image.filepath = os.fspath(file)
    bpy.ops.wm.obj_export(filepath=path, path_mode="RELATIVE")
    for image in packed:
        image.pack()
