"""Scores DETR, which learnt from photographs, on a set: python detect.py SET STEP SHEET.png. Needs torch, transformers, timm and pycocotools.

It takes every STEPth picture, and the categories that COCO has too. The sheet has the pictures with the most mistakes:
labels that were found are green, those missed red, and sure detections without a label blue.
"""

import contextlib
import io
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image, ImageDraw
from pycocotools import mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from transformers import DetrForObjectDetection, DetrImageProcessor

MODEL = "facebook/detr-resnet-50"
SIDE = 480  # the shorter one, as the detector sees it: the least that it was trained on
SURE, OVERLAP = 0.7, 0.5
TILE, COLUMNS, ROWS = (384, 288), 5, 4

Record = dict[str, Any]


def gather(root: Path, step: int) -> COCO:
    """Some pictures of all the splits, with their paths."""
    files = {split: json.loads((root / "annotations" / f"instances_{split}.json").read_text()) for split in ("train", "val", "test")}
    images = [{**image, "path": root / "images" / split / image["file_name"]} for split, file in files.items() for image in file["images"]]
    images = [image for image in images if (image["id"] - 1) % step == 0]
    ids = {image["id"] for image in images}
    truth = COCO()
    truth.dataset = {
        **files["train"],
        "images": images,
        "annotations": [a for file in files.values() for a in file["annotations"] if a["image_id"] in ids],
    }
    truth.createIndex()
    return truth


def detect(truth: COCO) -> list[Record]:
    """All that the detector finds of the set's categories."""
    processor = DetrImageProcessor.from_pretrained(MODEL, size={"shortest_edge": SIDE, "longest_edge": 2 * SIDE})
    model = DetrForObjectDetection.from_pretrained(MODEL, use_pretrained_backbone=False).eval()
    ids, found = {category["name"]: category["id"] for category in truth.cats.values()}, []
    for image in truth.imgs.values():
        with torch.inference_mode():
            outputs = model(**processor(Image.open(image["path"]).convert("RGB"), return_tensors="pt"))
        result = processor.post_process_object_detection(outputs, 0, [(image["height"], image["width"])])[0]
        for score, label, (x, y, right, bottom) in zip(*(result[name].tolist() for name in ("scores", "labels", "boxes")), strict=True):
            if category := ids.get(model.config.id2label[label]):
                found.append({"image_id": image["id"], "category_id": category, "bbox": [x, y, right - x, bottom - y], "score": score})
    return found


def matched(one: Record, others: list[Record]) -> bool:
    """Whether a box of the same category lies on it."""
    return any(o["category_id"] == one["category_id"] and mask.iou([one["bbox"]], [o["bbox"]], [0])[0, 0] >= OVERLAP for o in others)


def score(truth: COCO, found: list[Record], category: Record) -> str:
    """A category's AP, and the share of its plain labels that a sure detection lies on."""
    with contextlib.redirect_stdout(io.StringIO()):
        scorer = COCOeval(truth, truth.loadRes([dict(f) for f in found]), "bbox")
        scorer.params.catIds = [category["id"]]
        scorer.evaluate()
        scorer.accumulate()
        scorer.summarize()
    labels = [a for a in truth.anns.values() if a["category_id"] == category["id"]]
    plain = [
        a for a in labels if a["occluded"] < 0.25 and a["truncated"] < 0.25 and a["bbox"][3] >= truth.imgs[a["image_id"]]["height"] / 10
    ]
    hits = sum(matched(a, [f for f in found if f["image_id"] == a["image_id"] and f["score"] >= SURE]) for a in plain)
    return f"{category['name']}: {len(labels)} labels, AP {scorer.stats[0]:.3f}, AP50 {scorer.stats[1]:.3f}; found {hits} of {len(plain)} in plain view"


def draw(truth: COCO, found: list[Record], path: str) -> None:
    """Saves the sheet."""
    tiles = []
    for image in truth.imgs.values():
        labels, sure = truth.imgToAnns[image["id"]], [f for f in found if f["image_id"] == image["id"] and f["score"] >= SURE]
        boxes = [(a, "lime" if matched(a, sure) else "red") for a in labels] + [(f, "blue") for f in sure if not matched(f, labels)]
        tiles.append((sum(np.sqrt(box["bbox"][2] * box["bbox"][3]) for box, color in boxes if color != "lime"), image, boxes))
    sheet = Image.new("RGB", (COLUMNS * TILE[0], ROWS * TILE[1]))
    for i, (_, image, boxes) in enumerate(sorted(tiles, key=lambda tile: -tile[0])[: COLUMNS * ROWS]):
        tile = Image.open(image["path"]).convert("RGB").resize(TILE)
        pen = ImageDraw.Draw(tile)
        for box, color in boxes:
            x, y, w, h = np.array(box["bbox"]) * np.tile(np.divide(TILE, (image["width"], image["height"])), 2)
            pen.rectangle((x, y, x + w, y + h), outline=color)
            pen.text((x + 2, y), truth.cats[box["category_id"]]["name"], fill=color)
        sheet.paste(tile, (i % COLUMNS * TILE[0], i // COLUMNS * TILE[1]))
    sheet.save(path)


def main(root: Path, step: int, sheet: str) -> None:
    """Prints a line for each category."""
    truth = gather(root, step)
    found = detect(truth)
    print(f"{len(truth.imgs)} pictures", *(score(truth, found, category) for category in truth.cats.values()), sep="\n")
    draw(truth, found, sheet)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
