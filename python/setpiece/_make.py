"""Making scenes, one or many."""

import itertools
import re
import shutil
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

from ._program import Flag, InputError, StrPath, run
from ._scene import Change, Quality, Scene, to_json

Request: TypeAlias = str | Mapping[str, Any]

# The flags of making that say nothing to a later edit.
ONCE = {"seed", "furnish", "no_render"}


def make(
    request: Request,
    dir: StrPath | None = None,
    *,
    seed: int | None = None,
    furnish: bool | None = None,
    render: bool = False,
    **flags: Flag,
) -> Scene:
    """Makes the scene of a description or a graph, in `dir` or else in a new folder under "scenes".

    Other keywords are flags of `setpiece make`, such as `assets=["models"]` or `passes=True`.
    """
    flags = {**flags, "seed": seed, "furnish": furnish, "no_render": not (render or flags.get("passes"))}
    return _make(request, dir, "scenes", flags)._warn()


def _make(request: Request, dir: StrPath | None, parent: StrPath, flags: Mapping[str, Flag]) -> Scene:
    if not isinstance(request, str | Mapping):
        raise InputError(f"a {type(request).__name__} is no request; give a description, or a graph as a dict")
    folder = Path(dir).absolute() if dir else _new_folder(Path(parent).absolute(), request)
    asked = {**flags, "output": folder, "json": True}
    try:
        if isinstance(request, str):
            summary = run(["make", "-"], asked, request)
        else:
            with TemporaryDirectory() as scratch:
                file = Path(scratch, "graph.json")
                file.write_text(to_json(_anchored(request)), encoding="utf-8")
                summary = run(["make"], {**asked, "graph": file})
    finally:
        if not dir and not (folder / "scene.json").exists():
            shutil.rmtree(folder)
    return Scene(folder, {name: value for name, value in flags.items() if name not in ONCE}, summary)


def _anchored(graph: Mapping[str, Any]) -> Mapping[str, Any]:
    """Returns a graph whose relative asset paths, which start from the working folder, are absolute."""

    def anchor(thing: Any) -> Any:
        asset = str(thing.get("asset") or "") if isinstance(thing, Mapping) else ""
        return {**thing, "asset": str(Path(asset).absolute())} if asset and not re.match(r"[a-z][a-z0-9]+:", asset) else thing

    return {**graph, "objects": [anchor(thing) for thing in graph["objects"]]} if isinstance(graph.get("objects"), list) else graph


def _new_folder(parent: Path, request: Request) -> Path:
    words = re.findall(r"[^\W_]{1,16}", request.lower() if isinstance(request, str) else "")
    stem = "-".join([word for word in words if word not in ("a", "an", "the")][:4]) or "scene"
    parent.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        folder = parent / (stem if number == 1 else f"{stem}-{number}")
        try:
            folder.mkdir()
            break
        except FileExistsError:
            continue
    return folder


def scenes(
    requests: Request | Iterable[Request],
    dir: StrPath = "scenes",
    *,
    seeds: Iterable[int] = (1,),
    jobs: int = 2,
    furnish: bool | None = None,
    render: bool = False,
    **flags: Flag,
) -> Iterator[Scene]:
    """Yields a scene for each request and each seed, in order, each in a new folder under `dir`.

    `jobs` are made ahead at once. The requests, or the seeds of a single one, may be endless.
    """
    if isinstance(requests, str | Mapping):
        wanted: Iterator[tuple[Request, int]] = zip(itertools.repeat(requests), seeds)
    else:
        each = list(seeds)
        wanted = ((request, seed) for request in requests for seed in each)
    flags = {**flags, "furnish": furnish, "no_render": not (render or flags.get("passes"))}
    ahead: deque[Future[Scene]] = deque()
    with ThreadPoolExecutor(jobs) as pool:
        for request, seed in wanted:
            ahead.append(pool.submit(_make, request, None, dir, {**flags, "seed": seed}))
            if len(ahead) >= jobs:
                yield ahead.popleft().result()._warn()
        while ahead:
            yield ahead.popleft().result()._warn()


def load(dir: StrPath | Scene, /) -> Scene:
    """Returns the scene in a folder that Setpiece wrote."""
    return dir if isinstance(dir, Scene) else Scene(dir)


def edit(scene: StrPath | Scene, change: Change, /, **flags: Flag) -> Scene:
    """Is `Scene.edit`, for a scene or its folder."""
    return load(scene).edit(change, **flags)


def render(
    scene: StrPath | Scene,
    /,
    *,
    quality: Quality | None = None,
    width: int | None = None,
    height: int | None = None,
    passes: bool | None = None,
    **flags: Flag,
) -> Scene:
    """Is `Scene.render`, for a scene or its folder."""
    return load(scene).render(quality=quality, width=width, height=height, passes=passes, **flags)


def export(scene: StrPath | Scene, to: str, /, **flags: Flag) -> Path:
    """Is `Scene.export`, for a scene or its folder."""
    return load(scene).export(to, **flags)
