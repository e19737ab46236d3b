"""Setpiece in Blender. The program does all the layout; this only shows it the open file and takes back what it changed."""

import bpy

from . import operators, panel

_register, _unregister = bpy.utils.register_classes_factory([*operators.CLASSES, *panel.CLASSES])


def register() -> None:
    _register()
    bpy.types.WindowManager.setpiece = bpy.props.PointerProperty(type=panel.Inputs)


def unregister() -> None:
    operators.stop()
    del bpy.types.WindowManager.setpiece
    _unregister()
