package gltfio

import (
	"encoding/json"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// partExtras is what a primitive says of its part, beyond glTF.
type partExtras struct {
	Name string  `json:"name,omitempty"`
	Mass float64 `json:"mass,omitempty"`
	// Joints are those that move it, from the outermost in.
	Joints []wireJoint `json:"joints,omitempty"`
}

// A wireJoint is a joint with Y up.
type wireJoint struct {
	Name    string     `json:"name"`
	Slides  bool       `json:"slides,omitempty"`
	Endless bool       `json:"endless,omitempty"`
	Origin  [3]float64 `json:"origin"`
	Axis    [3]float64 `json:"axis"`
	Limits  [2]float64 `json:"limits"`
	At      float64    `json:"at"`
}

func extrasOf(part *geom.Part) partExtras {
	up := func(v r3.Vector) [3]float64 { return toYUp([3]float64{v.X, v.Y, v.Z}) }
	extras := partExtras{Name: part.Name, Mass: part.Mass}
	for j := part.Joint; j != nil; j = j.Parent {
		extras.Joints = append(extras.Joints, wireJoint{j.Name, j.Slides, j.Endless, up(j.Origin), up(j.Axis), [2]float64{j.Shut, j.Open}, j.At})
	}
	slices.Reverse(extras.Joints)
	return extras
}

// jointIn returns the joint that a primitive's extras give it. Extras are anyone's to write, so what is no sound joint is none.
func jointIn(extras any) (joint *geom.Joint) {
	const deepest = 256
	var chain []wireJoint
	if listed := extra[[]any](extras, "joints"); len(listed) == 0 || len(listed) > deepest {
		return nil
	} else if text, err := json.Marshal(listed); err != nil || json.Unmarshal(text, &chain) != nil {
		return nil
	}
	up := func(v [3]float64) r3.Vector { v = toZUp(v); return r3.Vector{X: v[0], Y: v[1], Z: v[2]} }
	for _, j := range chain {
		joint = &geom.Joint{
			Name: j.Name, Slides: j.Slides, Endless: j.Endless, Origin: up(j.Origin), Axis: up(j.Axis),
			Shut: j.Limits[0], Open: j.Limits[1], At: j.At, Parent: joint,
		}
	}
	if !joint.Sound() {
		return nil
	}
	return joint
}
