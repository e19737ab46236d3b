package supervisor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/scenegraph"
)

// An Action is a kind of correction.
type Action string

// The actions. The last three change every copy of the object.
const (
	Place      Action = "place"      // place it afresh, by the relations it has
	Settle     Action = "settle"     // let it come to rest where it is
	Move       Action = "move"       // by Offset
	Turn       Action = "turn"       // by Degrees
	Relate     Action = "relate"     // give it Relation, in place of the one that it Replaces
	Resize     Action = "resize"     // make its longest side Extent
	Reface     Action = "reface"     // its model has the wrong side as its front: turn the mesh by Degrees
	Substitute Action = "substitute" // use another model
)

// The sizes that a correction may give, in metres.
const minExtent, maxExtent = 0.005, 100

// A Correction proposes one change to one copy. Only the fields that its action names are read.
type Correction struct {
	ID       string               `json:"id"`
	Action   Action               `json:"action"`
	Offset   [3]float64           `json:"offset,omitzero"`  // metres along x, y and z
	Degrees  float64              `json:"degrees,omitzero"` // anticlockwise seen from above
	Extent   float64              `json:"extent,omitzero"`
	Relation *scenegraph.Relation `json:"relation,omitempty"` // its subject is not read
	// Replaces counts the graph's relations from one. Zero adds the relation to them.
	Replaces int `json:"replaces,omitzero"`
}

// String puts the correction in words.
func (c Correction) String() string {
	switch {
	case c.Action == Place:
		return "place " + c.ID + " afresh"
	case c.Action == Settle:
		return "let " + c.ID + " come to rest"
	case c.Action == Move:
		return fmt.Sprintf("move %s by (%.2f, %.2f, %.2f) m", c.ID, c.Offset[0], c.Offset[1], c.Offset[2])
	case c.Action == Turn:
		return fmt.Sprintf("turn %s by %.0f°", c.ID, c.Degrees)
	case c.Action == Relate && c.Relation != nil:
		text := strings.TrimSpace(fmt.Sprintf("put %s %s %s", c.ID, c.Relation.Type, c.Relation.Target))
		if c.Relation.Part != "" {
			text += " (" + c.Relation.Part + ")"
		}
		return text
	case c.Action == Resize:
		return fmt.Sprintf("make %s %.3g m long", c.ID, c.Extent)
	case c.Action == Reface:
		return fmt.Sprintf("turn the front of the model of %s by %.0f°", c.ID, c.Degrees)
	case c.Action == Substitute:
		return "use another model for " + c.ID
	}
	return string(c.Action) + " " + c.ID
}

// Check returns an error for a correction that is malformed or out of range for the brief's draft.
func (b Brief) Check(c Correction) error {
	if b.Scene.Object(c.ID) == nil || b.Graph.Object(c.ID) == nil {
		return fmt.Errorf("there is no object %q", c.ID)
	}
	switch c.Action {
	case Place, Settle, Substitute:
	case Move:
		if length := c.offset().Norm(); !(length > 0 && length <= b.MaxMove*1.001) {
			return fmt.Errorf("a move must be longer than 0 and at most %g m", b.MaxMove)
		}
	case Turn, Reface:
		if !(math.Abs(c.Degrees) >= 1 && math.Abs(c.Degrees) < 360) {
			return errors.New("a turn must be at least 1 and less than 360 degrees, either way")
		}
	case Resize:
		if !(c.Extent >= minExtent && c.Extent <= maxExtent) {
			return fmt.Errorf("the longest side must be from %v to %v m", minExtent, maxExtent)
		}
	case Relate:
		indoors := []string{scenegraph.TargetWall, scenegraph.TargetCeiling, scenegraph.TargetRoom}
		if c.Relation != nil && len(b.Scene.Rooms()) == 0 && slices.Contains(indoors, c.Relation.Target) {
			return fmt.Errorf("the scene has no %s", c.Relation.Target)
		}
		_, err := c.relate(b.Graph)
		return err
	default:
		return fmt.Errorf("there is no action %q", c.Action)
	}
	return nil
}

func (c Correction) offset() r3.Vector {
	return r3.Vector{X: c.Offset[0], Y: c.Offset[1], Z: c.Offset[2]}
}

// relate returns g with the correction's relation. One that replaces another keeps its subject.
func (c Correction) relate(g *scenegraph.Graph) (*scenegraph.Graph, error) {
	if c.Relation == nil {
		return nil, errors.New("the relation is missing")
	}
	g = g.Clone()
	relation, object := *c.Relation, g.Object(c.ID)
	relation.Subject = c.ID
	if g.Duplicate != "" {
		relation.Subject = object.ID // both arrangements stay alike
	}
	switch i := c.Replaces - 1; {
	case c.Replaces == 0:
		g.Relations = append(g.Relations, relation)
	case i < 0 || i >= len(g.Relations) || g.Relations[i].Subject != c.ID && g.Relations[i].Subject != object.ID:
		return nil, fmt.Errorf("relation %d is not one whose subject is %s", c.Replaces, c.ID)
	default:
		relation.Subject = g.Relations[i].Subject
		g.Relations[i] = relation
	}
	return g, g.Validate()
}

// revise returns d with its graph and models as a checked correction wants them, and the copies
// that must then be placed again.
func (l *loop) revise(ctx context.Context, d Draft, c Correction) (_ Draft, changes []Change, err error) {
	object := *d.Graph.Object(c.ID)
	if object.Pose != nil {
		return d, nil, errors.New("the graph pins its pose")
	}
	ids := d.Graph.CopyIDs(object)
	switch c.Action {
	case Place:
		return d, []Change{{ID: c.ID}}, nil
	case Settle:
		return d, []Change{{ID: c.ID, Move: r3.Vector{Z: -noise}}}, nil
	case Move:
		return d, []Change{{ID: c.ID, Move: c.offset()}}, nil
	case Turn:
		return d, []Change{{ID: c.ID, Turn: c.Degrees * math.Pi / 180}}, nil
	case Relate:
		if d.Graph.Duplicate == "" && (c.Replaces == 0 || d.Graph.Relations[c.Replaces-1].Subject == c.ID) {
			ids = []string{c.ID}
		}
		d.Graph, err = c.relate(d.Graph)
	case Resize:
		d.Graph = d.Graph.Clone()
		o := d.Graph.Object(c.ID)
		o.Extent, o.Width, o.Depth, o.Height = c.Extent, 0, 0, 0
	case Reface:
		model := *d.Models[object.ID]
		model.Mesh = refaced(model.Mesh, c.Degrees*math.Pi/180)
		d.Models = maps.Clone(d.Models)
		d.Models[object.ID] = &model
	case Substitute:
		if object.Asset != "" {
			return d, nil, errors.New("the graph pins its model")
		}
		avoid := append(slices.Clone(l.avoid[object.ID]), d.Models[object.ID].ID)
		d.Models = maps.Clone(d.Models)
		d.Models[object.ID], err = l.solver.Substitute(ctx, d.Graph, object.ID, avoid)
	}
	for _, id := range ids {
		changes = append(changes, Change{ID: id})
	}
	return d, changes, err
}

// refaced returns a mesh turned about Z, with its origin still at its bottom centre.
func refaced(m *geom.Mesh, angle float64) *geom.Mesh {
	same := r3.Vector{X: 1, Y: 1, Z: 1}
	m = m.Transformed(same, geom.Pose{Rotation: geom.Yaw(angle)})
	middle := m.Bounds().Center()
	return m.Transformed(same, geom.Pose{Position: r3.Vector{X: -middle.X, Y: -middle.Y}})
}
