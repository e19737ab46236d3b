"""Checks a set that `setpiece dataset` wrote, as other programs read it: python check.py SET. Needs pycocotools and Pillow.

COCO is read by pycocotools, and BOP by its documented layout. Masks are drawn by Setpiece and depth by Blender, so each is a witness of the other.
"""

import contextlib
import io
import itertools
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

SPLITS = ("train", "val", "test")
CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
SLACK = 0.005  # metres: depth is stored to a millimetre, and the two are not drawn by one program

Figures = dict[str, list[float]]


def read(path: Path) -> Any:
    """The value of a JSON file."""
    return json.loads(path.read_text())


def pixels(path: Path) -> Any:
    """The array of a picture."""
    return np.array(Image.open(path))


def box_of(mask: Any) -> list[int]:
    """Left, top, width and height."""
    ys, xs = np.nonzero(mask)
    return [xs.min(), ys.min(), xs.max() + 1 - xs.min(), ys.max() + 1 - ys.min()]


def project(points: Any, intrinsics: Any) -> Any:
    """The pixels of points in the camera's frame."""
    seen = points @ intrinsics.T
    return seen[:, :2] / seen[:, 2:]


def within_outline(points: Any, corners: Any) -> Any:
    """Whether each point is in the convex outline of some corners."""
    inside = np.ones(len(points), bool)
    for a, b in itertools.permutations(corners, 2):
        normal = np.array([a[1] - b[1], b[0] - a[0]]) / max(1e-9, float(np.linalg.norm(b - a)))
        inside &= points @ normal <= (corners @ normal).max() + 0.01
    return inside


def check_box3d(box: dict[str, Any], intrinsics: Any, seen: Any, whole: Any, depth: Any, figures: Figures) -> None:
    """Holds a 3D box against the whole mask, and against Blender's depth within the visible one."""
    center, size, rotation = (np.array(box[name]) for name in ("center", "size", "rotation"))
    corners = CORNERS * size @ rotation.T + center
    if corners[:, 2].min() > 0:
        inside = within_outline(np.argwhere(whole)[:, ::-1], project(corners, intrinsics))
        figures["whole masks that lie wholly in their projected 3D box"].append(inside.all())
    ys, xs = np.nonzero(seen)
    points = np.stack([xs, ys, np.ones_like(xs)], 1) @ np.linalg.inv(intrinsics).T * depth[ys, xs, None] / 1000
    inside = (np.abs((points - center) @ rotation) <= size / 2 + SLACK).all(1)
    figures["visible pixels that Blender's depth puts in their 3D box"].extend(inside.tolist())
    figures["labels with nine in ten such pixels"].append(inside.mean() >= 0.9)


def check_coco(root: Path, split: str, figures: Figures) -> set[str]:
    """Checks COCO and YOLO, and returns the split's scenes."""
    with contextlib.redirect_stdout(io.StringIO()):
        visible, amodal = (COCO(root / "annotations" / f"{kind}_{split}.json") for kind in ("instances", "amodal"))
        for kind in ("bbox", "segm") if visible.anns else ():
            scorer = COCOeval(visible, visible.loadRes([{**a, "score": 1} for a in visible.anns.values()]), kind)
            scorer.evaluate()
            scorer.accumulate()
            scorer.summarize()
            figures[f"COCOeval's {kind} AP of the labels against themselves"].append(scorer.stats[0])
    for image in visible.imgs.values():
        name, size = image["file_name"], np.array([image["width"], image["height"]])
        assert Image.open(root / "images" / split / name).size == Image.open(root / "normals" / split / name).size == tuple(size), name
        depth, lines = pixels(root / "depth" / split / name), (root / "labels" / split / name).with_suffix(".txt").read_text().splitlines()
        figures["pictures with a label"].append(bool(lines))
        for a, line in zip(visible.imgToAnns[image["id"]], lines, strict=True):
            seen, whole = visible.annToMask(a), amodal.annToMask(amodal.anns[a["id"]])
            assert (
                box_of(seen) == a["bbox"]
                and seen.sum() == a["area"]
                and box_of(whole) == amodal.anns[a["id"]]["bbox"]
                and (whole >= seen).all()
            ), name
            category, *box = map(float, line.split())
            middle, extent = np.array(box).reshape(2, 2) * size
            assert category + 1 == a["category_id"] and np.allclose([*(middle - extent / 2), *extent], a["bbox"], atol=0.01), name
            check_box3d(a["box3d"], np.array(image["intrinsics"]), seen, whole, depth, figures)
    assert all(visible.anns[r[end]]["image_id"] == r["image_id"] for r in visible.dataset["relations"] for end in ("subject", "target"))
    return {image["scene"] for image in visible.imgs.values()}


def vertices(path: Path) -> Any:
    """The points of a binary PLY file with normals, whose length and indexes are checked."""
    head, _, body = path.read_bytes().partition(b"end_header\n")
    points, faces = (int(line.split()[2]) for line in head.splitlines() if line.startswith(b"element"))
    triangles = np.frombuffer(body[24 * points :], np.dtype([("sides", "u1"), ("corners", "<i4", 3)]))
    assert len(triangles) == faces and (triangles["sides"] == 3).all() and triangles["corners"].max() < points, path
    return np.frombuffer(body[: 24 * points], "<f4").reshape(-1, 6)[:, :3]


def check_bop(root: Path, figures: Figures) -> None:
    """Checks the layout, and that each model at its pose has the box that its mask has."""
    models = {}
    for key, info in read(root / "models" / "models_info.json").items():
        points = models[int(key)] = vertices(root / "models" / f"obj_{int(key):06d}.ply")
        size = np.array([info[f"size_{axis}"] for axis in "xyz"])
        assert np.allclose(points.min(0), -size / 2, atol=0.1) and np.allclose(points.max(0), size / 2, atol=0.1), key
        assert size.max() - 0.1 <= info["diameter"] <= np.linalg.norm(size) + 0.1, key
    for scene in (scene for split in SPLITS for scene in (root / split).glob("*")):
        cameras, poses, infos = (read(scene / f"scene_{name}.json") for name in ("camera", "gt", "gt_info"))
        with contextlib.redirect_stdout(io.StringIO()):
            assert len(COCO(scene / "scene_gt_coco.json").anns) == sum(map(len, poses.values())), scene
        assert cameras.keys() == poses.keys() == infos.keys() == {str(int(path.stem)) for path in (scene / "rgb").iterdir()}, scene
        for key, camera in cameras.items():
            depth = pixels(scene / "depth" / f"{int(key):06d}.png")
            for i, (pose, info) in enumerate(zip(poses[key], infos[key], strict=True)):
                whole, seen = (pixels(scene / kind / f"{int(key):06d}_{i:06d}.png") > 0 for kind in ("mask", "mask_visib"))
                rotation = np.reshape(pose["cam_R_m2c"], (3, 3))
                assert (
                    np.allclose(rotation @ rotation.T, np.eye(3), atol=1e-5) and np.linalg.det(rotation) > 0 and depth.dtype == np.uint16
                ), scene
                assert (box_of(seen), seen.sum(), (depth[whole] > 0).sum()) == (
                    info["bbox_visib"],
                    info["px_count_visib"],
                    info["px_count_valid"],
                ), scene
                assert abs(info["visib_fract"] - info["px_count_visib"] / info["px_count_all"]) < 1e-5, scene
                if info["px_count_all"] == whole.sum():
                    at, (x, y, w, h) = (
                        project(models[pose["obj_id"]] @ rotation.T + pose["cam_t_m2c"], np.reshape(camera["cam_K"], (3, 3))),
                        info["bbox_obj"],
                    )
                    apart = np.abs(np.concatenate([at.min(0), at.max(0)]) + 0.5 - [x, y, x + w, y + h]).max()
                    figures["uncropped BOP models whose posed vertices are within 2 pixels of their box"].append(apart <= 2)
    for target in read(root / "test_targets_bop19.json"):
        listed = read(root / "test" / f"{target['scene_id']:06d}" / "scene_gt.json")[str(target["im_id"])]
        assert 0 < target["inst_count"] <= sum(pose["obj_id"] == target["obj_id"] for pose in listed), target


def main(root: Path) -> None:
    """Stops at what is malformed, and prints how well the rest agrees."""
    figures: Figures = defaultdict(list)
    scenes = [check_coco(root, split, figures) for split in SPLITS]
    assert sum(map(len, scenes)) == len(set().union(*scenes)), "a scene is in two splits"
    if (root / "bop").exists():
        check_bop(root / "bop", figures)
    for name, values in figures.items():
        print(f"{np.mean(values):.4f} of {len(values):8d}: {name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
