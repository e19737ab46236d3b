"""Saves a crate whose texture is wood.png into the working folder, in each format that this Blender writes."""

from pathlib import Path

import bpy

here = Path.cwd()
bpy.ops.wm.read_homefile(use_empty=True)
bpy.ops.mesh.primitive_cube_add(size=1, scale=(0.5, 0.4, 0.3))
material = bpy.data.materials.new("Wood")
material.use_nodes = True
picture = material.node_tree.nodes.new("ShaderNodeTexImage")
picture.image = bpy.data.images.load(str(here / "wood.png"))
material.node_tree.links.new(picture.outputs[0], material.node_tree.nodes["Principled BSDF"].inputs[0])
bpy.context.object.data.materials.append(material)

bpy.ops.export_scene.fbx(filepath=str(here / "crate.fbx"), path_mode="ABSOLUTE")
if getattr(bpy.app.build_options, "collada", False):
    bpy.ops.wm.collada_export(filepath=str(here / "crate.dae"), use_texture_copies=False)
if bpy.app.build_options.usd and bpy.app.version >= (4, 2, 0):
    bpy.ops.wm.usd_export(filepath=str(here / "crate.usdc"), export_textures=False, relative_paths=False, convert_world_material=False)

script = bpy.data.texts.new("on_load.py")
script.write(f"open({str(here / 'ran')!r}, 'w').close()")
script.use_module = True
bpy.ops.wm.save_as_mainfile(filepath=str(here / "crate.blend"), relative_remap=False)
