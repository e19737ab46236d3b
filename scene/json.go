package scene

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
)

// objectJSON is an Object as scene.json spells it. Slices, unlike arrays, show when a hand
// edit has left the wrong number of values.
type objectJSON struct {
	ID        string        `json:"id"`
	Object    string        `json:"object"`
	Name      string        `json:"name"`
	Asset     string        `json:"asset"`
	Source    string        `json:"source"`
	Position  []float64     `json:"position"`
	Rotation  []float64     `json:"rotation"`
	Scale     []float64     `json:"scale"`
	Fixed     bool          `json:"fixed"`
	Lit       bool          `json:"lit,omitempty"`
	Action    string        `json:"action,omitempty"`
	Pressed   float64       `json:"pressed,omitempty"`
	RestingOn []string      `json:"resting_on"`
	Parent    string        `json:"parent,omitempty"`
	Bounds    *boundsJSON   `json:"bounds,omitempty"`
	Physics   Physics       `json:"physics,omitzero"`
	Joints    []jointJSON   `json:"joints,omitempty"`
	Credit    assets.Credit `json:"credit,omitzero"`
}

// jointJSON tells of a joint of the mesh.
type jointJSON struct {
	Name string  `json:"name"`
	Type string  `json:"type"`
	Open float64 `json:"open"`
}

type boundsJSON struct {
	Min []float64 `json:"min"`
	Max []float64 `json:"max"`
}

// MarshalJSON writes o with its bounds and its joints, which are derived from the mesh.
func (o Object) MarshalJSON() ([]byte, error) {
	q := o.Rotation
	if q == (geom.Rotation{}) {
		q.W = 1
	}
	out := objectJSON{
		ID: o.ID, Object: o.Object, Name: o.Name, Asset: o.Asset, Source: o.Source,
		Position: triple(o.Position), Rotation: []float64{q.X + 0, q.Y + 0, q.Z + 0, q.W}, Scale: triple(o.Scale),
		Fixed: o.Fixed, Lit: o.Lit, Action: o.Action, Pressed: o.Pressed, RestingOn: append([]string{}, o.RestingOn...), Parent: o.Parent, Credit: o.Credit, Physics: o.Physics.rounded(),
	}
	if o.Mesh != nil {
		box := o.Bounds()
		out.Bounds = &boundsJSON{micrometres(box.Min), micrometres(box.Max)}
		for _, j := range o.Mesh.Joints() {
			out.Joints = append(out.Joints, jointJSON{j.Name, map[bool]string{false: "hinge", true: "slide"}[j.Slides], math.Round(j.Share()*1e4)/1e4 + 0})
		}
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads o, leaving it without a mesh. A rotation need not have unit length.
func (o *Object) UnmarshalJSON(data []byte) error {
	var in objectJSON
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	switch {
	case len(in.Position) != 3:
		return fmt.Errorf("object %q: position has %d numbers; give x, y and z", in.ID, len(in.Position))
	case len(in.Rotation) != 4:
		return fmt.Errorf("object %q: rotation has %d numbers; give a quaternion as x, y, z and w", in.ID, len(in.Rotation))
	case len(in.Scale) != 3 || min(in.Scale[0], in.Scale[1], in.Scale[2]) <= 0:
		return fmt.Errorf("object %q: scale is %v; give three positive numbers", in.ID, in.Scale)
	}
	q := geom.Rotation{X: in.Rotation[0], Y: in.Rotation[1], Z: in.Rotation[2], W: in.Rotation[3]}
	if math.Abs(q.X*q.X+q.Y*q.Y+q.Z*q.Z+q.W*q.W-1) > 1e-9 { // what we wrote reads back to the bit
		q = q.Normalize()
	}
	*o = Object{
		ID: in.ID, Object: in.Object, Name: in.Name, Asset: in.Asset, Source: in.Source, Credit: in.Credit,
		Instance: geom.Instance{Pose: geom.Pose{Position: vector(in.Position), Rotation: q}, Scale: vector(in.Scale)},
		Fixed:    in.Fixed, Lit: in.Lit, Action: in.Action, Pressed: in.Pressed, RestingOn: in.RestingOn, Parent: in.Parent, Physics: in.Physics,
	}
	return nil
}

// rounded keeps six digits of the mass and of the largest moment, and the centre to a micrometre.
func (p Physics) rounded() Physics {
	round := func(x, largest float64) float64 {
		places := 5 - int(math.Floor(math.Log10(max(largest, 1e-20))))
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', max(places, 0), 64), 64) // it is a number
		return rounded + 0
	}
	largest := slices.Max(p.Inertia[:])
	for i, x := range p.Inertia {
		p.Inertia[i] = round(x, largest)
	}
	p.Mass, p.CenterOfMass = round(p.Mass, p.Mass), [3]float64(micrometres(vector(p.CenterOfMass[:])))
	return p
}

// triple adds zero to each number, which turns −0 into 0.
func triple(v r3.Vector) []float64 { return []float64{v.X + 0, v.Y + 0, v.Z + 0} }

func vector(v []float64) r3.Vector { return r3.Vector{X: v[0], Y: v[1], Z: v[2]} }

func micrometres(v r3.Vector) []float64 {
	out := triple(v)
	for i, x := range out {
		out[i] = math.Round(x*1e6)/1e6 + 0
	}
	return out
}
