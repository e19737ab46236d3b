"""The panel in the 3D view's sidebar, and the preferences."""

# Blender's properties are calls in the place of types.
# mypy: disable-error-code="valid-type"

import textwrap

import bpy

from .operators import State


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    program: bpy.props.StringProperty(name="Program", subtype="FILE_PATH", description="Another setpiece than the add-on's own")
    libraries: bpy.props.BoolProperty(name="Take models from my asset libraries", default=True)

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(self, "program")
        self.layout.prop(self, "libraries")


class Inputs(bpy.types.PropertyGroup):
    description: bpy.props.StringProperty(name="Description", options={"TEXTEDIT_UPDATE"})
    change: bpy.props.StringProperty(name="Change", options={"TEXTEDIT_UPDATE"})
    things: bpy.props.StringProperty(name="Things", options={"TEXTEDIT_UPDATE"})
    place: bpy.props.StringProperty(name="Place", options={"TEXTEDIT_UPDATE"})
    seed: bpy.props.IntProperty(name="Seed", default=1, min=0, description="Chooses among arrangements that are equally good")


class Panel(bpy.types.Panel):
    bl_idname = "SETPIECE_PT_panel"
    bl_label = bl_category = "Setpiece"
    bl_space_type, bl_region_type = "VIEW_3D", "UI"

    def draw(self, context: bpy.types.Context) -> None:
        layout, inputs = self.layout, context.window_manager.setpiece
        active = context.active_object.name if context.active_object else "the Active Object"
        for field, example, action, label, icon in [
            ("description", "A cozy bedroom", "describe", "Make Scene", "SCENE_DATA"),
            ("change", "put the lamp on the desk", "edit", "Edit Scene", "GREASEPENCIL"),
            ("things", "books and a vase", "fill", f"Fill {active}", "ADD"),
            ("place", "study", "furnish", f"Furnish {active}", "HOME"),
        ]:
            column = layout.column(align=True)
            column.prop(inputs, field, text="", placeholder=example)
            button = column.operator(f"setpiece.{action}", text=label, icon=icon, translate=False)
            button.text = getattr(inputs, field)
            if hasattr(button, "seed"):
                button.seed = inputs.seed
        layout.operator("setpiece.settle", icon="TRIA_DOWN_BAR")
        layout.prop(inputs, "seed")
        if State.job:
            row = layout.box().row()
            row.label(text="Working…", icon="SORTTIME")
            row.operator("setpiece.cancel", icon="X")
            return
        letters = max(16, int(context.region.width / (7.5 * (context.preferences.system.ui_scale or 1))) - 8)
        for remark in State.remarks[:6]:
            column = layout.box().column(align=True)
            column.alert = State.failed
            for i, line in enumerate(textwrap.wrap(remark, letters)):
                column.label(text=line, icon="BLANK1" if i else "ERROR", translate=False)


CLASSES = [Preferences, Inputs, Panel]
