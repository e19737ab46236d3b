package blender

import (
	"setpiece/geom"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Job is a scene and what to make of it. Outputs with an empty path are not made, and folders
// are made as needed.
type Job struct {
	// GLB is the scene. Each root node is an object, known by its extras.id or else by its name.
	GLB string
	// Ground lies at z = 0, and is the floor of a room. Empty means plain.
	Ground scenegraph.Ground
	// Waterline is the height at which a ground of water is drawn. Hulls keep it out.
	Waterline float64
	// Room adds a floor, a ceiling and interior light. The walls come from the GLB.
	Room *scene.Room
	// Site gives the ground in the GLB its patterns, and adds ceilings and interior light to any spaces.
	Site *scene.Site
	// Shots are rendered in order. The first decides where the light comes from and where the
	// ground has the most detail.
	Shots []Shot
	// Blend is where to save the scene with its ground, lights and cameras. It needs a shot.
	Blend string
	// Progress, if set, is called with the index of each shot as its files are finished.
	Progress func(shot int)
}

// A Shot is one camera and the files made from it. One without files only adds its camera to the
// saved scene.
type Shot struct {
	Name          string // of the camera; a name that is empty or taken gets a number
	Camera        geom.Camera
	Width, Height int // in pixels
	Quality       Quality
	Hide          []string // ids of objects to leave out
	// Roofed shows the ceiling to a camera that is outside the room.
	Roofed bool
	// Transparent leaves out the sky and the ground, but keeps the shadows on it.
	Transparent bool

	// Picture is the path of a PNG file.
	Picture string
	// Passes is a folder for depth.npy, normal.png, mask.png and camera.json.
	Passes string
}

// A Quality trades time for smoothness and bounced light. Empty means [QualityStandard].
type Quality string

// The qualities.
const (
	QualityDraft    Quality = "draft"
	QualityStandard Quality = "standard"
	QualityFinal    Quality = "final"
)
