"""Installs the zip in ADDON_ZIP and uses it. addon_test.go runs this in a Python that has the module bpy."""

import importlib
import os
import tempfile
import time
import types
import unittest
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import bpy
import numpy as np

MODULE = "bl_ext.user_default.setpiece"
ops = bpy.ops.setpiece


def setUpModule() -> None:
    bpy.ops.extensions.package_install_files(filepath=os.environ["ADDON_ZIP"], repo="user_default", enable_on_install=True)


def block(name: str, size: tuple[float, float, float], at: tuple[float, float, float], parent: object = None) -> bpy.types.Object:
    """Adds a box with its bottom centre at a point."""
    bpy.ops.mesh.primitive_cube_add(size=1, location=(at[0], at[1], at[2] + size[2] / 2))
    one = bpy.context.object
    one.name, one.scale, one.parent = name, size, parent
    bpy.context.view_layer.update()
    return one


def table(name: str, x: float, y: float, z: float = 0) -> bpy.types.Object:
    """Adds an empty with a top and four legs."""
    root = bpy.data.objects.new(name, None)
    bpy.context.collection.objects.link(root)
    block("Top", (1.4, 0.8, 0.05), (0, 0, 0.7), root)
    for corner in [(-0.6, -0.3), (0.6, -0.3), (-0.6, 0.3), (0.6, 0.3)]:
        block("Leg", (0.05, 0.05, 0.7), (*corner, 0), root)
    root.location = (x, y, z)
    bpy.context.view_layer.update()
    return root


def box(one: bpy.types.Object) -> np.ndarray:
    bpy.context.view_layer.update()
    points = [one.matrix_world @ vertex.co for vertex in one.data.vertices]
    return np.array([np.min(points, 0), np.max(points, 0)])


def choose(*objects: bpy.types.Object) -> None:
    for one in bpy.context.view_layer.objects:
        one.select_set(one in objects)
    bpy.context.view_layer.objects.active = objects[0]


def named(noun: str) -> list[bpy.types.Object]:
    return [one for one in bpy.context.scene.objects if "setpiece_name" in one and noun in one["setpiece_name"]]


class AddonTest(unittest.TestCase):
    def setUp(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True)

    def test_a_described_room_lands_at_the_cursor_and_is_edited_there(self) -> None:
        bpy.context.scene.cursor.location = (10, 20, 3)
        self.assertEqual(ops.describe(text="A room with a mug on a desk, and a stool"), {"FINISHED"})
        (mug,), (desk,), (stool,) = named("mug"), named("desk"), named("stool")
        np.testing.assert_allclose(box(stool)[0], (10, 20, 3), atol=3)
        self.assertAlmostEqual(box(stool)[0, 2], 3, delta=0.002)
        self.assertEqual(len(named("wall")), 4)
        stays = desk.matrix_world.copy()
        ops.edit(text="put the mug on the stool")
        self.assertAlmostEqual(box(mug)[0, 2], box(stool)[1, 2], delta=0.02)
        self.assertEqual(desk.matrix_world, stays)
        with self.assertRaisesRegex(RuntimeError, "Blender's to change"):
            ops.edit(text="paint the walls blue")

    def test_an_artists_objects_are_moved_copied_painted_and_removed_but_never_rebuilt(self) -> None:
        desk, vase = table("Table", 3, 4), block("SM_Vase.001", (0.1, 0.1, 0.3), (0, 0, 0))
        block("Crate", (0.4, 0.4, 0.4), (-2, 0, 0))
        vase.modifiers.new("Bevel", "BEVEL").width = 0.01
        vase.data.materials.append(clay := bpy.data.materials.new("Clay"))
        ops.edit(text="put the vase on the table, remove the crate, copy the vase")
        vases = [one for one in bpy.data.objects if one.data == vase.data]
        self.assertEqual([len(one.modifiers) for one in vases], [1, 1])
        np.testing.assert_allclose([box(one)[0, 2] for one in vases], 0.75, atol=0.002)
        self.assertNotIn("Crate", bpy.data.objects)
        before = box(vase)
        ops.edit(text="move the table 1 m to the left, and make the vases red")
        np.testing.assert_allclose([desk.location, box(vase)[0] - before[0]], [(2, 4, 0), (-1, 0, 0)], atol=0.002)
        red, green, *_ = vase.material_slots[0].material.diffuse_color
        self.assertTrue(red > 4 * green and vase.data.materials[0] == clay and clay.diffuse_color[1] > 0.7)

    def test_the_selection_settles_in_a_file_of_centimetres(self) -> None:
        bpy.context.scene.unit_settings.scale_length = 0.01
        block("Shelf", (100, 100, 50), (0, 0, -200))
        lower, upper = block("Book", (20, 20, 5), (0, 0, -100)), block("Book", (10, 10, 5), (0, 0, 0))
        tilted, bystander = block("Brick", (20, 10, 6), (30, 30, -120)), block("Cloud", (10, 10, 10), (300, 0, 0))
        tilted.rotation_euler.x = 0.3
        choose(upper, lower, tilted)
        ops.settle()
        np.testing.assert_allclose([box(one)[0, 2] for one in (lower, upper, tilted, bystander)], [-150, -145, -150, 0], atol=0.2)
        self.assertAlmostEqual(np.ptp(box(tilted)[:, 2]), 6, delta=0.2)

    def test_a_table_is_filled_from_the_files_assets_and_a_library(self) -> None:
        gizmo = block("Gizmo", (0.1, 0.1, 0.2), (5, 5, 0))
        gizmo.asset_mark()
        with tempfile.TemporaryDirectory() as library:
            Path(library, "doodad.obj").write_text("v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
            bpy.context.preferences.filepaths.asset_libraries.new(name="Mine", directory=library)
            choose(table("Table", -3, 1))
            ops.fill(text="two gizmos, a doodad and a mug")
        gizmos = [one for one in bpy.data.objects if one.data == gizmo.data and one != gizmo]
        self.assertEqual((len(gizmos), len(named("mug")), len(named("doodad")[0].data.polygons)), (2, 1, 4))
        for one in gizmos + named("mug") + named("doodad"):
            np.testing.assert_allclose(box(one)[0], (-3, 1, 0.75), atol=0.7)
            self.assertAlmostEqual(box(one)[0, 2], 0.75, delta=0.002)

    def test_a_floor_is_furnished_round_what_is_on_it(self) -> None:
        for own in (False, True):
            with self.subTest(own=own):
                self.setUp()
                desk = table("Desk", 8, 1.1, 1) if own else None
                choose(block("Plane", (3, 3, 0.1), (8, 0, 0.9)))
                ops.furnish(text="home office")
                made = named("")
                self.assertGreater(len(made), 4)
                self.assertEqual(sum(one["setpiece_name"] == "desk" for one in made), 0 if own else 1)
                self.assertFalse(named("door") + named("window"))
                for one in made:
                    self.assertTrue(np.all(box(one)[0] > (6.49, -1.51, 0.99)) and np.all(box(one)[1] < (9.51, 1.51, 3.61)), one.name)
                if desk:
                    np.testing.assert_allclose(desk.location, (8, 1.1, 1), atol=1e-6)

    def test_an_action_is_one_undo_step(self) -> None:
        block("Crate", (0.4, 0.4, 0.4), (0, 0, 0))
        bpy.ops.ed.undo_push(message="Before")
        ops.edit("EXEC_DEFAULT", True, text="add a mug and a book on the crate, and move the crate 1 m to the right")
        self.assertEqual(len(bpy.data.objects), 3)
        bpy.ops.ed.undo()
        self.assertEqual([(one.name, one.location.x) for one in bpy.data.objects], [("Crate", 0)])

    def test_a_failure_changes_nothing_and_says_why(self) -> None:
        block("Crate", (0.4, 0.4, 0.4), (0, 0, 0))
        for text, why in [("remove the piano", "piano"), ("  ", "Type some words")]:
            with self.assertRaisesRegex(RuntimeError, why):
                ops.edit(text=text)
        self.assertEqual(len(bpy.data.objects), 1)

    def test_a_button_returns_at_once_and_yields_to_what_was_done_meanwhile(self) -> None:
        """There is no window to send events, so the operator's own methods are given them."""
        operators = importlib.import_module(f"{MODULE}.operators")
        methods = {k: v for kind in (operators.Action, operators.Edit) for k, v in vars(kind).items() if isinstance(v, types.FunctionType)}
        crate = block("Crate", (0.4, 0.4, 0.4), (0, 0, 0))
        context = mock.Mock(wraps=bpy.context, window=mock.MagicMock(), window_manager=mock.Mock(), mode="OBJECT")
        context.configure_mock(**{name: getattr(bpy.context, name) for name in ("scene", "preferences", "view_layer")})

        def outcome(meanwhile: Callable[[], object]) -> set[str]:
            button = type("Button", (), methods | {"text": "move the crate 1 m to the right", "report": mock.Mock()})()
            self.assertEqual(button.invoke(context, None), {"RUNNING_MODAL"})
            self.assertFalse(ops.edit.poll())
            meanwhile()
            while (state := button.modal(context, mock.Mock(type="TIMER"))) == {"PASS_THROUGH"}:
                time.sleep(0.02)
            return state

        def nudge() -> None:
            crate.location.y = 2
            bpy.context.view_layer.update()

        self.assertEqual((outcome(ops.cancel), crate.location.x), ({"CANCELLED"}, 0))
        self.assertEqual((outcome(nudge), crate.location.x), ({"CANCELLED"}, 0))
        self.assertIn("changed meanwhile", operators.State.remarks[0])
        self.assertEqual(outcome(lambda: None), {"FINISHED"})
        self.assertAlmostEqual(crate.location.x, 1, delta=0.002)


if __name__ == "__main__":
    unittest.main()
