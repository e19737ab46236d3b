"""Runs exports for 5 s: MJCF in MuJoCo, and URDF in PyBullet. Prints one JSON line each: how far every loose body moved and turned.

With --ball BODY, a ball is first dropped over the middle of that body, and where it ends is printed too.
"""

import argparse
import json
import time
from pathlib import Path

import mujoco
import numpy as np
from numpy.typing import ArrayLike

SECONDS = 5


def change(start: ArrayLike, end: ArrayLike, turn: ArrayLike, turned: ArrayLike) -> dict[str, float]:
    """Compares points of a body, the first of which gives its height, and its quaternions."""
    return {
        "moved": float(np.linalg.norm(np.subtract(end, start), axis=1).max()),
        "turned": float(2 * np.arccos(min(1, abs(np.dot(turn, turned))))),
        "height": float(np.asarray(end)[0, 2]),
    }


def in_mujoco(path: str, ball_over: str | None) -> dict[str, object]:
    spec = mujoco.MjSpec.from_file(path)
    if ball_over:
        ball = spec.worldbody.add_body(name="dropped ball", pos=spec.body(ball_over).pos + np.array([0.002, 0.001, 0.4]))
        ball.add_freejoint()
        ball.add_geom(type=mujoco.mjtGeom.mjGEOM_SPHERE, size=[0.01, 0, 0])
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    origins, centres, turns, values = data.xpos.copy(), data.xipos.copy(), data.xquat.copy(), data.qpos.copy()
    start = time.process_time()
    mujoco.mj_step(model, data, round(SECONDS / model.opt.timestep))
    seconds = time.process_time() - start
    mujoco.mj_forward(model, data)
    free = model.jnt_type == mujoco.mjtJoint.mjJNT_FREE
    return {
        "bodies": {
            model.body(i).name: change([origins[i], centres[i]], [data.xpos[i], data.xipos[i]], turns[i], data.xquat[i])
            for i in model.jnt_bodyid[free]
        },
        "joints": {model.joint(i).name: float(abs(data.qpos - values)[model.jnt_qposadr[i]]) for i in np.flatnonzero(~free)},
        # MuJoCo starts over when a simulation blows up, which would look like standing still.
        "warnings": int(sum(w.number for w in data.warning)),
        "parts": int(np.count_nonzero(model.geom_contype)),
        "seconds": seconds,
    }


def in_bullet(path: str) -> dict[str, object]:
    import pybullet as p

    p.connect(p.DIRECT)
    p.setGravity(0, 0, -9.81)
    folder, flags = Path(path).parent, p.URDF_USE_INERTIA_FROM_FILE | p.URDF_IGNORE_VISUAL_SHAPES
    listed = json.loads((folder / "objects.json").read_text())
    bodies = {
        o["id"]: p.loadURDF(str(folder / o["urdf"]), o["position"], o["rotation"], useFixedBase=o["fixed"], flags=flags) for o in listed
    }
    before = {o["id"]: p.getBasePositionAndOrientation(bodies[o["id"]]) for o in listed if not o["fixed"]}
    start = time.process_time()
    for _ in range(240 * SECONDS):
        p.stepSimulation()
    seconds = time.process_time() - start
    after = {name: p.getBasePositionAndOrientation(bodies[name]) for name in before}
    result = {
        "bodies": {name: change([at], [after[name][0]], turn, after[name][1]) for name, (at, turn) in before.items()},
        "joints": {
            p.getJointInfo(b, i)[1].decode(): abs(p.getJointState(b, i)[0]) for b in bodies.values() for i in range(p.getNumJoints(b))
        },
        "parts": sum(len(p.getCollisionShapeData(b, i)) for b in bodies.values() for i in range(-1, p.getNumJoints(b))),
        "seconds": seconds,
    }
    p.disconnect()
    return result


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--ball")
    parser.add_argument("files", nargs="+")
    arguments = parser.parse_args()
    for file in arguments.files:
        print("\n" + json.dumps(in_bullet(file) if file.endswith(".urdf") else in_mujoco(file, arguments.ball)), flush=True)
