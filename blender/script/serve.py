"""Runs inside Blender: takes one request per line on standard input and answers on standard output."""

import json
import os
import queue
import sys
import threading
import traceback
from typing import Any

import bpy

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

import files
import shots
import stage
from library import Library

MARK = os.environ["SETPIECE_EVENT_MARK"]
LISTS = ("bare", "shots", "things", "lights", "open", "hide", "spaces", "windows", "trims")
OLDEST = (3, 4, 0)


def tell(**event: object) -> None:
    """Writes one event, on a line of its own among whatever Blender prints."""
    sys.stdout.flush()
    os.write(1, f"\n{MARK}{json.dumps(event)}\n".encode())


def listen(lines: "queue.Queue[bytes]") -> None:
    """Queues requests. The input closes when our owner ends, however it ends, and then so do we."""
    for line in sys.stdin.buffer:
        lines.put(line)
    os._exit(0)


def with_lists(fields: dict[str, Any]) -> dict[str, Any]:
    """Go spells an empty list as null."""
    return {name: [] if value is None and name in LISTS else value for name, value in fields.items()}


class Session:
    """Holds the scene between requests, and its meshes between scenes."""

    def __init__(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        self.library = Library()

    def answer(self, request: dict[str, Any]) -> dict[str, object]:
        """Builds a scene, renders one shot of it, or saves it."""
        if job := request.get("stage"):
            self.job, self.objects = job, self.library.load(job["glb"], job["rig"]["snowed"])
            if job["shots"]:
                stage.dress(job, self.objects)
                self.studio = shots.Studio(job, self.objects)
            return {"ids": list(self.objects), "changed": self.library.changed, "denoises": shots.DENOISES}
        if take := request.get("take"):
            self.studio.render(self.job["shots"][take["shot"]], take)
        else:
            self.studio.aim(self.job["shots"][0])
            files.save_blend(self.job, self.objects, request["save"], request.get("gain", 1))
        return {}


def main() -> None:
    """Serves until the input closes."""
    if bpy.app.version < OLDEST:
        sys.exit(f"Blender {bpy.app.version_string} is too old; install 3.4 or later")
    lines: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=listen, args=(lines,), daemon=True).start()
    session = Session()
    while True:
        try:
            tell(event="done", **session.answer(json.loads(lines.get(), object_hook=with_lists)))
        except Exception as error:  # noqa: BLE001 (its owner is told, and ends it)
            traceback.print_exc(file=sys.stdout)
            tell(event="failed", error=str(error).strip().rpartition("\n")[2] or type(error).__name__)


main()
