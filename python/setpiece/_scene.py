"""A run's folder, as Python sees it."""

import html
import io
import json
import warnings
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ._program import Error, Flag, InputError, StrPath, run

Quality: TypeAlias = Literal["draft", "standard", "final"]
Change: TypeAlias = str | Mapping[str, Any] | Sequence[Mapping[str, Any]]


class ShortfallWarning(UserWarning):
    """A scene lacks something that was asked for, or has a fault."""


@dataclass(frozen=True)
class Passes:
    """What the main camera sees, by rows from the top. The camera's frame is OpenCV's."""

    depth: NDArray[np.float32]
    """H x W metres along the camera's forward axis. The sky is infinite."""
    normal: NDArray[np.float32]
    """H x W x 3, in the world."""
    mask: NDArray[np.uint16]
    """H x W, with 0 for the ground and the sky."""
    mask_values: dict[str, int]
    """The value in the mask of each copy and wall, by its id."""
    intrinsics: NDArray[np.float64]
    world_to_camera: NDArray[np.float64]


class Scene:
    """A scene in its folder. Lengths are in metres and z is up. Each array has a row for each of `ids`."""

    def __init__(self, dir: StrPath, flags: Mapping[str, Flag] | None = None, summary: bytes | None = None) -> None:
        self.dir = Path(dir).absolute()
        self._flags = dict(flags or {})
        self._read(summary)

    def _read(self, summary: bytes | None) -> "Scene":
        if summary is None:
            faults = [fault["words"] for fault in json.loads(run(["check", self.dir], {"json": True}))["faults"]]
        else:
            faults = json.loads(summary)["faults"]
        self.faults: list[str] = faults
        """What is physically wrong, in words."""
        self.data: dict[str, Any] = json.loads((self.dir / "scene.json").read_bytes())
        """All of scene.json."""
        self.graph: dict[str, Any] = json.loads((self.dir / "graph.json").read_bytes())
        """The graph in force, with its furnishing and its edits."""
        return self

    def _warn(self) -> "Scene":
        unmet = [f"{u['relation']['subject']} is not {u['relation']['type']} its target: {u['reason']}" for u in self.data["unmet"] or []]
        if problems := [*(f"{s['text']}; {s['remedy']}" for s in self.shortfalls), *unmet, *self.faults]:
            warnings.warn("\n".join(problems), ShortfallWarning, stacklevel=3)
        return self

    @property
    def ok(self) -> bool:
        """Whether all that was asked for is there, and would stay."""
        return not (self.faults or self.shortfalls or self.data["unmet"])

    @property
    def shortfalls(self) -> list[dict[str, Any]]:
        """Each thing that was asked for and not delivered, with its `text` and its `remedy`."""
        return list(self.data.get("shortfalls", []))

    @property
    def ids(self) -> list[str]:
        return [o["id"] for o in self.data["objects"]]

    @property
    def names(self) -> list[str]:
        return [o["name"] for o in self.data["objects"]]

    def _column(self, field: str, width: int) -> NDArray[np.float64]:
        return np.array([o[field] for o in self.data["objects"]], dtype=np.float64).reshape(-1, width)

    @property
    def positions(self) -> NDArray[np.float64]:
        """N x 3, of each bottom centre."""
        return self._column("position", 3)

    @property
    def rotations(self) -> NDArray[np.float64]:
        """N x 4 quaternions, as x, y, z and w."""
        return self._column("rotation", 4)

    @property
    def scales(self) -> NDArray[np.float64]:
        """N x 3."""
        return self._column("scale", 3)

    @property
    def poses(self) -> NDArray[np.float64]:
        """N x 4 x 4 rigid transforms to the world, without the scales."""
        x, y, z, w = (self.rotations / np.linalg.norm(self.rotations, axis=1, keepdims=True)).T
        turns = [
            [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
        ]
        poses = np.tile(np.eye(4), (len(x), 1, 1))
        poses[:, :3, :3], poses[:, :3, 3] = np.moveaxis(np.array(turns), 2, 0), self.positions
        return poses

    @property
    def bounds(self) -> NDArray[np.float64]:
        """N x 2 x 3: the least and the greatest corner of each box in the world."""
        return np.array([[o["bounds"]["min"], o["bounds"]["max"]] for o in self.data["objects"]], dtype=np.float64).reshape(-1, 2, 3)

    def edit(self, change: Change, /, **flags: Flag) -> "Scene":
        """Changes the scene in words or by typed operations, as a new version, and returns it."""
        flags = {**self._flags, "no_render": True, **flags, "json": True}
        if isinstance(change, str):
            return self._read(run(["edit", self.dir, "-"], flags, change))._warn()
        operations = to_json([change] if isinstance(change, Mapping) else change)
        return self._read(run(["edit", self.dir], {**flags, "operations": "-"}, operations))._warn()

    def undo(self) -> "Scene":
        return self._read(run(["edit", self.dir], {"undo": True, "json": True}))

    def redo(self) -> "Scene":
        return self._read(run(["edit", self.dir], {"redo": True, "json": True}))

    def render(
        self,
        *,
        quality: Quality | None = None,
        width: int | None = None,
        height: int | None = None,
        passes: bool | None = None,
        **flags: Flag,
    ) -> "Scene":
        """Has Blender make the pictures, and returns the scene."""
        asked = {"quality": quality, "width": width, "height": height, "passes": passes, "json": True}
        return self._read(run(["render", self.dir], {"blender": self._flags.get("blender"), **flags, **asked}))

    def export(self, to: str, /, **flags: Flag) -> Path:
        """Writes the scene for another program, and returns the main file. "glb" is the run's own."""
        if to == "glb":
            return self.dir / "scene.glb"
        return Path(run(["export", self.dir], {"blender": self._flags.get("blender"), **flags, "to": to}).decode().rstrip("\r\n"))

    def _repr_png_(self) -> bytes:
        hero = self.dir / "hero.png"
        return hero.read_bytes() if hero.exists() else run(["sketch", self.dir], {"output": "-"})

    def _repr_html_(self) -> str:
        picture = f'<img alt="" style="max-width:min(100%,640px)" src="data:image/png;base64,{b64encode(self._repr_png_()).decode()}">'
        return f"<figure>{picture}<figcaption>{html.escape(self.graph.get('prompt') or self.dir.name)}</figcaption></figure>"

    @property
    def image(self) -> NDArray[np.uint8]:
        """H x W x 3, or 4 if it is transparent: Blender's picture if this version has one, and else an instant sketch."""
        picture = Image.open(io.BytesIO(self._repr_png_())).convert("RGBA")
        pixels = np.array(picture)
        return pixels if pixels[..., 3].min() < 255 else pixels[..., :3]

    @property
    def passes(self) -> Passes:
        folder = self.dir / "passes"
        if not folder.exists():
            raise Error("this version of the scene has no passes; call render(passes=True) first")
        camera = json.loads((folder / "camera.json").read_bytes())
        with Image.open(folder / "normal.png") as normal, Image.open(folder / "mask.png") as mask:
            return Passes(
                depth=np.load(folder / "depth.npy"),
                normal=(np.array(normal.convert("RGB"), dtype=np.float32) - 128) / np.float32(127),
                mask=np.array(mask).astype(np.uint16),
                mask_values=camera["mask_values"],
                intrinsics=np.array(camera["intrinsics"], dtype=np.float64),
                world_to_camera=np.array(camera["world_to_camera"], dtype=np.float64),
            )

    def __len__(self) -> int:
        return len(self.data["objects"])

    def __repr__(self) -> str:
        return f"<Scene of {len(self)} things in {str(self.dir)!r}{'' if self.ok else ', which falls short'}>"


def to_json(value: object) -> str:
    """Writes a graph or operations, which may hold NumPy arrays and paths."""

    def plain(other: object) -> object:
        if isinstance(other, np.ndarray | np.generic):
            return other.tolist()
        if isinstance(other, Path):
            return str(other)
        if isinstance(other, Mapping):
            return dict(other)
        raise InputError(f"{other!r} has no form in JSON; give numbers, strings, lists and dicts")

    return json.dumps(value, default=plain)
