package operation

import "setpiece/scenegraph"

// SetLight changes the light. What it leaves out stays as it is.
type SetLight struct {
	Light    scenegraph.Light `json:"light,omitzero" jsonschema_description:"As in a graph."`
	Reset    bool             `json:"reset,omitempty" jsonschema_description:"First forgets all that was said of the light."`
	Brighten float64          `json:"brighten,omitempty" jsonschema_description:"Stops to add to the exposure; negative is darker."`
}

// SetCamera changes the camera of a name, or adds it. Without a name it is the main one. What it leaves out stays as it is.
type SetCamera struct {
	Camera scenegraph.Camera `json:"camera,omitzero" jsonschema_description:"As in a graph."`
	Reset  bool              `json:"reset,omitempty" jsonschema_description:"First forgets all that was said of that camera, and frames the scene afresh."`
	Remove bool              `json:"remove,omitempty" jsonschema_description:"Takes a named camera away."`

	Zoom  float64 `json:"zoom,omitempty" jsonschema_description:"How many times larger things are to appear; below 1 zooms out."`
	Orbit float64 `json:"orbit,omitempty" jsonschema_description:"Degrees to walk round its target, to the right."`
	Rise  float64 `json:"rise,omitempty" jsonschema_description:"Degrees to rise over its target; negative is lower."`
}

// Switch turns lamps, screens and fires on or off.
type Switch struct {
	Things Things `json:"things,omitempty" jsonschema_description:"Without any, all the lamps of the scene."`
	On     bool   `json:"on,omitempty"`
}

// Op returns "set-light".
func (SetLight) Op() string { return "set-light" }

// Op returns "set-camera".
func (SetCamera) Op() string { return "set-camera" }

// Op returns "switch".
func (Switch) Op() string { return "switch" }
