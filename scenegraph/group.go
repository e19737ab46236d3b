package scenegraph

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"setpiece/internal/base/suggest"
)

// A Group is some objects that are laid out together in a frame of their own, and then set down
// as one, as often as Count says. The copies of its members are dealt evenly over its own.
//
// Members that relations join make one unit, whose first object says which way it faces. The units,
// and then the groups within it, stand side by side in the order in which they are listed.
type Group struct {
	ID    string `json:"id" jsonschema_description:"Unique among the groups."`
	Count int    `json:"count,omitempty" jsonschema_description:"Copies in the whole scene, 1 if absent. The copies of its members are dealt evenly over them."`
	Group string `json:"group,omitempty" jsonschema_description:"The group that this one is a member of."`

	Pattern    Pattern `json:"pattern,omitempty" jsonschema_description:"How the copies are set down. By default as suits the first object."`
	Walls      []Side  `json:"walls,omitempty" jsonschema_description:"The walls that it may stand against, the best first."`
	Zone       Zone    `json:"zone,omitempty" jsonschema_description:"The part of the floor that it keeps to."`
	Faces      Side    `json:"faces,omitempty" jsonschema_description:"The wall that the front of its first object faces, in rows. The default is front."`
	Rows       int     `json:"rows,omitempty" jsonschema_description:"Rows, one behind the other."`
	Columns    int     `json:"columns,omitempty" jsonschema_description:"Copies side by side in each row."`
	BackToBack bool    `json:"back_to_back,omitempty" jsonschema_description:"Rows stand in pairs, with their backs together."`

	Gap   *float64 `json:"gap,omitempty" jsonschema_description:"Metres between copies side by side."`
	Aisle *float64 `json:"aisle,omitempty" jsonschema_description:"Metres that stay clear before it, and between rows."`
	Loose float64  `json:"loose,omitempty" jsonschema_description:"From 0, exactly in order, to 1, as people leave things."`
}

// Copies returns Count, or one if that is zero.
func (g Group) Copies() int { return max(1, g.Count) }

// An Offset is an exact place within a group. Its axes are those of the member that it is measured
// from: −y is before that one's front, and +x is to the right of someone who stands there.
type Offset struct {
	From string     `json:"from,omitempty" jsonschema_description:"The member that x, y and turn are measured from; outdoors also a feature, or ground for the origin. Without it only z counts."`
	X    float64    `json:"x,omitempty" jsonschema_description:"Metres from middle to middle, to the right."`
	Y    float64    `json:"y,omitempty" jsonschema_description:"Metres from middle to middle, to the back. What is on a wall stays on it."`
	Z    float64    `json:"z,omitempty" jsonschema_description:"Metres from the floor to the bottom of what is on a wall."`
	Turn float64    `json:"turn,omitempty" jsonschema_description:"Degrees, anticlockwise seen from above."`
	Step [2]float64 `json:"step,omitzero" jsonschema_description:"Metres along x and y from one copy to the next. Their middle is at x and y."`
}

// OnSite reports whether an offset, which may be nil, is measured from the site or one of its features.
func (g *Graph) OnSite(at *Offset) bool {
	return at != nil && g.OnLand() && (at.From == TargetGround || g.Feature(at.From) != nil)
}

// Remove takes some objects out of the graph, and the offsets that are measured from them. Relations stay.
func (g *Graph) Remove(gone func(Object) bool) {
	g.Objects = slices.DeleteFunc(g.Objects, gone)
	for i, o := range g.Objects {
		if o.At != nil && o.At.From != "" && g.Object(o.At.From) == nil && !g.OnSite(o.At) {
			g.Objects[i].At = nil
		}
	}
}

// A Pattern is a way to set the copies of a group down.
type Pattern string

// The patterns.
const (
	AtWalls   Pattern = "wall"    // each with its back to a wall, evenly spread
	InARun    Pattern = "run"     // unit after unit along a wall, and round its corners
	InCorners Pattern = "corner"  // each in a corner
	InRows    Pattern = "rows"    // by rows and columns on the open floor; one alone is in the middle
	InARing   Pattern = "ring"    // in a circle, facing its middle
	Scatter   Pattern = "scatter" // anywhere, and turned any way
	OnCeiling Pattern = "ceiling" // evenly over the ceiling
)

// Patterns returns every pattern.
func Patterns() []Pattern {
	return []Pattern{AtWalls, InARun, InCorners, InRows, InARing, Scatter, OnCeiling}
}

// A Side is a wall of a room, as the viewer on −Y sees it.
type Side string

// Sides returns every side.
func Sides() []Side { return []Side{"back", "left", "right", "front"} }

// A Zone is a half or a quarter of the floor.
type Zone string

// Zones returns every zone.
func Zones() []Zone {
	return []Zone{"back", "left", "right", "front", "back left", "back right", "front left", "front right"}
}

// Group returns the group with an id, or nil.
func (g *Graph) Group(id string) *Group {
	if i := slices.IndexFunc(g.Groups, func(group Group) bool { return group.ID == id }); i >= 0 {
		return &g.Groups[i]
	}
	return nil
}

// maxNesting bounds how deep groups lie within groups.
const maxNesting = 8

func (v *validator) groups() {
	var ids []string
	for i, g := range v.g.Groups {
		place := fmt.Sprintf("groups[%d]", i)
		switch {
		case strings.TrimSpace(g.ID) == "" || slices.Contains(ids, g.ID):
			v.add(place+".id", fmt.Sprintf("%q is empty or used twice", g.ID), "give the group a unique id")
		case min(g.Count, g.Rows, g.Columns) < 0 || max(g.Count, g.Rows, g.Columns) > MaxObjects:
			v.add(place, "its count, rows or columns are out of range", fmt.Sprintf("give from 1 to %d", MaxObjects))
		case !(g.Loose >= 0 && g.Loose <= 1):
			v.add(place+".loose", fmt.Sprintf("%v is out of range", g.Loose), "give from 0 to 1")
		}
		ids = append(ids, g.ID)
		oneOf(v, place+".pattern", g.Pattern, Patterns())
		oneOf(v, place+".zone", g.Zone, Zones())
		oneOf(v, place+".faces", g.Faces, Sides())
		for _, side := range g.Walls {
			oneOf(v, place+".walls", side, Sides())
		}
		for field, metres := range []*float64{g.Gap, g.Aisle} {
			if metres != nil {
				v.length(place+[]string{".gap", ".aisle"}[field], *metres)
			}
		}
	}
	member := func(place, id string) {
		if id != "" && !slices.Contains(ids, id) {
			v.add(place+".group", fmt.Sprintf("no group %.80q", id), `add it to "groups", or `+suggest.Remedy(id, ids))
		}
	}
	for i, o := range v.g.Objects {
		member(fmt.Sprintf("objects[%d]", i), o.Group)
		if o.At != nil {
			v.offset(fmt.Sprintf("objects[%d].at", i), i)
		}
	}
	for i, g := range v.g.Groups {
		place, depth := fmt.Sprintf("groups[%d]", i), 0
		member(place, g.Group)
		for outer := v.g.Group(g.Group); outer != nil && g.Group != "" && depth <= maxNesting; outer = v.g.Group(outer.Group) {
			depth++
		}
		if depth > maxNesting {
			v.add(place+".group", fmt.Sprintf("it lies within itself, or more than %d deep", maxNesting), "remove one of the links")
		}
	}
	if len(ids) > 0 && v.g.Duplicate != "" {
		v.add("duplicate", "a scene with groups cannot be duplicated", "put it all in one group with a count of 2")
	}
}

func (v *validator) offset(place string, object int) {
	o, earlier := v.g.Objects[object], v.g.Objects[:object]
	switch at := o.At; {
	case o.Group == "":
		v.add(place, "the object is in no group", `give it a "group", or pin it with "pose"`)
	case at.From != "" && !v.g.OnSite(at) && !slices.ContainsFunc(earlier, func(from Object) bool { return from.ID == at.From && from.Group == o.Group }):
		v.add(place+".from", fmt.Sprintf("%.80q is no earlier member of its group", at.From), "name one that is listed before it")
	case slices.ContainsFunc([]float64{at.X, at.Y, at.Z, at.Step[0], at.Step[1]}, func(x float64) bool { return !(math.Abs(x) <= maxMetres) }):
		v.add(place, "a length is out of range", fmt.Sprintf("give metres up to %d", maxMetres))
	}
	v.angle(place+".turn", o.At.Turn)
}
