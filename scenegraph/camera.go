package scenegraph

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// A Camera asks for a picture, in a photographer's words or in numbers. What it leaves out is chosen to show the scene.
type Camera struct {
	Name    string  `json:"name,omitempty" jsonschema_description:"Needed for all but the first, which takes the main picture."`
	Shot    Shot    `json:"shot,omitempty" jsonschema_description:"How much it holds."`
	Angle   Angle   `json:"angle,omitempty" jsonschema_description:"Where it stands."`
	Side    Bearing `json:"side,omitempty" jsonschema_description:"The side of the scene, or of the subject, that it is on."`
	Subject string  `json:"subject,omitempty" jsonschema_description:"The object or the copy that it holds in view and in focus."`

	Lens     float64 `json:"lens,omitempty" jsonschema_description:"Millimetres, on a film whose longer side has 36."`
	Aperture float64 `json:"aperture,omitempty" jsonschema_description:"An f-number, such as 2.8. Without one, all is sharp."`
	Blur     bool    `json:"blur,omitempty" jsonschema_description:"In place of aperture: one that keeps the subject sharp, and blurs what is behind it."`
	Aspect   float64 `json:"aspect,omitempty" jsonschema_description:"Width over height; 4:3 if absent."`

	Position *[3]float64 `json:"position,omitempty" jsonschema_description:"In place of shot, angle and side: where it is, in metres."`
	Target   *[3]float64 `json:"target,omitempty" jsonschema_description:"With position: the point in the middle of the picture."`
	FOV      float64     `json:"fov,omitempty" jsonschema_description:"In place of lens: the vertical field of view in degrees."`
	Span     float64     `json:"span,omitempty" jsonschema_description:"With position: makes it orthographic, and is the height that it sees in metres."`
}

// With returns c with all that other says in the place of what c does, and without what that rules out.
func (c Camera) With(other Camera) Camera {
	if other.Position != nil {
		c.Shot, c.Angle, c.Side = "", "", ""
	}
	if other.Position != nil || other.Shot != "" || other.Angle != "" || other.Side != "" {
		c.Position, c.Target, c.Span = cloned(other.Position), cloned(other.Target), other.Span
	}
	if other.Lens != 0 || other.FOV != 0 || other.Span != 0 {
		c.Lens, c.FOV, c.Span = other.Lens, other.FOV, other.Span
	}
	if other.Aperture != 0 || other.Blur {
		c.Aperture, c.Blur = other.Aperture, other.Blur
	}
	if other.Shot == Wide {
		c.Subject = ""
	}
	if other.Side != "" && c.Angle == Overhead {
		c.Angle = ""
	}
	c.Name, c.Shot, c.Angle, c.Side = cmp.Or(other.Name, c.Name), cmp.Or(other.Shot, c.Shot), cmp.Or(other.Angle, c.Angle), cmp.Or(other.Side, c.Side)
	c.Subject, c.Aspect = cmp.Or(other.Subject, c.Subject), cmp.Or(other.Aspect, c.Aspect)
	return c
}

// MainCamera returns the first camera, or one that asks for nothing. The graph may be nil.
func (g *Graph) MainCamera() Camera {
	if g == nil || len(g.Cameras) == 0 {
		return Camera{}
	}
	return g.Cameras[0]
}

// A Shot says how much a picture holds.
type Shot string

// The shots.
const (
	CloseUp Shot = "close-up" // the subject fills the picture
	MidShot Shot = "medium"   // the subject, and what is next to it
	Wide    Shot = "wide"     // everything, with room around it
)

// Shots returns them all.
func Shots() []Shot { return []Shot{CloseUp, MidShot, Wide} }

// An Angle says where a camera stands.
type Angle string

// The angles.
const (
	Low       Angle = "low"
	EyeLevel  Angle = "eye-level"
	High      Angle = "high"
	Overhead  Angle = "overhead" // straight down, as for a flat lay
	Isometric Angle = "isometric"
	Doorway   Angle = "doorway"
)

// Angles returns them all.
func Angles() []Angle { return []Angle{Low, EyeLevel, High, Overhead, Isometric, Doorway} }

const maxCameras = 64

func (v *validator) cameras() {
	if n := len(v.g.Cameras); n > maxCameras {
		v.add("cameras", fmt.Sprintf("%d are past the limit of %d", n, maxCameras), "remove some")
		return
	}
	named := map[string]bool{}
	for i, c := range v.g.Cameras {
		place, name := fmt.Sprintf("cameras[%d]", i), strings.ToLower(strings.TrimSpace(c.Name))
		if named[name] || name == "" && i > 0 {
			v.add(place+".name", fmt.Sprintf("%.60q is empty or used twice", c.Name), "give each camera its own")
		}
		named[name] = true
		v.camera(place, c)
	}
}

func (v *validator) camera(place string, c Camera) {
	oneOf(v, place+".shot", c.Shot, Shots())
	oneOf(v, place+".angle", c.Angle, Angles())
	oneOf(v, place+".side", c.Side, Bearings())
	if c.Subject != "" {
		v.reference(place+".subject", c.Subject, nil)
	}
	v.within(place+".lens", c.Lens, 8, 1200, "millimetres")
	v.within(place+".aperture", c.Aperture, 0.5, 64, "an f-number")
	v.within(place+".aspect", c.Aspect, 0.125, 8, "a ratio")
	v.within(place+".fov", c.FOV, 1, 160, "degrees")
	v.length(place+".span", c.Span)
	switch {
	case c.Position == nil && c.Target == nil && c.Span == 0:
	case c.Position == nil || c.Target == nil:
		v.add(place, "it has only a part of an exact view", `give both "position" and "target"`)
	default:
		p, t := *c.Position, *c.Target
		for k := range 3 {
			v.within(fmt.Sprintf("%s.position[%d]", place, k), p[k], -maxMetres, maxMetres, "metres")
			v.within(fmt.Sprintf("%s.target[%d]", place, k), t[k], -maxMetres, maxMetres, "metres")
		}
		if math.Hypot(math.Hypot(p[0]-t[0], p[1]-t[1]), p[2]-t[2]) < minMetres {
			v.add(place+".target", "it is where the camera is", "give a point that the camera looks at")
		}
	}
}
