"""Saving the scene as a .blend file."""

import contextlib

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
