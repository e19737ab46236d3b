"""Turn a description into a 3D scene that is physically right.

>>> scene = setpiece.make("A teapot on a table, and a cat under it")
>>> scene.edit("put the cat on the table").positions
"""

from ._make import edit, export, load, make, render, scenes
from ._program import Error, InputError
from ._scene import Passes, Scene, ShortfallWarning

__all__ = ["Error", "InputError", "Passes", "Scene", "ShortfallWarning", "edit", "export", "load", "make", "render", "scenes"]
