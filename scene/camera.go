package scene

import (
	"math"

	"setpiece/geom"
)

// A Camera is where one of the graph's cameras has been put. The first takes the main picture.
type Camera struct {
	Name     string     `json:"name"`
	Position [3]float64 `json:"position"`
	Target   [3]float64 `json:"target"`
	FOV      float64    `json:"fov,omitempty"`  // vertical, in degrees
	Span     float64    `json:"span,omitempty"` // in its place, the metres of height that an orthographic camera sees
	Aspect   float64    `json:"aspect"`
	// Aperture is an f-number, or zero if all is sharp. Focus is in metres along the line of sight.
	Aperture float64 `json:"aperture,omitempty"`
	Focus    float64 `json:"focus,omitempty"`
	// Hide lists what is cut away for it: walls, and what is fixed to them or in the way.
	Hide []string `json:"hide,omitempty"`
	// Roofed is set if the ceiling shows, though the camera may be outside the room.
	Roofed bool `json:"roofed,omitempty"`
}

// CameraOf returns a point of view as a scene stores it.
func CameraOf(view geom.Camera) Camera {
	return Camera{Position: [3]float64(micrometres(view.Position)), Target: [3]float64(micrometres(view.Target)), FOV: math.Round(view.Field*180/math.Pi*1e6) / 1e6, Span: view.Height}
}

// View returns the camera's point of view.
func (c Camera) View() geom.Camera {
	return geom.Camera{Position: vector(c.Position[:]), Target: vector(c.Target[:]), Field: c.FOV * math.Pi / 180, Height: c.Span}
}

// Sees reports whether the numbers, which a hand may have edited, make a camera.
func (c Camera) Sees() bool {
	return c.Position != c.Target && (c.FOV > 0 && c.FOV < 180 || c.FOV == 0 && c.Span > 0) && c.Aspect > 0 && c.Aperture >= 0 && c.Focus >= 0
}
