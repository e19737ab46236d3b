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
    aperture: float  # an f-number, or zero
    focus: float
    bounces: int


class Take(TypedDict):
    """One render of a shot."""

    shot: int
    width: int
    height: int
    region: list[int]  # left, top, right and bottom, in pixels
    samples: int
    denoise: bool
    layers: list[str]  # a path to write to, or two for halves whose difference shows their noise


class Point(TypedDict):
    """A position or a direction."""

    X: float
    Y: float
    Z: float


class Sky(TypedDict):
    """Package lighting explains this and the next two."""

    ambient: list[list[float]]
    seen: list[list[float]]
    beyond: list[float]
    land: list[float]
    clouds: float
    cloud: list[float]
    stars: float
    orb: Point | None
    glow: list[float]
    hdri: str


class Light(TypedDict):
    """A sun or a lamp."""

    name: str
    kind: str
    color: list[float]
    power: float
    position: Point
    direction: Point
    size: float
    cone: float
    of: str
    unshaded: bool
    through: str


class Rig(TypedDict):
    """All that lights a scene."""

    sky: Sky
    lights: list[Light]
    backdrop: list[float] | None
    falling: str
    fog: float
    snowed: bool
    open: list[str]
    level: float
    studio: bool


class Thing(TypedDict):
    """Where an object goes in the saved file."""

    id: str
    name: str
    parent: str
    collection: list[str]  # from the outermost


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
    kind: str  # "trim", or "cut" for the top of a wall
    outline: list[list[float]]
    bottom: float
    top: float


class Room(TypedDict):
    """The inside of a room that is centred on the origin, or of one space of a floor."""

    outline: list[list[float]]
    width: float
    depth: float
    height: float
    wall: float  # thickness
    floor: list[float] | None  # its colour on average, if not the ground's own
    ceiling: list[float]  # its colour
    windows: list[Window]
    trims: list[Trim]


class Site(TypedDict):
    """A floor, or land if it has no spaces. Its ground is in the GLB."""

    spaces: list[Room]


class Job(TypedDict):
    """A scene and what to make of it. The first shot decides the light."""

    glb: str
    ground: str
    waterline: float
    room: Room | None
    site: Site | None
    shots: list[Shot]
    rig: Rig
    bare: list[str]  # the things that no snow lies on
    things: list[Thing]
    gpu: bool
