"""The sky and the lamps of a rig."""

import math
import os

import bpy
from mathutils import Vector

import shapes
from job import Light, Point, Rig, Room, Sky
from nodes import Socket, Tree

WATTS = 4 * math.pi**2  # of a lamp that makes white of a white surface one metre away
ORB = 0.02  # the radius of the sun or the moon, in radians: larger than life, as in a photograph with a long lens


def vector(point: Point) -> Vector:
    """A point as Go spells it."""
    return Vector((point["X"], point["Y"], point["Z"]))


def seen(t: Tree, ray: Socket, sky: Sky) -> Socket:
    """The colour of the sky in a direction."""
    rise = t.vector("DOT_PRODUCT", ray, (0, 0, 1))
    color = t.mix(t.remap(rise, -0.01, 0.26), *map(tuple, sky["seen"]))
    if sky["stars"]:
        star = t.node("TexVoronoi", {"Vector": ray, "Scale": 70})
        spark = t.math("MULTIPLY", t.remap(star["Distance"], 0.1, 0.03), t.math("POWER", star["Color"], 3))
        color = t.mix(t.math("MULTIPLY", spark, t.remap(rise, 0.01, 0.12, 0, sky["stars"])), color, (2.2, 2.3, 2.6))
    if sky["orb"]:
        apart = t.vector("DISTANCE", ray, tuple(vector(sky["orb"])))
        color = t.mix(t.math("POWER", t.remap(apart, 0.55, -0.1), 3), color, tuple(sky["glow"]))
        color = t.mix(t.remap(apart, ORB * 1.1, ORB * 0.9), color, tuple(1.5 + 2 * c for c in sky["glow"]))
    if sky["clouds"]:
        overhead, cover = t.vector("DIVIDE", ray, t.math("ADD", rise, 0.16)), max(0, sky["clouds"] - 1) * 0.25
        puffs = t.remap(t.noise(overhead, 0.75, 4), 0.5 - cover, 0.74)
        color = t.mix(t.math("MULTIPLY", puffs, t.remap(rise, 0, 0.07, 0, min(1, sky["clouds"]))), color, tuple(sky["cloud"]))
    return color


def panorama(name: str) -> bpy.types.Image:
    """An HDRI, by its path or by Blender's own name for it."""
    own = {os.path.splitext(light.name)[0]: light.path for light in bpy.context.preferences.studio_lights if light.type == "WORLD"}
    image = bpy.data.images.load(own.get(name, name))
    if not image.size[0]:
        raise ValueError(f"{name} is no picture; give a .hdr or .exr panorama")
    return image


def world(sky: Sky) -> None:
    """The camera sees a more colourful sky than that which lights the scene."""
    t = Tree(bpy.data.worlds.new("Sky"))
    bpy.context.scene.world = t.owner
    if sky["hdri"]:
        t.finish(t.node("Background", {"Color": t.node("TexEnvironment", image=panorama(sky["hdri"]))[0]})[0])
        t.owner.cycles.sampling_method, t.owner.cycles.sample_map_resolution = "MANUAL", 256
        return
    ray = t.node("TexCoord")["Generated"]
    rise = t.vector("DOT_PRODUCT", ray, (0, 0, 1))
    ambient = t.mix(t.remap(rise, 0, 0.8), *map(tuple, sky["ambient"]))
    # Metal and glass need something to mirror: broad bright and dark patches, as of windows and walls.
    patches = t.math(
        "MULTIPLY", t.math("SINE", t.vector("DOT_PRODUCT", ray, (5, 2, 1))), t.math("SINE", t.vector("DOT_PRODUCT", ray, (-1, 3, 4)))
    )
    mirrored = t.vector("MULTIPLY", ambient, t.remap(patches, -0.3, 0.6, 0.55, 1.9))
    lighting = t.mix(
        t.node("LightPath")["Is Glossy Ray"],
        ambient,
        mirrored if not sky["clouds"] else t.mix(t.remap(rise, 0, 0.4), *map(tuple, sky["seen"])),
    )
    t.finish(t.either(t.seen(), *(t.node("Background", {"Color": color})[0] for color in (lighting, seen(t, ray, sky)))))
    t.owner.cycles.sampling_method = "NONE"  # bounces find so even a sky; every light sample goes to the lamps


def lamp(light: Light) -> bpy.types.Object:
    """A new sun or lamp."""
    data = bpy.data.lights.new(light["name"], {"directional": "SUN", "point": "POINT", "spot": "SPOT"}[light["kind"]])
    data.color = light["color"]
    if data.type == "SUN":
        data.energy, data.angle = math.pi * light["power"], light["size"]
    else:
        data.energy, data.shadow_soft_size = WATTS * light["power"], light["size"]
    if data.type == "SPOT":
        data.spot_size, data.spot_blend = light["cone"], 0 if light["through"] else 0.45
    data.cycles.use_multiple_importance_sampling = data.type == "SUN"  # no ray need look for so small a lamp
    made = shapes.add(light["name"], data)
    made.location, made.rotation_euler = vector(light["position"]), vector(light["direction"]).to_track_quat("-Z", "Y").to_euler()
    made.visible_camera, made["of"] = False, light["of"]
    return made


def shade(beam: bpy.types.Object, room: Room, through: str) -> None:
    """Keeps a sunbeam off the top of the wall and the ground outside, with a shade round its window."""
    beam.visible_glossy = False  # the camera looks into it, and floors would glare
    window = next(window for window in room["windows"] if window["id"] == through)
    center, inward = Vector(window["center"]), Vector(window["inward"])
    along = inward.cross(Vector((0, 0, 1)))
    sizes = ((window["width"] / 2, window["height"] / 2), (2 * window["width"] + 2 * window["height"],) * 2)
    outside = center - inward * room["wall"] * 0.6
    points = [outside + along * x + Vector((0, 0, z)) for size in sizes for x, z, _ in shapes.rectangle(size[0], size[1], 0)]
    # It is moved up the beam, and made smaller to match, so that it casts no other shadow.
    points = [point.lerp(beam.location, 0.9) for point in points]
    made = shapes.add("Shade", shapes.mesh("Shade", points, [(i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4) for i in range(4)], None))
    made.visible_camera = made.visible_diffuse = made.visible_glossy = made.visible_transmission = False
    made.display_type = "WIRE"


def build(rig: Rig, objects: shapes.Objects, room: Room | None) -> None:
    """Adds the sky and every lamp."""
    world(rig["sky"])
    for light in rig["lights"]:
        made = lamp(light)
        if room and light["name"] == "Sunbeam":
            shade(made, room, light["through"])
        for part in objects.get(light["of"], []) if light["unshaded"] else ():
            part.visible_shadow = False
