"""Run by python_test.go, in an empty folder, with the wheel installed."""

import itertools
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

import numpy as np
import setpiece

QUICK: dict[str, Any] = {"offline": True, "sources": "builtin,placeholder"}


class PackageTest(unittest.TestCase):
    def test_a_scene_is_made_edited_and_exported(self) -> None:
        scene = setpiece.make("-- A mug & a table. The mug is on the table.", **QUICK)
        mug, table = scene.ids.index("mug"), scene.ids.index("table")
        self.assertAlmostEqual(scene.bounds[mug, 0, 2], scene.bounds[table, 1, 2], delta=0.001)
        scene.edit({"op": "set-pose", "things": ["mug"], "pose": {"position": np.array([2, 1, 0.5]), "yaw": 90}})
        np.testing.assert_allclose(scene.poses[mug], [[0, -1, 0, 2], [1, 0, 0, 1], [0, 0, 1, 0], [0, 0, 0, 1]], atol=0.001)
        self.assertEqual(len(setpiece.edit(scene.dir, "add two books", **QUICK)), len(scene) + 2)
        self.assertNotIn("book", scene.undo().names)
        self.assertTrue(setpiece.export(scene, "obj").read_text().count("\nf ") > 10)
        self.assertEqual(scene.image.shape, (600, 800, 3))
        self.assertIn("mug &amp; a", scene._repr_html_())

    def test_nothing_goes_wrong_in_silence(self) -> None:
        with self.assertWarnsRegex(setpiece.ShortfallWarning, "zorblax"):
            scene = setpiece.make("A zorblax", **QUICK)
        self.assertFalse(scene.ok or setpiece.load(scene.dir).ok)
        with self.assertRaisesRegex(setpiece.InputError, "piano"):
            scene.edit("remove the piano")
        with self.assertRaisesRegex(setpiece.InputError, "did you mean"):
            setpiece.make({"objects": [{"id": "mug", "name": "mug"}], "relations": [{"subject": "mug", "type": "on", "target": "mgu"}]})
        self.assertFalse(Path("scenes/scene").exists())
        with self.assertWarnsRegex(setpiece.ShortfallWarning, "floats"):
            afloat = setpiece.make({"objects": [{"id": "mug", "name": "mug", "pose": {"position": [0, 0, 1]}}]}, "afloat", **QUICK)
        self.assertEqual(setpiece.load("afloat").faults, afloat.faults)

    def test_scenes_come_in_order_from_an_endless_supply(self) -> None:
        made = list(itertools.islice(setpiece.scenes("Three cups", "cups", seeds=itertools.count(5), **QUICK), 3))
        self.assertEqual([scene.data["seed"] for scene in made], [5, 6, 7])
        self.assertEqual(len({scene.dir for scene in made}), 3)
        self.assertEqual([scene.names for scene in setpiece.scenes(["A cup", "A book"], **QUICK)], [["cup"], ["book"]])

    @unittest.skipUnless(shutil.which("blender"), "there is no Blender")
    def test_passes_agree_with_the_poses(self) -> None:
        scene = setpiece.make("A crate", **QUICK).render(quality="draft", width=96, height=64, passes=True)
        passes = scene.passes
        self.assertEqual((scene.image.shape, passes.normal.shape), ((64, 96, 3), (64, 96, 3)))
        rows, columns = np.nonzero(passes.mask == passes.mask_values["crate"])
        seen = np.linalg.inv(passes.intrinsics) @ [columns + 0.5, rows + 0.5, np.ones(len(rows))] * passes.depth[rows, columns]
        points = (np.linalg.inv(passes.world_to_camera) @ [*seen, np.ones(len(rows))])[:3].T
        self.assertGreater(len(points), 100)
        self.assertTrue(np.all((points > scene.bounds[0, 0] - 0.02) & (points < scene.bounds[0, 1] + 0.02)))

    def test_the_command_is_installed(self) -> None:
        self.assertIn("setpiece", subprocess.check_output([sys.executable, "-m", "setpiece", "--version"], text=True))


if __name__ == "__main__":
    unittest.main()
