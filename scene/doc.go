// Package scene holds the placed result: every object with its mesh and pose, the room if
// there is one, and what could not be done. A [Scene] marshals to scene.json.
package scene
