"""Renders a split export from behind its start line, which on Halcyon Park is also the closure."""
import bpy
from importing import ARGUMENTS, import_alone
from mathutils import Vector

model, picture = ARGUMENTS
import_alone(model)
scene = bpy.context.scene


def add(data, position, target):
    item = bpy.data.objects.new(data.name, data)
    item.location = position
    item.rotation_euler = (target - position).to_track_quat("-Z", "Y").to_euler()
    scene.collection.objects.link(item)
    return item


start = bpy.data.objects["Start line"].matrix_world
scene.camera = add(bpy.data.cameras.new("Camera"), start @ Vector((-9, 24, 15)), start @ Vector((-3, -5, 0)))
scene.camera.data.lens = 32
add(bpy.data.lights.new("Sun", "SUN"), start @ Vector((-2, 3, 6)), start.translation).data.energy = 2.5
scene.world = bpy.data.worlds.new("Sky")
scene.world.color = (0.75, 0.8, 0.88)

scene.render.engine = "CYCLES"
scene.cycles.samples = 24
scene.cycles.use_denoising = False
scene.view_settings.view_transform = "Standard"
scene.render.resolution_x, scene.render.resolution_y = 1100, 560
scene.render.image_settings.file_format = "WEBP"
scene.render.image_settings.quality = 85
scene.render.filepath = picture
bpy.ops.render.render(write_still=True)
