"""Say which arrangements of boxes fall in MuJoCo. Reads a JSON list, and prints one."""

import json
import sys
from typing import Any

import mujoco  # type: ignore[import-not-found,import-untyped,unused-ignore]

GRAVITY = 9.81
MOVED = 0.01  # metres that count as a fall
TILT = 0.03  # radians of gravity, by which a near thing could have been saved

Box = dict[str, Any]


def words(numbers: list[float]) -> str:
    return " ".join(map(str, numbers))


def falls(boxes: list[Box], friction: float, tilt_x: float = 0, tilt_y: float = 0) -> bool:
    bodies = "".join(
        f'<body pos="{words(b["Center"])}" quat="{words(b["Turn"])}"><freejoint/>'
        f'<geom type="box" size="{words(b["Half"])}" mass="{b["Mass"]}"/></body>'
        for b in boxes
    )
    gravity = words([GRAVITY * tilt_x, GRAVITY * tilt_y, -GRAVITY])
    model = mujoco.MjModel.from_xml_string(
        f'<mujoco><option timestep="0.001" cone="elliptic" impratio="10" noslip_iterations="5" gravity="{gravity}"/>'
        f'<default><geom friction="{friction} 0 0" solref="0.003 1" solimp="0.99 0.999 0.001"/></default>'
        f'<worldbody><geom type="plane" size="0 0 1"/>{bodies}</worldbody></mujoco>'
    )
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    start = data.xpos.copy()
    for _ in range(12):
        mujoco.mj_step(model, data, 100)
        if abs(data.xpos - start).max() > MOVED:
            return True
    return False


def judge(boxes: list[Box], friction: float) -> dict[str, bool]:
    fell = falls(boxes, friction)
    tilts = [(0, 0), (TILT, 0), (-TILT, 0), (0, TILT), (0, -TILT)]
    return {"Falls": fell, "Clearly": fell and all(falls(boxes, 1.15 * friction, x, y) for x, y in tilts)}


if __name__ == "__main__":
    json.dump([judge(boxes, float(sys.argv[1])) for boxes in json.load(sys.stdin)], sys.stdout)
