"""Imports each model, runs the manual's recipe on one of its routes, and writes what Blender then holds as JSON."""
import json

import bpy
from importing import ARGUMENTS, import_alone

recipe, route, *models = ARGUMENTS


def describe_material(material):
    nodes = material.node_tree.nodes
    images = [node.image for node in nodes if node.type == "TEX_IMAGE" and node.outputs["Color"].is_linked]
    return [list(image.size) for image in images]


def describe(item):
    world = item.matrix_world
    if item.type != "MESH":
        return {"position": list(world.translation), "axes": [list(axis) for axis in world.to_3x3().col]}
    mesh = item.data
    uvs = mesh.uv_layers.active
    faces = [
        {
            "material": mesh.materials[face.material_index].name,
            "normal": list(world.to_3x3() @ face.normal),
            "vertices": list(face.vertices),
            "uvs": uvs and [list(uvs.data[loop].uv) for loop in face.loop_indices],
        }
        for face in mesh.polygons
    ]
    points = [list(world @ vertex.co) for vertex in mesh.vertices]
    return {"points": points, "edges": len(mesh.edges), "faces": faces}


def follow_recipe():
    """The curve's mesh once it is extruded, which has a pair of points along its up at each of its own."""
    wanted = f"{route} centre line"
    bpy.context.view_layer.objects.active = bpy.data.objects.get(wanted) or bpy.data.objects[wanted.replace(" ", "_")]
    exec(recipe, {})
    curve = next(item for item in bpy.data.objects if item.type == "CURVE")
    curve.data.extrude = 0.5
    mesh = curve.evaluated_get(bpy.context.evaluated_depsgraph_get()).to_mesh()
    return {
        "points": [list(curve.matrix_world @ vertex.co) for vertex in mesh.vertices],
        "splines": [
            {"closed": spline.use_cyclic_u, "tilts": [point.tilt for point in spline.points]}
            for spline in curve.data.splines
        ],
    }


for path in models:
    import_alone(path)
    report = {
        "objects": {item.name: describe(item) for item in bpy.data.objects},
        "materials": {material.name: describe_material(material) for material in bpy.data.materials},
        "curve": follow_recipe(),
    }
    with open(f"{path}.json", "w") as file:
        json.dump(report, file)
