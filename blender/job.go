package blender

import (
	"image"

	"setpiece/geom"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Job is a scene and what to make of it. Outputs with an empty path are not made, and folders
// are made as needed.
type Job struct {
	// GLB has the meshes, as Setpiece writes them: each object is a root node with an extras.id.
	GLB string
	// Scene says what they stand on and in, and how they are lit. Its HDRI must be Blender's own, or a file.
	// With nil they stand in a studio.
	Scene *scene.Scene
	// Graph, which may be nil, gives the saved scene its collections.
	Graph *scenegraph.Graph
	// Shots are rendered in order. The first decides where the light comes from, the exposure, and where the
	// ground has the most detail.
	Shots []Shot
	// Blend is where to save the scene with its ground, lights and cameras. It needs a shot.
	Blend string
	// Amend lets the first picture keep what has not changed since the process last took it from the same camera.
	Amend bool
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
	// Aperture is an f-number, or zero if all is sharp. Focus is in metres.
	Aperture, Focus float64
	// Roofed shows the ceiling to a camera that is outside the room.
	Roofed bool
	// Transparent leaves out the sky and the ground, but keeps the shadows on it.
	Transparent bool

	// Picture is the path of a PNG file.
	Picture string
	// Passes is a folder for depth.npy, normal.png, mask.png and camera.json.
	Passes string
}

func (s Shot) size() image.Point { return image.Pt(s.Width, s.Height) }

// A Quality trades time for smoothness and bounced light. Empty means [QualityStandard].
type Quality string

// The qualities.
const (
	QualityDraft    Quality = "draft"
	QualityStandard Quality = "standard"
	QualityFinal    Quality = "final"
)
