"""Has BlenderProc make the labelled pictures of a set's first scene again: python rival.py SET SAMPLES OUT. Needs blenderproc 2.8 and bpy 4.2.

It gets the same meshes, camera poses, size, samples and bounces, with the first picture's lens, and writes COCO, depth and normals.
Its other settings are its own.
"""

import importlib
import importlib.util
import json
import os
import sys
import types
from pathlib import Path
from typing import Any

import bpy
import numpy as np


def load(name: str) -> Any:
    """A module of BlenderProc. The package's own start would download a Blender, so that is left out."""
    if "blenderproc" not in sys.modules:
        os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
        spec = importlib.util.find_spec("blenderproc")
        assert spec and spec.submodule_search_locations, "install blenderproc"
        sys.modules["blenderproc"] = types.ModuleType("blenderproc")
        sys.modules["blenderproc"].__path__ = list(spec.submodule_search_locations)
    return importlib.import_module("blenderproc." + name)


def main(root: Path, samples: int, out: str) -> None:
    """Renders and writes."""
    load("python.utility.SetupUtility").SetupUtility.setup_utility_paths(out + "/scratch")
    camera, renderer, writer = map(load, ("api.camera", "api.renderer", "api.writer"))
    start = load("python.utility.Initializer")  # as its init does, but for setting a language, which bpy has none of
    start.clean_up(clean_up_camera=True)
    renderer.set_render_devices(use_only_cpu=True)
    start._Initializer.set_default_parameters()
    images = json.loads((root / "annotations" / "instances_train.json").read_text())["images"]
    first = images[0]
    load("api.loader").load_obj(str(root / "scenes" / "runs" / first["scene"] / "scene.glb"))
    for i, thing in enumerate(o for o in bpy.data.objects if "id" in o):
        thing["category_id"] = 0 if thing["id"].startswith("wall#") else i + 1
    for light in bpy.data.lights:  # glTF's units are not Blender's
        light.energy = 2 if light.type == "SUN" else 20
    renderer.set_world_background([1, 1, 1], 1.5)
    camera.set_intrinsics_from_K_matrix(first["intrinsics"], first["width"], first["height"], clip_start=0.01)
    for image in (image for image in images if image["scene"] == first["scene"]):
        camera.add_camera_pose(np.linalg.inv(image["world_to_camera"]) @ np.diag([1, -1, -1, 1]))
    renderer.set_max_amount_of_samples(samples)
    renderer.set_noise_threshold(0)
    renderer.set_light_bounces(diffuse_bounces=1, glossy_bounces=1, max_bounces=2)
    renderer.enable_depth_output(activate_antialiasing=False)
    renderer.enable_normals_output()
    renderer.enable_segmentation_output(map_by=["category_id", "instance"], default_values={"category_id": 0})
    data = renderer.render()
    writer.write_coco_annotations(out, data["instance_segmaps"], data["instance_attribute_maps"], data["colors"])
    writer.write_hdf5(out, {name: data[name] for name in ("depth", "normals")})


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
    sys.stdout.flush()
    os._exit(0)  # bpy crashes as Python shuts down
