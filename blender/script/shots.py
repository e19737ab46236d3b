"""Rendering with Cycles, to linear EXR layers that Go develops into pictures."""

import contextlib
import functools
import math

import _cycles
import bpy
from mathutils import Matrix, Vector

import materials
import shapes
import weather
from job import Job, Shot, Take
from shapes import Objects

DENOISES = bool(_cycles.with_openimagedenoise)
FEW_LAMPS = 3  # up to which a tree of them costs more than it saves


@functools.cache
def find_gpu() -> str:
    """The kind of GPU that Cycles can use here, or nothing."""
    for kind in ("OPTIX", "CUDA", "HIP", "METAL", "ONEAPI"):
        with contextlib.suppress(ValueError):  # this build does not know the kind
            if any(device[1] == kind for device in _cycles.available_devices(kind)):
                return kind
    return ""


def use_gpu(kind: str) -> None:
    """Turns on every GPU of a kind."""
    preferences = bpy.context.preferences.addons["cycles"].preferences
    preferences.compute_device_type = kind
    for device in preferences.get_devices_for_type(kind):
        device.use = device.type == kind
    bpy.context.scene.cycles.device = "GPU"


def camera(shot: Shot) -> bpy.types.Object:
    """A new camera for a shot."""
    data = bpy.data.cameras.new(shot["name"])
    data.sensor_fit, data.sensor_height = "VERTICAL", 36 * min(1, shot["height"] / shot["width"])
    if shot["aperture"]:
        data.dof.use_dof, data.dof.aperture_fstop, data.dof.focus_distance = True, shot["aperture"], shot["focus"]
    if shot["field"]:
        data.lens = data.sensor_height / 2 / math.tan(shot["field"] / 2)
    else:
        data.type, data.ortho_scale = "ORTHO", shot["span"]
    distance = (Vector(shot["target"]) - Vector(shot["position"])).length
    data.clip_start, data.clip_end = min(0.01, distance / 100), max(1000, distance * 200)
    made = shapes.add(shot["name"], data)
    made.matrix_world = Matrix.Translation(shot["position"]) @ Matrix(shot["axes"]).transposed().to_4x4()
    return made


class Studio:
    """Renders the shots of one job, keeping Cycles' copy of the scene between them."""

    def __init__(self, job: Job, objects: Objects) -> None:
        self.room, self.site, self.objects = job["room"], job["site"], objects
        self.rig = job["rig"]
        self.scenery = {o.name.partition(".")[0]: o for o in bpy.data.collections["Scenery"].objects}
        self.cameras = {shot["name"]: camera(shot) for shot in job["shots"]}
        scene = bpy.context.scene
        scene.render.engine, scene.render.use_persistent_data = "CYCLES", True
        scene.render.use_compositing = scene.render.use_sequencer = False
        cycles = scene.cycles
        cycles.use_adaptive_sampling = cycles.caustics_reflective = cycles.caustics_refractive = False
        cycles.blur_glossy, cycles.sample_clamp_indirect, cycles.filter_width = 1, 3, 1.3
        cycles.transparent_max_bounces = 24
        if hasattr(cycles, "use_light_tree"):
            cycles.use_light_tree = len(self.rig["lights"]) > FEW_LAMPS
        cycles.device = "CPU"
        if job["gpu"] and find_gpu():
            use_gpu(find_gpu())

    def aim(self, shot: Shot) -> None:
        """Sets the scene up as a shot wants it."""
        scene = bpy.context.scene
        scene.camera = self.cameras[shot["name"]]
        scene.render.resolution_x, scene.render.resolution_y = shot["width"], shot["height"]
        update(scene.render, film_transparent=shot["transparent"])
        if self.rig["fog"]:
            weather.mist(self.rig, shot)
        most = shot["bounces"] + 1 + materials.extra_bounces()
        update(scene.cycles, max_bounces=most, diffuse_bounces=shot["bounces"], glossy_bounces=shot["bounces"])
        hidden = set(shot["hide"])
        for name, parts in self.objects.items():
            for part in parts:
                update(part, hide_render=name in hidden)
        # From the side, blades would hide where things meet the ground. From above, they hardly show.
        square_on = not 0.01 < abs(shot["axes"][2][2]) < 0.9999
        for o in bpy.data.collections["Scenery"].objects:
            if o.particle_systems and not self.room:
                update(o, hide_render=shot["transparent"] or square_on)
        for o in filter(None, map(self.scenery.get, ("Rain", "Snow"))):
            update(o, hide_render=shot["transparent"])
        update(self.scenery["Ground"], is_shadow_catcher=shot["transparent"])
        for o in bpy.data.collections["Scenery"].objects:
            if self.site and o.name.startswith("Ceiling"):
                update(o, hide_render=bool(shot["hide"]) or shot["position"][2] > self.site["spaces"][0]["height"])
        if self.room:
            x, y, z = shot["position"]
            inside = abs(x) < self.room["width"] / 2 and abs(y) < self.room["depth"] / 2 and z < self.room["height"]
            update(self.scenery["Ceiling"], hide_render=not (inside or shot["roofed"]))

    def render(self, shot: Shot, take: Take) -> None:
        """Writes the layers of a take."""
        self.aim(shot)
        scene, layer, paths = bpy.context.scene, bpy.context.view_layer, take["layers"]
        render, (left, top, right, bottom) = scene.render, take["region"]
        width, height = render.resolution_x, render.resolution_y = take["width"], take["height"]
        render.use_border = render.use_crop_to_border = (right - left, bottom - top) != (width, height)
        inside = 0.01  # of a pixel, as Blender rounds down
        render.border_min_x, render.border_max_x = (left + inside) / width, (right + inside) / width
        render.border_min_y, render.border_max_y = (height - bottom + inside) / height, (height - top + inside) / height
        update(scene.cycles, use_denoising=take["denoise"], samples=take["samples"] // len(paths))
        if take["denoise"]:  # at its best, the denoiser would take longer than a quick render
            update(scene.cycles, denoising_prefilter="FAST" if take["samples"] < 32 else "ACCURATE")
            if hasattr(scene.cycles, "denoising_quality"):
                update(scene.cycles, denoising_quality="BALANCED" if take["samples"] < 32 else "HIGH")
        update(layer.cycles, denoising_store_passes=True)
        update(layer, use_pass_z=shot["passes"], use_pass_normal=shot["passes"], use_pass_object_index=shot["passes"])
        update(layer, use_pass_mist=bool(self.rig["fog"]))
        scene.update_tag()
        settings = scene.render.image_settings
        if hasattr(settings, "media_type"):
            settings.media_type, settings.use_exr_interleave = "MULTI_LAYER_IMAGE", True
        settings.file_format, settings.exr_codec, settings.color_depth = "OPEN_EXR_MULTILAYER", "NONE", "32"
        for half, path in enumerate(paths):
            scene.render.filepath = path
            if bpy.app.version < (4, 0, 0):
                scene.cycles.sample_offset = half * scene.cycles.samples  # one stratified sequence is less noisy than two
            else:
                scene.cycles.seed = half
            try:
                bpy.ops.render.render()
            except RuntimeError:
                if scene.cycles.device == "CPU":
                    raise
                print("The GPU failed; rendering on the CPU.")
                scene.cycles.device = "CPU"
                bpy.ops.render.render()
            bpy.data.images["Render Result"].save_render(path)


def update(target: object, **values: object) -> None:
    """Sets only what differs, since every assignment makes Cycles load the target again."""
    for name, value in values.items():
        if getattr(target, name) != value:
            setattr(target, name, value)
