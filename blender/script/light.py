"""Sky and lamps. A white surface that faces up comes out at about one, so colours stay true."""

import math

import bpy
from mathutils import Matrix, Vector

import shapes
from job import Room
from nodes import Color, Tree

# What the camera sees where the ground ends.
DAY_HORIZON, STUDIO_HORIZON, ROOM_HORIZON = (0.7, 0.8, 0.9), (0.46, 0.48, 0.52), (0.42, 0.47, 0.52)
SUN_DISTANCE = 14  # metres from a window to the lamp that stands for the sun


def sky(horizon: Color, zenith: Color, seen_horizon: Color, seen_zenith: Color, cloudy: bool = False) -> None:
    """A smooth sky. The camera sees a more colourful one than that which lights the scene."""
    t = Tree(bpy.data.worlds.new("Sky"))
    ray = t.node("TexCoord")["Generated"]
    rise = t.vector("DOT_PRODUCT", ray, (0, 0, 1))
    lighting = t.mix(t.remap(rise, 0, 0.8), horizon, zenith)
    seen = t.mix(t.remap(rise, -0.01, 0.2), seen_horizon, seen_zenith)
    if cloudy:
        overhead = t.vector("DIVIDE", ray, t.math("ADD", rise, 0.16))
        clouds = t.math("MULTIPLY", t.remap(t.noise(overhead, 0.75, 5), 0.5, 0.74), t.remap(rise, 0, 0.07, 0, 0.9))
        seen = t.mix(clouds, seen, (0.92, 0.93, 0.95))
    world = t.finish(t.either(t.seen(), *(t.node("Background", {"Color": color})[0] for color in (lighting, seen))))
    world.cycles.sampling_method = "NONE"  # bounces find so even a sky; every light sample goes to the lamps
    bpy.context.scene.world = world


def lamp(name: str, kind: str, color: Color, energy: float, position: Vector, direction: Vector) -> bpy.types.Object:
    """A lamp that shines in a direction."""
    data = bpy.data.lights.new(name, kind)
    data.color, data.energy = color, energy
    made = shapes.add(name, data)
    made.location, made.rotation_euler = position, direction.to_track_quat("-Z", "Y").to_euler()
    made.visible_camera = False
    return made


def key(viewer: Vector, aside: float, elevation: float, color: Color, energy: float, softness: float) -> None:
    """The main light, so many degrees to the left of the direction to the viewer."""
    level = Vector((viewer.x, viewer.y, 0))
    level = Matrix.Rotation(math.radians(-aside), 3, "Z") @ (level.normalized() if level.length > 1e-3 else Vector((0, -1, 0)))
    to_light = level * math.cos(math.radians(elevation)) + Vector((0, 0, math.sin(math.radians(elevation))))
    lamp("Key light", "SUN", color, energy, to_light * 6, -to_light).data.angle = math.radians(softness)


def daylight(viewer: Vector, aside: float = 58, elevation: float = 44) -> None:
    """A hazy sun in a blue sky."""
    sky((0.56, 0.59, 0.64), (0.34, 0.42, 0.56), DAY_HORIZON, (0.26, 0.48, 0.86), cloudy=True)
    key(viewer, aside, elevation, (1, 0.93, 0.82), 2.22 / math.sin(math.radians(elevation)), 7)


def studio(viewer: Vector) -> None:
    """A large soft lamp in a pale room."""
    sky((0.44, 0.45, 0.47), (0.48, 0.5, 0.54), STUDIO_HORIZON, (0.56, 0.58, 0.62))
    key(viewer, 58, 47, (1, 0.96, 0.9), 2.8, 20)


def from_above(viewer: Vector) -> None:
    """Soft light that reaches into every space of a floor."""
    sky((0.6, 0.58, 0.56), (0.72, 0.7, 0.67), ROOM_HORIZON, ROOM_HORIZON)
    key(viewer, 40, 62, (1, 0.96, 0.91), 2.1, 22)


def interior(viewer: Vector, room: Room, near: list[str]) -> None:
    """Soft light from the open side, and sun through the largest far window or else a warm ceiling lamp.

    Each sample goes to one lamp, so two lamps share them evenly where three would leave blotches.
    """
    sky((0.53, 0.51, 0.49), (0.6, 0.58, 0.56), ROOM_HORIZON, ROOM_HORIZON)
    # The light comes from as far to one side as it can without having to pass a far wall.
    leftward = math.degrees(math.atan2(viewer.x, -viewer.y)) % 90
    key(viewer, leftward - 20 if leftward >= 45 else leftward - 70, 52, (1, 0.96, 0.91), 2.35, 13)
    windows = [window for window in room["windows"] if window["wall"] not in near]
    if not windows:
        top, area = Vector((0, 0, room["height"] - 0.01)), room["width"] * room["depth"]
        panel = lamp("Ceiling light", "AREA", (1, 0.84, 0.66), 1.3 * area, top, Vector((0, 0, -1))).data
        panel.shape, panel.size, panel.size_y = "RECTANGLE", room["width"] * 0.25, room["depth"] * 0.25
        return
    window = max(windows, key=lambda window: window["width"] * window["height"])
    center, inward = Vector(window["center"]), Vector(window["inward"])
    along = inward.cross(Vector((0, 0, 1)))
    beam = (inward - along * math.copysign(0.35, center.dot(along)) - Vector((0, 0, 0.75))).normalized()
    sunbeam = lamp("Sunbeam", "SPOT", (1, 0.86, 0.66), 110 * SUN_DISTANCE**2, center - beam * SUN_DISTANCE, beam)
    spot = sunbeam.data
    spot.spot_size, spot.spot_blend, spot.shadow_soft_size = math.hypot(window["width"], window["height"]) / SUN_DISTANCE, 0, 0.02
    sunbeam.visible_glossy = False  # the camera looks into it, and floors would glare
    # A shade round the window keeps the beam off the top of the wall and the ground outside.
    sizes = ((window["width"] / 2, window["height"] / 2), (2 * window["width"] + 2 * window["height"],) * 2)
    outside = center - inward * room["wall"] * 0.6
    points = [outside + along * x + Vector((0, 0, z)) for size in sizes for x, z, _ in shapes.rectangle(size[0], size[1], 0)]
    # It is moved up the beam, and made smaller to match, so that it casts no other shadow.
    points = [point.lerp(center - beam * SUN_DISTANCE, 0.9) for point in points]
    shade = shapes.add("Shade", shapes.mesh("Shade", points, [(i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4) for i in range(4)], None))
    shade.visible_camera = shade.visible_diffuse = shade.visible_glossy = shade.visible_transmission = False
