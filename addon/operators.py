"""The actions. Each looks at the file, waits for the program without holding Blender up, and then makes one undo step."""

# Blender's properties are calls in the place of types.
# mypy: disable-error-code="valid-type"

import json
import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import bpy
import numpy as np
from mathutils import Matrix, Quaternion, Vector

from . import program
from .merge import Merge, Run
from .program import Error, Job
from .survey import SHELL, Survey, noun_of, write_assets

# What the program does on another thread, and then what is done with that in the file. The latter says how many things it changed.
Plan = tuple[Callable[[], None], Callable[[bpy.types.Context], int]]

MOST_OPERATIONS = 200  # in one edit


class State:
    """What the panel shows."""

    job: ClassVar[Job | None] = None
    remarks: ClassVar[list[str]] = []
    failed: ClassVar[bool] = False


def stop() -> None:
    if State.job:
        State.job.cancel()


def new_job(context: bpy.types.Context) -> Job:
    own = context.preferences.addons[__package__].preferences
    flags = [] if bpy.app.online_access else ["--offline"]
    if bpy.app.binary_path:  # so that a library's .blend files are read by the Blender that wrote them
        flags.append(f"--blender={bpy.app.binary_path}")
    for library in context.preferences.filepaths.asset_libraries if own.libraries else []:
        if os.path.isdir(folder := bpy.path.abspath(library.path)):
            flags.append(f"--assets={folder}")
    return Job(program.find(bpy.path.abspath(own.program)), flags)


class Action(bpy.types.Operator):
    """From a button it runs in the background. From a script it returns when it is done."""

    bl_options: ClassVar = {"UNDO"}
    job: Job

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return State.job is None and context.mode == "OBJECT"

    def plan(self, context: bpy.types.Context) -> Plan:
        raise NotImplementedError

    def begin(self, context: bpy.types.Context) -> bool:
        try:
            if not getattr(self, "text", "none needed").strip():
                raise Error("Type some words first")
            self.job = new_job(context)
            work, self.land = self.plan(context)
        except (Error, OSError) as failure:
            self.tell([str(failure)], failed=True)
            return False
        State.job, self.scene_name = self.job, context.scene.name
        self.job.start(work)
        return True

    def finish(self, context: bpy.types.Context) -> set[str]:
        State.job = None
        with self.job.scratch:
            try:
                if self.job.cancelled:
                    return self.tell([])
                if self.job.failure:
                    raise self.job.failure
                if context.scene.name != self.scene_name:
                    raise Error("Another scene was opened meanwhile, so nothing was done")
                changes = self.land(context)
            except (Error, OSError) as failure:
                return self.tell([str(failure)], failed=True)
        self.tell(self.job.remarks or ([] if changes else ["Nothing had to change"]))
        return {"FINISHED"} if changes else {"CANCELLED"}

    def tell(self, remarks: list[str], failed: bool = False) -> set[str]:
        State.remarks, State.failed = remarks, failed
        for remark in remarks:
            self.report({"ERROR" if failed else "WARNING"}, remark)
        return {"CANCELLED"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        if not self.begin(context):
            return {"CANCELLED"}
        self.job.thread.join()
        return self.finish(context)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if not self.begin(context):
            return {"CANCELLED"}
        self.timer = context.window_manager.event_timer_add(0.1, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        # The result waits while a mesh is being edited, or something is being dragged.
        dragging = any(other.bl_idname.startswith("TRANSFORM_OT") for other in context.window.modal_operators)
        if event.type != "TIMER" or self.job.thread.is_alive() or (context.mode != "OBJECT" or dragging) and not self.job.cancelled:
            return {"PASS_THROUGH"}
        context.window_manager.event_timer_remove(self.timer)
        for area in context.window.screen.areas:
            area.tag_redraw()
        return self.finish(context)

    def cancel(self, context: bpy.types.Context) -> None:
        """Is called when the file or the window is closed."""
        context.window_manager.event_timer_remove(self.timer)
        self.job.cancel()
        State.job = None

    def assets(self, context: bpy.types.Context) -> dict[str, Any]:
        assets = write_assets(context, self.job.folder / "assets")
        if assets:
            self.job.flags.insert(0, f"--assets={self.job.folder / 'assets'}")
        return assets

    def revise(
        self, survey: Survey, assets: dict[str, Any], change: Callable[[Job, Run], None], title: str, only_add: bool = False
    ) -> Plan:
        """Plans to import the survey as "run", to have that changed, and to merge the outcome."""
        job, runs = self.job, list[Run]()

        def work() -> None:
            job.run("import", "file.glb", "--output=run")
            runs.append(Run(job.folder / "run"))
            change(job, runs[0])
            runs.append(Run(job.folder / "run"))

        return work, lambda context: Merge(survey, assets, *runs).apply(context, title, only_add)


def survey_of(context: bpy.types.Context, apart: list[bpy.types.Object]) -> Survey:
    survey = Survey(context, apart)
    if not survey.things:
        raise Error("The scene has nothing that shows; describe one first")
    return survey


def active_id(context: bpy.types.Context, survey: Survey) -> str:
    if not (id := survey.id_of(context.active_object)):
        raise Error(f"{context.active_object.name} has no faces that show; select a shelf, a table or a floor")
    return id


class Describe(Action):
    """Make the scene that the words describe, in a new collection at the 3D cursor"""

    bl_idname, bl_label = "setpiece.describe", "Make Scene"
    text: bpy.props.StringProperty(name="Description")
    seed: bpy.props.IntProperty(name="Seed", default=1, min=0)

    def plan(self, context: bpy.types.Context) -> Plan:
        job, text, seed, assets = self.job, self.text, self.seed, self.assets(context)
        to_file = Matrix.Translation(context.scene.cursor.location) @ Matrix.Scale(1 / context.scene.unit_settings.scale_length, 4)
        return (
            lambda: job.solve("make", "-", "--output=run", f"--seed={seed}", text=text),
            lambda context: Run(job.folder / "run").furnish(context, assets, to_file, text, shell=True),
        )


class Edit(Action):
    """Change what is in the scene, in words. Things are known by the names of their objects"""

    bl_idname, bl_label = "setpiece.edit", "Edit Scene"
    text: bpy.props.StringProperty(name="Change")

    def plan(self, context: bpy.types.Context) -> Plan:
        survey, text = survey_of(context, []), self.text
        survey.write(self.job.folder / "file.glb")

        def change(job: Job, before: Run) -> None:
            job.solve("edit", "run", "-", text=text)
            after = job.read("run/scene.json")
            if any(after.get(part) != before.scene.get(part) for part in ("ground", "light")) or shell_of(after) != shell_of(before.scene):
                raise Error("Walls, floors and light are Blender's to change here, so nothing was done; ask only for things")

        return self.revise(survey, self.assets(context), change, text)


def shell_of(scene: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in scene.get("room", {}).items() if key != "openings"}


class Fill(Action):
    """Put things on or in the active object, such as a shelf, a table or a bowl"""

    bl_idname, bl_label = "setpiece.fill", "Fill"
    text: bpy.props.StringProperty(name="Things")

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return super().poll(context) and context.active_object is not None

    def plan(self, context: bpy.types.Context) -> Plan:
        survey, text = survey_of(context, [context.active_object]), self.text
        id = active_id(context, survey)
        survey.write(self.job.folder / "file.glb")

        def change(job: Job, before: Run) -> None:
            job.solve("edit", "run", "-", text=f"fill {id} with {text}" if id in before.objects else f"add {text}")

        return self.revise(survey, self.assets(context), change, text)


class Furnish(Action):
    """Furnish the active floor or room as a place, such as a study, round what is there"""

    bl_idname, bl_label = "setpiece.furnish", "Furnish"
    text: bpy.props.StringProperty(name="Place")
    seed: bpy.props.IntProperty(name="Seed", default=1, min=0)

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return super().poll(context) and context.active_object is not None

    def plan(self, context: bpy.types.Context) -> Plan:
        job, text, seed = self.job, self.text, self.seed
        survey = survey_of(context, [context.active_object])
        box = survey.enclose(active_id(context, survey))
        size, assets = np.ptp(box, axis=0).tolist(), self.assets(context)
        if min(size) < 1:
            raise Error(f"{context.active_object.name} is too small to be a room; select its floor")

        def furnish(graph: dict[str, Any]) -> None:
            # Doors and windows would need holes in walls that are the artist's.
            graph["room"] = {"width": size[0], "depth": size[1], "height": size[2]} | graph.get("room", {})
            graph["room"] |= {"type": text.strip().lower(), "without": ["door", "window", "curtain"]}
            path = Path(job.folder, "run" if graph["objects"] else "", "wanted.json")  # beside the meshes that it names
            path.write_text(json.dumps(graph))
            job.solve("make", f"--graph={path}", "--furnish", "--output=run", f"--seed={seed}")

        if all(noun_of(thing.name) in SHELL for thing in survey.things.values()):
            to_file = survey.to_metres.inverted() @ Matrix.Translation([*box.mean(0)[:2], box[0, 2]])
            return lambda: furnish({"objects": []}), lambda context: Run(job.folder / "run").furnish(context, assets, to_file, text)
        survey.write(job.folder / "file.glb", room=box)
        return self.revise(survey, assets, lambda job, _: furnish(job.read("run/graph.json")), text, only_add=True)


class Settle(Action):
    """Let the selected objects down on to what is below them, and out of what they cut"""

    bl_idname, bl_label = "setpiece.settle", "Settle Selection"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return super().poll(context) and bool(context.selected_objects)

    def plan(self, context: bpy.types.Context) -> Plan:
        chosen = [one for one in context.selected_objects if one.parent not in context.selected_objects]
        survey = survey_of(context, chosen)
        ids = {id for one in chosen if (id := survey.id_of(one))}
        survey.write(self.job.folder / "file.glb", plain=True)

        def change(job: Job, before: Run) -> None:
            lowest_first = sorted((o for o in before.objects.values() if o["id"] in ids), key=lambda o: o["bounds"]["min"][2])
            drops = [
                {"op": "set-pose", "things": [o["id"]], "near": True, "pose": pose_of(o)}
                for o in lowest_first
                if o.get("parent") not in ids
            ]
            for first in range(0, len(drops), MOST_OPERATIONS):
                job.solve("edit", "run", "--operations=-", text=json.dumps(drops[first : first + MOST_OPERATIONS]))

        return self.revise(survey, {}, change, self.bl_label)


def pose_of(placed: dict[str, Any]) -> dict[str, Any]:
    """Returns where an object of scene.json is, as an operation has it."""
    x, y, z, w = placed["rotation"]
    front, right = (Quaternion((w, x, y, z)) @ Vector(axis) for axis in ((0, -1, 0), (1, 0, 0)))
    yaw = math.atan2(front.x, -front.y) if abs(front.z) < 0.99 else math.atan2(right.y, right.x)
    return {"position": placed["position"], "yaw": math.degrees(yaw)}


class Cancel(bpy.types.Operator):
    """Stop, and change nothing"""

    bl_idname, bl_label = "setpiece.cancel", "Cancel"

    def execute(self, context: bpy.types.Context) -> set[str]:
        stop()
        return {"FINISHED"}


CLASSES = [Describe, Edit, Fill, Furnish, Settle, Cancel]
