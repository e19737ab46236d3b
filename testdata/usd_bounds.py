"""Opens a USD file with Pixar's library, and prints as JSON the bounds of each object and what is wrong."""

import json
import sys

import numpy as np
from pxr import Usd, UsdGeom, UsdPhysics, UsdShade, UsdUtils, UsdValidation

stage = Usd.Stage.Open(sys.argv[1])
_, textures, unresolved = UsdUtils.ComputeAllDependencies(sys.argv[1])
context = UsdValidation.ValidationContext(UsdValidation.ValidationRegistry().GetOrLoadAllValidators())
problems = [*unresolved, *(error.GetMessage() for error in context.Validate(stage))]
if (UsdGeom.GetStageUpAxis(stage), UsdGeom.GetStageMetersPerUnit(stage)) != ("Z", 1):
    problems.append("it is not Z-up and in metres")
bounds, loose = {}, []
for prim in stage.GetDefaultPrim().GetChildren():
    points = []
    for mesh in map(UsdGeom.Mesh, Usd.PrimRange(prim)):
        if mesh and mesh.ComputePurpose() == "default":
            matrix = np.array(mesh.ComputeLocalToWorldTransform(Usd.TimeCode.Default()))
            used = np.array(mesh.GetPointsAttr().Get())[np.array(mesh.GetFaceVertexIndicesAttr().Get())]
            points.append(used @ matrix[:3, :3] + matrix[3, :3])
            if not UsdShade.MaterialBindingAPI(mesh).ComputeBoundMaterial()[0]:
                problems.append(f"{mesh.GetPath()} has no material")
    if points:
        name = prim.GetMetadata("displayName")
        bounds[name] = [*np.vstack(points).min(0), *np.vstack(points).max(0)]
        loose += [name] if prim.HasAPI(UsdPhysics.RigidBodyAPI) else []
print(json.dumps({"bounds": bounds, "textures": len(textures), "problems": problems, "loose": loose}))
