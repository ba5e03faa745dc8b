"""Blender's own importers, with their default settings."""
import sys

import bpy
import numpy

ARGUMENTS = sys.argv[sys.argv.index("--") + 1 :]

# Blender 3.4's glTF importer uses a name that the NumPy beside it in Debian 12 no longer has.
if "bool" not in vars(numpy):
    numpy.bool = bool


def import_alone(path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if path.endswith(".glb"):
        bpy.ops.import_scene.gltf(filepath=path)
    elif "obj_import" in dir(bpy.ops.wm):
        bpy.ops.wm.obj_import(filepath=path)
    else:
        bpy.ops.import_scene.obj(filepath=path)
    bpy.context.view_layer.update()
