"""Opens an export with its real reader, and prints as JSON each link's mass, centre and inertia in the world, and each joint's travel.

SDF is checked by libsdformat, and then measured in PyBullet.
"""

import ctypes
import ctypes.util
import json
import sys
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path

import mujoco
import numpy as np
import pybullet as p
from numpy.typing import ArrayLike
from pxr import Gf, Usd, UsdGeom, UsdPhysics

Link = dict[str, object]


def link(mass: float, center: ArrayLike, axes: ArrayLike, moments: ArrayLike, travel: float) -> Link:
    columns = np.reshape(axes, (3, 3))
    inertia = columns @ np.diag(np.asarray(moments)) @ columns.T
    return {"mass": mass, "center": np.asarray(center).tolist(), "inertia": inertia.ravel().tolist(), "travel": travel}


def from_mujoco(path: str) -> Iterator[Link]:
    model = mujoco.MjModel.from_xml_path(path)
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    for i in np.flatnonzero(model.body_jntnum):
        yield link(model.body_mass[i], data.xipos[i], data.ximat[i], model.body_inertia[i], np.ptp(model.jnt_range[model.body_jntadr[i]]))


def from_usd(path: str) -> Iterator[Link]:
    stage, travels = Usd.Stage.Open(path), {}
    for prim in stage.Traverse():
        if joint := UsdPhysics.RevoluteJoint(prim) or UsdPhysics.PrismaticJoint(prim):
            travel = joint.GetUpperLimitAttr().Get() - joint.GetLowerLimitAttr().Get()
            travels[joint.GetBody1Rel().GetTargets()[0]] = np.radians(travel) if UsdPhysics.RevoluteJoint(prim) else travel
    for prim in stage.Traverse():
        if prim.HasAPI(UsdPhysics.RigidBodyAPI):
            mass, place = UsdPhysics.MassAPI(prim), UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(Usd.TimeCode.Default())
            rows = Gf.Matrix3d(Gf.Quatd(mass.GetPrincipalAxesAttr().Get())) * place.ExtractRotationMatrix()
            center = place.Transform(Gf.Vec3d(mass.GetCenterOfMassAttr().Get()))
            yield link(
                mass.GetMassAttr().Get(), center, np.array(rows).T, mass.GetDiagonalInertiaAttr().Get(), travels.get(prim.GetPath(), 0)
            )


def from_bullet(bodies: list[int]) -> Iterator[Link]:
    for body in bodies:
        for i in range(-1, p.getNumJoints(body)):
            mass, _, moments = p.getDynamicsInfo(body, i)[:3]
            center, turn = p.getBasePositionAndOrientation(body) if i < 0 else p.getLinkState(body, i, computeForwardKinematics=True)[:2]
            if mass > 0:
                yield link(mass, center, p.getMatrixFromQuaternion(turn), moments, 0 if i < 0 else np.ptp(p.getJointInfo(body, i)[8:10]))


def from_urdf(path: str) -> Iterator[Link]:
    folder, flags = Path(path).parent, p.URDF_USE_INERTIA_FROM_FILE
    listed = json.loads((folder / "objects.json").read_text())
    return from_bullet(
        [p.loadURDF(str(folder / o["urdf"]), o["position"], o["rotation"], useFixedBase=o["fixed"], flags=flags) for o in listed]
    )


def from_sdf(path: str) -> Iterator[Link]:
    tree = ET.parse(path)
    for model in tree.iterfind(".//joint[parent='world']/.."):  # PyBullet knows no joint to the world.
        model.remove(model.findall("joint[parent='world']")[0])
    tree.write(path + ".loose.sdf")
    return from_bullet(p.loadSDF(path + ".loose.sdf"))


def sdf_is_valid(path: str) -> bool | None:
    """Returns None without libsdformat, which also reads URDF."""
    library = next(filter(None, (ctypes.util.find_library(f"sdformat{version}") for version in range(16, 8, -1))), None)
    return ctypes.CDLL(library).cmdCheck(path.encode()) == 0 if library else None


if __name__ == "__main__":
    file = Path(sys.argv[1])
    p.connect(p.DIRECT)
    readers = {".xml": from_mujoco, ".usda": from_usd, ".urdf": from_urdf, ".sdf": from_sdf}
    links = list(readers[file.suffix](str(file)))
    if file.suffix == ".urdf":  # The whole scene is a second file of the same.
        links += from_mujoco(str(file))
    print("\n" + json.dumps({"links": links, "valid": sdf_is_valid(str(file)) if file.suffix == ".sdf" else None}), flush=True)
