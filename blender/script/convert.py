"""Turns one FBX, Collada, USD or .blend file into converted.glb, beside it.

The file's path is the first line of the input. For each file that it names, a "fetch" event asks the caller, whose
next line is the path of a copy, or empty. Nothing that comes from another place is kept.
"""

import html
import json
import os
import re
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy

if bpy.app.version < (3, 5, 0):
    vars(numpy).setdefault("bool", bool)  # that glTF add-on uses an alias which NumPy 1.24 lacks

MARK = os.environ["SETPIECE_EVENT_MARK"]
given: set[str] = set()  # the copies that the caller has handed over


class UnreadableError(Exception):
    """This Blender cannot read the file. The text has the remedy."""


def report(event: str, **fields: object) -> None:
    print("\n" + MARK + json.dumps({"event": event, **fields}), flush=True)


def receive() -> str:
    path: str = json.loads(sys.stdin.readline())
    given.add(path)
    return path


def fetch(origin: str, name: str) -> str:
    """Returns the path of a copy of the file that origin calls name, or nothing."""
    report("fetch", ids=[origin, name])
    return receive()


def as_written(path: str, origin: str) -> str:
    """Undoes Blender's joining of a relative name to the folder of the copy."""
    return path[2:] if path.startswith("//") else path.removeprefix(os.path.dirname(origin) + os.sep)


def read_fbx(path: str) -> None:
    if not Path(path).read_bytes().startswith(b"Kaydara FBX Binary") and hasattr(bpy.types, "WM_OT_fbx_import"):
        bpy.ops.wm.fbx_import(filepath=path)  # only the newer importer reads FBX as text
    else:
        bpy.ops.import_scene.fbx(filepath=path, use_image_search=False, use_anim=False)


def read_collada(path: str) -> None:
    if not getattr(bpy.app.build_options, "collada", False):
        raise UnreadableError(f"Blender {bpy.app.version_string} reads no Collada; name a Blender 4 with --blender, or export it as GLB")

    def repoint(name: re.Match[bytes]) -> bytes:
        copy = fetch(path, html.unescape(name[2].decode(errors="replace")).strip())
        return name[1] + html.escape(os.path.basename(copy or "missing")).encode()

    def repoint_all(image: re.Match[bytes]) -> bytes:
        return re.sub(rb"(<init_from[^>]*>\s*(?:<ref>)?)([^<]+)", repoint, image[0])

    # The importer drops a picture that it cannot find, so the names are mended first.
    Path(path).write_bytes(re.sub(rb"(?s)<image\b.*?</image>", repoint_all, Path(path).read_bytes()))
    bpy.ops.wm.collada_import(filepath=path)


def read_usd(path: str) -> None:
    if hasattr(bpy.utils, "expose_bundled_modules"):  # Blender as a Python module hides them
        bpy.utils.expose_bundled_modules()
    try:
        from pxr import Sdf, UsdUtils
    except ImportError:
        raise UnreadableError(
            f"Blender {bpy.app.version_string} reads no USD here; name Blender 4 or later from blender.org with --blender, or export it as GLB"
        ) from None

    def confine(origin: str) -> None:
        """Points a layer at copies, before anything composes it and so follows its paths."""

        def repoint(name: str) -> str:
            known = set(given)
            copy = fetch(origin, name.replace("<UDIM>", "1001")) if name else ""
            if copy not in known and copy.endswith((".usd", ".usda", ".usdc")):
                confine(copy)
            return "" if copy.endswith((".usdz", ".mtlx", ".abc")) else copy  # those could name further files

        layer = Sdf.Layer.OpenAsAnonymous(origin)
        UsdUtils.ModifyAssetPaths(layer, repoint)
        mended = origin + ".mended" + Path(origin).suffix
        layer.Export(mended)
        del layer  # it keeps the file open
        os.replace(mended, origin)

    given.add("")
    confine(path)
    bpy.ops.wm.usd_import(filepath=path, import_usd_preview=True, import_cameras=False, import_lights=False)


def read_blend(path: str) -> None:
    bpy.ops.wm.open_mainfile(filepath=path, load_ui=False, use_scripts=False)
    while library := next((lib for lib in bpy.data.libraries if lib.filepath not in given), None):
        origin = library.parent.filepath if library.parent and library.parent.filepath in given else path
        if copy := fetch(origin, as_written(library.filepath, origin)):
            library.filepath = copy
            library.reload()
        else:
            bpy.data.libraries.remove(library)
    # These read a file whenever the scene is evaluated.
    bpy.data.batch_remove(
        [*bpy.data.cache_files, *bpy.data.volumes, *(f for f in bpy.data.fonts if not f.packed_file and f.filepath != "<builtin>")]
    )
    for o in bpy.data.objects:
        for modifier in [m for m in o.modifiers if m.type in ("MESH_CACHE", "MESH_SEQUENCE_CACHE")]:
            o.modifiers.remove(modifier)
    for tree in bpy.data.node_groups:
        for node in [n for n in tree.nodes if n.bl_idname.startswith("GeometryNodeImport")]:
            tree.nodes.remove(node)
    if bpy.context.object and bpy.context.object.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")


def confine_pictures(path: str) -> None:
    """Points each picture that is not in the file itself at a copy, or removes it."""
    for image in list(bpy.data.images):
        if (
            image.packed_file
            or image.source in ("GENERATED", "VIEWER")
            or os.path.normpath(bpy.path.abspath(image.filepath)) in given - {""}
        ):
            continue
        origin = image.library.filepath if image.library else path
        name = as_written(image.filepath, origin).replace("<UDIM>", "1001")
        if copy := image.users and name and fetch(origin, name):
            image.source, image.filepath = "FILE", copy
            image.reload()
        else:
            remove_picture(image)


def remove_picture(image: bpy.types.Image) -> None:
    """Takes its nodes too, so that the material's plain colour shows."""
    for tree in [m.node_tree for m in bpy.data.materials if m.node_tree]:
        for node in [n for n in tree.nodes if getattr(n, "image", None) == image]:
            tree.nodes.remove(node)
    bpy.data.images.remove(image)


def convert(path: str) -> None:
    readers: dict[str, Callable[[str], None]] = {".fbx": read_fbx, ".dae": read_collada, ".blend": read_blend}
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.context.preferences.filepaths.use_scripts_auto_execute = False
    readers.get(Path(path).suffix, read_usd)(path)
    confine_pictures(path)
    bpy.ops.export_scene.gltf(
        filepath=str(Path(path).with_name("converted.glb")),
        export_format="GLB",
        export_apply=True,
        export_animations=False,
        use_active_scene=True,
        use_renderable=True,
    )


try:
    convert(receive())
    report("done")
except UnreadableError as error:
    report("failed", error=str(error))
except Exception as error:  # noqa: BLE001 (importers raise anything on a damaged file)
    traceback.print_exc()
    cause = str(error).strip().rpartition("\n")[2][:300]
    report("failed", error=f"Blender {bpy.app.version_string} could not read it ({cause}); try a newer Blender, or export it as GLB")
