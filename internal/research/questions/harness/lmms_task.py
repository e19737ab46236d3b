"""What setpiece.yaml needs to be a task of lmms-eval. `setpiece questions score` reads its samples."""

from pathlib import Path
from typing import Any

from PIL import Image

SET = Path(__file__).resolve().parent.parent
FILES = {"test": str(SET / "metadata.jsonl")}


def pictures(row: dict[str, Any]) -> list[Image.Image]:
    return [Image.open(SET / name).convert("RGB") for name in row["images_file_names"]]


def messages(row: dict[str, Any]) -> list[dict[str, Any]]:
    shown = [{"type": "image", "url": picture} for picture in pictures(row)]
    return [{"role": "user", "content": [{"type": "text", "text": row["prompt"]}, *shown]}]


def results(row: dict[str, Any], _replies: list[str]) -> dict[str, str]:
    """Give the id as a metric, since a logged sample keeps nothing else of its row."""
    return {"question_id": row["id"]}


def count(ids: list[str]) -> int:
    return len(ids)
