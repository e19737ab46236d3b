"""Prints as JSON the inertia tensor of each rigid body, as Pixar's library reads a USD file and MuJoCo an MJCF file."""

import json
import sys

import mujoco
import numpy as np
from pxr import Gf, Usd, UsdPhysics

stage, model = Usd.Stage.Open(sys.argv[1]), mujoco.MjModel.from_xml_path(sys.argv[2])
bodies = {}
for prim in stage.GetDefaultPrim().GetChildren():
    if prim.HasAPI(UsdPhysics.RigidBodyAPI):
        name, mass = prim.GetMetadata("displayName"), UsdPhysics.MassAPI(prim)
        rows = np.array(Gf.Matrix3d(Gf.Quatd(mass.GetPrincipalAxesAttr().Get())))
        columns = np.empty((3, 3))
        mujoco.mju_quat2Mat(columns.ravel(), model.body(name).iquat)
        bodies[name] = {
            "usd": (rows.T @ np.diag(mass.GetDiagonalInertiaAttr().Get()) @ rows).ravel().tolist(),
            "mjcf": (columns @ np.diag(model.body(name).inertia) @ columns.T).ravel().tolist(),
        }
print(json.dumps(bodies))
