package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/fault"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/brief"
	"setpiece/scene"
)

// A past is the scene that a revision starts from. A nil past has nothing in it.
type past struct {
	scene *scene.Scene
	// before maps the id that each copy has now to what it was.
	before  map[string]*former
	changes map[string]Change
}

// A former is a copy as it was.
type former struct {
	*scene.Object
	// on lists what held it up, by the ids that those have now. One that is gone has an empty id.
	on []string
	// reshaped is set when its model or size is another now.
	reshaped bool
}

func (pr *problem) recall() (*past, error) {
	for _, o := range pr.From.Objects {
		if o.Mesh == nil {
			return nil, fault.Inputf("object %q: the scene to revise has no mesh for it", o.ID)
		}
	}
	_, old, _ := measure.Load(pr.From)
	index, now := map[string]int{}, map[string]string{}
	for i, o := range pr.From.Objects {
		index[o.ID] = i
	}
	pa := &past{pr.From, map[string]*former{}, map[string]Change{}}
	known := map[string]bool{}
	for _, k := range pr.Kinds {
		for rank, id := range pr.Graph.CopyIDs(*k.Object) {
			known[id] = true
			i, ok := index[id]
			if !ok && rank == 0 { // a lone cat becomes cat#1 when it gets company, and back
				i, ok = index[k.ID]
				if !ok {
					i, ok = index[k.ID+"#1"]
				}
			}
			if ok {
				o := &pr.From.Objects[i]
				afresh := slices.Contains(pr.Changes, Change{ID: id})
				pa.before[id], now[o.ID] = &former{Object: o, reshaped: differs(k, o, afresh)}, id
			}
		}
	}
	for _, f := range pa.before {
		it := old[index[f.ID]]
		for _, below := range it.On {
			if !it.Upright() || !it.Grounded() || below.Upright() { // A tree is not borne by the bicycle that leans on it.
				f.on = append(f.on, now[below.ID])
			}
		}
	}
	for _, c := range pr.Changes {
		if !known[c.ID] {
			return nil, fault.Inputf("change: no copy %q in the graph", c.ID)
		}
		if sum := c.Move.Norm() + c.Turn; math.IsNaN(sum) || math.IsInf(sum, 0) {
			return nil, fault.Inputf("change of %q: its move or turn is not a number", c.ID)
		}
		pa.changes[c.ID] = c
	}
	return pa, nil
}

// differs reports whether a kind has another shape than an old copy of it or, if that is
// to be placed afresh, another size. A scale that was edited by hand is otherwise kept.
func differs(k *brief.Kind, o *scene.Object, afresh bool) bool {
	apart := func(a, b r3.Vector) bool { return a.Sub(b).Norm() > 1e-6*(1+a.Norm()) }
	if o.Mesh != k.Model.Mesh && (apart(o.Mesh.AsMade().Bounds().Size(), k.Native) || o.Mesh.TriangleCount() != k.Model.Mesh.TriangleCount()) {
		return true
	}
	return afresh && k.Extent+k.Width+k.Depth+k.Height > 0 && apart(o.Scale, k.Scale)
}

func (pa *past) room() *scene.Room {
	if pa == nil {
		return nil
	}
	return pa.scene.Room
}

// scaleOf returns the scale that a copy keeps, if it does.
func (pa *past) scaleOf(id string) (r3.Vector, bool) {
	if pa == nil || pa.before[id] == nil || pa.before[id].reshaped {
		return r3.Vector{}, false
	}
	return pa.before[id].Scale, true
}
