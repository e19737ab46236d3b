package layout

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/scenegraph"
)

// duplicate repeats the first half of a scene as its second, a walkway apart.
func (p *pass) duplicate() {
	if p.Graph.Duplicate == "" {
		return
	}
	box := p.bounds()
	size := box.Size()
	const walkway = 0.3 // of the arrangement's size
	gap := walkway * max(min(size.X, size.Y), size.Z/2)
	var move geom.Pose
	switch p.Graph.Duplicate {
	case scenegraph.DuplicateX:
		move.Position = r3.Vector{X: size.X + gap}
	case scenegraph.DuplicateY:
		move.Position = r3.Vector{Y: size.Y + 2*gap}
	case scenegraph.DuplicateFacing:
		move = move.Pivot(r3.Vector{X: box.Center().X, Y: box.Min.Y - gap}, geom.Yaw(math.Pi))
	}
	twins := list.Keep(p.things, func(t *thing) bool { return t.twin != nil })
	for _, t := range twins {
		t.Fixed = t.twin.Fixed
		t.Pose(t.twin.Body.Pose.Then(move))
		p.world.Add(t.Item, nil)
	}
	second := map[*thing]*thing{}
	for _, t := range twins {
		second[t.twin] = t
	}
	for _, t := range twins {
		for _, below := range t.twin.On {
			t.RestOn(second[p.of[below]].Item)
		}
	}
}
