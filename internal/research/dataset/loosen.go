package dataset

import (
	"math/rand/v2"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// loosen moves and turns the things of a small, unfurnished scene, to which every seed gives much the same tidy layout.
// A move stands only if all is as sound as before, and rests on the same things.
func loosen(g *scenegraph.Graph, s *scene.Scene, random *rand.Rand) {
	const mostObjects, tries = 30, 6
	const onGround, ofBearer = 0.4, 0.4 // the longest move along each axis: metres; a share of what it stands on
	if len(s.Objects) > mostObjects || s.Site != nil || slices.ContainsFunc(g.Objects, func(o scenegraph.Object) bool { return o.Optional }) ||
		slices.ContainsFunc(s.Objects, func(o scene.Object) bool { return o.Action != "" }) {
		return
	}
	before, either := measure.Check(g, s), Range{-1, 1}
	for i, o := range s.Objects {
		load := slices.DeleteFunc(indexes(s.Objects), func(j int) bool { return !carries(s, o.ID, &s.Objects[j]) })
		if o.Fixed || slices.ContainsFunc(load, func(j int) bool { return ordered(g.Object(s.Objects[j].ID), j == i) }) {
			continue
		}
		reach, turn := r3.Vector{X: onGround, Y: onGround}, 180*degree
		if bearer := s.Object(o.Parent); bearer != nil {
			reach = bearer.Bounds().Size().Mul(ofBearer)
		}
		if concept.For(o.Name).Has(concept.Furniture | concept.Large) {
			turn = 20 * degree
		}
		for range tries {
			moved, spin := s.Clone(), geom.Yaw(turn*either.draw(random))
			shift := r3.Vector{X: reach.X * either.draw(random), Y: reach.Y * either.draw(random)}
			for _, j := range load {
				moved.Objects[j].Pose = s.Objects[j].Pivot(o.Position, spin).Shift(shift)
			}
			if asSound(measure.Check(g, moved), before) {
				copy(s.Objects, moved.Objects)
				break
			}
		}
	}
}

func indexes[T any](list []T) (all []int) {
	for i := range list {
		all = append(all, i)
	}
	return all
}

// carries reports whether a thing is the one with an id, or moves with it.
func carries(s *scene.Scene, id string, o *scene.Object) bool {
	for o != nil && o.ID != id {
		o = s.Object(o.Parent)
	}
	return o != nil
}

// ordered reports whether a thing has a place that no relation guards. An arrangement may be carried as a whole.
func ordered(o *scenegraph.Object, alone bool) bool {
	return o == nil || o.Pose != nil || alone && (o.Arrangement != "" || o.Group != "" || o.At != nil)
}

func asSound(now, before *measure.Report) bool {
	return len(now.Faults) <= len(before.Faults) && (now.Room == nil || len(now.Room.Problems) <= len(before.Room.Problems)) &&
		slices.EqualFunc(now.Relations, before.Relations, func(a, b measure.Finding) bool { return a.Met || !b.Met }) &&
		slices.EqualFunc(now.Facts, before.Facts, func(a, b measure.Fact) bool { return slices.Equal(a.RestingOn, b.RestingOn) })
}
