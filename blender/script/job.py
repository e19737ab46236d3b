"""A job as wire.go sends it. Lengths are metres and angles radians, with Z up."""

from typing import TypedDict


class Shot(TypedDict):
    """One camera and how to render from it."""

    name: str
    position: list[float]
    target: list[float]
    axes: list[list[float]]  # right, up and backward
    field: float  # vertical; zero for an orthographic camera
    span: float  # the height seen at the target
    width: int
    height: int
    hide: list[str]
    roofed: bool  # the ceiling shows, wherever the camera is
    transparent: bool
    passes: bool
    samples: int
    bounces: int
    denoise: bool
    layers: list[str]  # two paths to write to, or none for a camera that is only saved


class Window(TypedDict):
    """An opening that lets daylight in."""

    id: str  # of the object that fills it
    wall: str  # its id
    center: list[float]
    inward: list[float]
    width: float
    height: float


class Trim(TypedDict):
    """An upright prism that finishes a wall."""

    wall: str  # its id
    kind: str  # "skirting", or "cut" for the top of a wall
    outline: list[list[float]]
    bottom: float
    top: float


class Shell(TypedDict):
    """What finishes the walls of a room or a space."""

    height: float
    wall: float  # thickness
    ceiling: list[float]  # its colour
    windows: list[Window]
    trims: list[Trim]


class Room(Shell):
    """The inside of a room that is centred on the origin."""

    width: float
    depth: float
    floor: list[float] | None  # its colour on average, if not the ground's own


class Space(Shell):
    """One room of a floor."""

    outline: list[list[float]]


class Site(TypedDict):
    """A floor, or land if it has no spaces. Its ground is in the GLB."""

    spaces: list[Space]


class Job(TypedDict):
    """A scene and what to make of it. The first shot decides the light."""

    glb: str
    ground: str
    waterline: float
    room: Room | None
    site: Site | None
    shots: list[Shot]
    blend: str
    gpu: bool
