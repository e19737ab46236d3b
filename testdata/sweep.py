"""Runs each joint of an MJCF file through its range in MuJoCo. Prints as JSON how deep each cuts its own thing, in metres."""

import json
import sys

import mujoco
import numpy as np

model = mujoco.MjModel.from_xml_path(sys.argv[1])
model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_FILTERPARENT
data = mujoco.MjData(model)
depths = {}
for joint in np.flatnonzero(model.jnt_type != mujoco.mjtJoint.mjJNT_FREE):
    depth, thing = 0.0, model.body_rootid[model.jnt_bodyid[joint]]
    for value in np.linspace(*model.jnt_range[joint], 30):
        data.qpos[:] = model.qpos0
        data.qpos[model.jnt_qposadr[joint]] = value
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        own = (model.body_rootid[model.geom_bodyid[data.contact.geom]] == thing).all(axis=1)
        depth = max(depth, -data.contact.dist[own].min(initial=0))
    depths[model.joint(joint).name] = depth
print(json.dumps({"depths": depths, "excluded": model.nexclude}))
