"""This set as a task of Inspect. `setpiece questions score` reads its log."""

import json
from pathlib import Path
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText

SET = Path(__file__).resolve().parent.parent


def sample(row: dict[str, Any]) -> Sample:
    pictures = [ContentImage(image=str(SET / name)) for name in row["images_file_names"]]
    message = ChatMessageUser(content=[ContentText(text=row["prompt"]), *pictures])
    return Sample(id=row["id"], input=[message], target=row["answer"], metadata={"task": row["task"], **row["factors"]})


@task
def setpiece() -> Task:
    with (SET / "metadata.jsonl").open(encoding="utf-8") as lines:
        return Task(dataset=[sample(json.loads(line)) for line in lines])
