"""Runs inside Blender: takes one job per line on standard input and reports on standard output."""

import json
import os
import queue
import sys
import threading
import traceback

import bpy

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

import files
import shots
import stage
from job import Job

MARK = os.environ["SETPIECE_EVENT_MARK"]
OLDEST = (3, 4, 0)


def tell(**event: object) -> None:
    """Writes one event, on a line of its own among whatever Blender prints."""
    sys.stdout.flush()
    os.write(1, f"\n{MARK}{json.dumps(event)}\n".encode())


def listen(lines: "queue.Queue[bytes]") -> None:
    """Queues jobs. The input closes when our owner ends, however it ends, and then so do we."""
    for line in sys.stdin.buffer:
        lines.put(line)
    os._exit(0)


def run(job: Job) -> None:
    """Builds the job's scene and writes everything that it asks for."""
    objects = stage.load(job["glb"])
    if not job["shots"]:
        return
    stage.dress(job, objects)
    studio = shots.Studio(job, objects)
    for index, shot in enumerate(job["shots"]):
        if shot["layers"]:
            tell(event="shot", index=index, files=studio.render(shot), ids=list(objects))
    if job["blend"]:
        studio.aim(job["shots"][0])
        files.save_blend(job["blend"])


def main() -> None:
    """Serves until the input closes."""
    if bpy.app.version < OLDEST:
        sys.exit(f"Blender {bpy.app.version_string} is too old; install 3.4 or later")
    lines: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=listen, args=(lines,), daemon=True).start()
    while True:
        stage.clear()
        line = lines.get()
        try:
            run(json.loads(line))
        except Exception as error:  # noqa: BLE001 (one bad job must not end a batch)
            traceback.print_exc(file=sys.stdout)
            tell(event="failed", error=str(error).strip().rpartition("\n")[2] or type(error).__name__)
        else:
            tell(event="done")


main()
