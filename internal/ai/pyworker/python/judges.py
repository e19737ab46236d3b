"""Judges scenes by FCL and MuJoCo, which share no code with Setpiece."""

import importlib.metadata
import json
from typing import Any

import fcl
import mujoco
import numpy


def collisions(_: str, files: list[bytes]) -> list[float]:
    """1 for each mesh that cuts another, and still does when moved 5 mm from where they meet. A file is the corners of triangles."""
    meshes = [numpy.frombuffer(file, "<f4").reshape(-1, 3).astype(float) for file in files]
    low, high = (numpy.array([bound(mesh, 0) for mesh in meshes]) for bound in (numpy.min, numpy.max))
    models: dict[int, Any] = {}

    def body(i: int, shift: numpy.ndarray) -> Any:
        if i not in models:
            models[i] = model = fcl.BVHModel()
            model.beginModel(len(meshes[i]), len(meshes[i]) // 3)
            model.addSubModel(meshes[i], numpy.arange(len(meshes[i])).reshape(-1, 3))
            model.endModel()
        return fcl.CollisionObject(models[i], fcl.Transform(shift))

    cut, still = [0.0] * len(meshes), numpy.zeros(3)
    for i in range(len(meshes)):
        for j in numpy.flatnonzero((low[i] <= high[:i]).all(1) & (high[i] >= low[:i]).all(1)).tolist():
            result = fcl.CollisionResult()
            if fcl.collide(body(j, still), body(i, still), fcl.CollisionRequest(num_max_contacts=100_000, enable_contact=True), result):
                corners = meshes[i].reshape(-1, 3, 3)
                areas = numpy.linalg.norm(numpy.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
                away = numpy.average(corners.mean(1), 0, areas) - numpy.mean([contact.pos for contact in result.contacts], 0)
                if fcl.collide(body(j, still), body(i, 0.005 * away / (numpy.linalg.norm(away) or 1))):
                    cut[i] = cut[j] = 1
    return cut


def movements(names: str, files: list[bytes]) -> list[float]:
    """The metres that each loose body moves in 5 s. The first file is an MJCF, and the rest are its meshes, with a list of their names."""
    model = mujoco.MjModel.from_xml_string(files[0].decode(), dict(zip(json.loads(names), files[1:], strict=True)))
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    loose = model.jnt_bodyid[model.jnt_type == mujoco.mjtJoint.mjJNT_FREE]
    start = data.xipos[loose].copy()
    mujoco.mj_step(model, data, round(5 / model.opt.timestep))
    mujoco.mj_forward(model, data)
    # MuJoCo starts over when a simulation blows up, which would look like standing still.
    blown = data.warning[mujoco.mjtWarning.mjWARN_BADQACC].number > 0
    return [float(moved + blown) for moved in numpy.linalg.norm(data.xipos[loose] - start, axis=1)]


JUDGES = {"python-fcl": collisions, "mujoco": movements}


def answer(request: dict[str, Any], files: list[bytes]) -> dict[str, Any]:
    library = request["model"]
    return {
        "revision": importlib.metadata.version(library),
        "device": "cpu",
        "scores": JUDGES[library](request["text"], files) if files else [],
    }
