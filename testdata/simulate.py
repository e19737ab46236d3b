"""Runs MJCF files in MuJoCo for 5 s. Prints one JSON line each: how far every loose body moved and turned.

With --ball BODY, a ball is first dropped over the middle of that body, and where it ends is printed too.
"""

import argparse
import json

import mujoco
import numpy as np


def simulate(path: str, ball_over: str | None) -> dict[str, object]:
    spec = mujoco.MjSpec.from_file(path)
    if ball_over:
        ball = spec.worldbody.add_body(name="dropped ball", pos=spec.body(ball_over).pos + np.array([0.002, 0.001, 0.4]))
        ball.add_freejoint()
        ball.add_geom(type=mujoco.mjtGeom.mjGEOM_SPHERE, size=[0.01, 0, 0])
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    positions, turns = data.xpos.copy(), data.xquat.copy()
    mujoco.mj_step(model, data, round(5 / model.opt.timestep))
    mujoco.mj_forward(model, data)
    bodies = {
        model.body(i).name: {
            "moved": float(np.linalg.norm(data.xpos[i] - positions[i])),
            "turned": float(2 * np.arccos(min(1, abs(data.xquat[i] @ turns[i])))),
            "height": float(data.xpos[i][2]),
        }
        for i in range(model.nbody)
        if model.body_jntnum[i]
    }
    # MuJoCo starts over when a simulation blows up, which would look like standing still.
    return {"bodies": bodies, "warnings": int(sum(w.number for w in data.warning))}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--ball")
    parser.add_argument("files", nargs="+")
    arguments = parser.parse_args()
    for file in arguments.files:
        print(json.dumps(simulate(file, arguments.ball)), flush=True)
