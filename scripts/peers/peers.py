"""The other side of each comparison: a task's name as the argument, JSON in, and JSON out on the last line."""

import json
import random
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import trimesh

Json = dict[str, Any]

# Left under each object, in metres: the least that keeps it from counting as a collision.
CLEARANCE = 0.0002


def fastest(work: Callable[[], object], runs: int = 7) -> float:
    best = float("inf")
    for _ in range(runs):
        start = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - start)
    return best


def fcl_queries(request: Json) -> Json:
    import fcl

    def build(vertices: np.ndarray, triangles: np.ndarray) -> Any:
        model = fcl.BVHModel()
        model.beginModel(len(vertices), len(triangles))
        model.addSubModel(vertices, triangles)
        return model

    def finished(model: Any) -> float:
        start = time.perf_counter()
        model.endModel()  # only this builds the tree; the rest copies from Python
        return time.perf_counter() - start

    def timed(query: Callable[..., float], first: Any, second: Any, kind: Any, result: Any) -> float:
        return fastest(lambda: query(first, second, kind, result()))

    soups = [(np.array(request[k]["vertices"], dtype=float), np.array(request[k]["triangles"])) for k in "ab"]
    seconds = sum(min(finished(build(*soup)) for _ in range(3)) for soup in soups)
    speck = (np.eye(3), np.array([[0, 1, 2]]))
    models = [build(*soup) for soup in (*soups, speck, speck)]
    for model in models:
        model.endModel()
    a, b, near, far = (fcl.CollisionObject(model, fcl.Transform()) for model in models)
    far.setTranslation(np.array([9.0, 0, 0]))
    colliding, measuring = fcl.CollisionRequest(), fcl.DistanceRequest()
    # A query on two lone triangles costs what the call itself does.
    collide_call = timed(fcl.collide, near, far, colliding, fcl.CollisionResult)
    distance_call = timed(fcl.distance, near, far, measuring, fcl.DistanceResult)
    hits, gaps, collides, distances = [], [], [], []
    for pose in request["poses"]:
        a.setTransform(fcl.Transform(np.array(pose[3:], dtype=float), np.array(pose[:3], dtype=float)))
        hits.append(fcl.collide(a, b) > 0)
        gaps.append(0.0 if hits[-1] else fcl.distance(a, b))
        collides.append(timed(fcl.collide, a, b, colliding, fcl.CollisionResult) - collide_call)
        if not hits[-1]:
            distances.append(timed(fcl.distance, a, b, measuring, fcl.DistanceResult) - distance_call)
    return {"build": seconds, "collide": np.mean(collides), "distance": np.mean(distances), "hits": hits, "gaps": gaps}


def mesh_of(soup: Json) -> trimesh.Trimesh:
    return trimesh.Trimesh(soup["vertices"], soup["triangles"])


def synthesizer(request: Json) -> Json:
    import scene_synthesizer as synth
    from scene_synthesizer import utils

    support, thing = mesh_of(request["support"]), mesh_of(request["thing"])
    start = time.perf_counter()
    scene = synth.Scene(seed=1)
    scene.add_object(synth.assets.TrimeshAsset(support), "support")
    scene.label_support("surfaces", obj_ids="support")
    asset, positions, turns = (
        synth.assets.TrimeshAsset(thing),
        utils.PositionIteratorUniform(seed=1),
        utils.orientation_generator_uniform_around_z(seed=1),
    )
    names = [f"thing{i}" for i in range(request["count"])]
    placed = [n for n in names if scene.place_object(n, asset, "surfaces", None, positions, turns, distance_above_support=CLEARANCE)]
    seconds = time.perf_counter() - start
    matrices = [scene.get_transform(name) for name in placed]
    return {"seconds": seconds, "poses": [[*m[:3, 3], *trimesh.transformations.quaternion_from_matrix(m)] for m in matrices]}


def scenic_scene(request: Json) -> Json:
    import scenic

    support, thing = mesh_of(request["support"]), mesh_of(request["thing"])
    random.seed(1)
    np.random.seed(1)
    # Scenic takes only watertight meshes, and offers this repair for the others. It is not timed.
    from scenic.core.utils import repairMesh

    solids = {
        name: mesh if mesh.is_volume else repairMesh(mesh.copy(), verbose=False) for name, mesh in (("support", support), ("thing", thing))
    }
    program = f"""
support = new Object at {tuple(map(float, support.bounds.mean(0)))}, with shape MeshShape(globalParameters.support, dimensions={tuple(map(float, support.extents))})
shape = MeshShape(globalParameters.thing, dimensions={tuple(map(float, thing.extents))})
for _ in range({request["count"]}):
    new Object on support, with shape shape, with yaw Range(0, 360) deg, with contactTolerance {2 * CLEARANCE}
"""
    start = time.perf_counter()
    scene, _ = scenic.scenarioFromString(program, params=solids).generate(maxIterations=10**9)
    seconds = time.perf_counter() - start
    poses = []
    for o in scene.objects[1:]:
        turn = o.orientation.getRotation()
        x, y, z, w = turn.as_quat()
        poses.append([*(np.array(o.position) - turn.apply(thing.bounds.mean(0))), w, x, y, z])
    return {"seconds": seconds, "poses": poses}


if __name__ == "__main__":
    task = {"fcl": fcl_queries, "synthesizer": synthesizer, "scenic": scenic_scene}[sys.argv[1]]
    print("\n" + json.dumps(task(json.load(sys.stdin))))
