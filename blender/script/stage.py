"""Giving a scene its ground, its light and its weather."""

import bpy
from mathutils import Vector

import ground
import light
import materials
import rooms
import sites
import weather
from job import Job
from shapes import Objects


def dress(job: Job, objects: Objects) -> None:
    """Adds what suits the job's first shot."""
    shot, room, rig = job["shots"][0], job["room"], job["rig"]
    drawn = bpy.data.objects.get("Site")
    if job["site"]:
        sites.dress(job, drawn, objects)
    else:
        ground.lay(job, [part for group in objects.values() for part in group], Vector(shot["target"]), shot["span"])
    if drawn:
        bpy.data.objects.remove(drawn)
    if room:
        rooms.finish(room, objects, [*shot["hide"], *rig["open"]], rig["sky"])
    light.build(rig, objects, room)
    for part in (part for name in job["bare"] for part in objects.get(name, ())):
        part.color = materials.BARE
    if rig["falling"]:
        weather.fall(rig, shot)
    for material in bpy.data.materials:
        # Glowing surfaces would draw light samples away from the lamps.
        if hasattr(material.cycles, "emission_sampling"):
            material.cycles.emission_sampling = "NONE"
        elif material.cycles.sample_as_light:
            material.cycles.sample_as_light = False
