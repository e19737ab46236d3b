package measure

import (
	"math"
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// sizeTolerance is the share by which a size may miss the stated one unnoticed.
const sizeTolerance = 0.03

// Diagnostics returns those of the scene that was measured, with the shortfalls that geometry
// decides as they now stand: doors that cannot be used, things that do not open, and stated sizes that are not kept.
func (r *Report) Diagnostics(g *scenegraph.Graph, s *scene.Scene) diagnostic.List {
	told := slices.DeleteFunc(slices.Clone(s.Warnings), func(d diagnostic.Diagnostic) bool {
		return d.Code == diagnostic.BlockedOpening || d.Code == diagnostic.NotOpened && d.Object != "" || d.Code == diagnostic.SizeNotKept && d.Words == ""
	})
	return slices.Concat(told, changedSizes(g, s), changedRoom(g.Room, s.Room), r.blockedDoors(s), unopened(g, s))
}

// blockedDoors tells of each door once.
func (r *Report) blockedDoors(s *scene.Scene) (l diagnostic.List) {
	if r.Room == nil {
		return nil
	}
	for _, id := range r.Room.Unreached {
		l = append(l, diagnostic.New(diagnostic.BlockedOpening, "one cannot walk to %s from the entrance", id).Try("give it a door, or move what is in the way with `setpiece edit`"))
	}
	told := map[string]bool{}
	for _, p := range r.Room.Problems {
		if door := s.Object(p.Other); door != nil && !told[door.ID] && concept.For(door.Name).Has(concept.Passage) {
			told[door.ID] = true
			l = append(l, diagnostic.New(diagnostic.BlockedOpening, "%s", p.Words).About(door.Object).
				Try("make the room larger, or move or remove what is in the way with `setpiece edit`"))
		}
	}
	return l
}

// A stated is a length that was asked for, or zero, beside the one that was made.
type stated struct {
	what       string
	want, have float64
}

func (s stated) missed() bool {
	return s.want > 0 && math.Abs(s.have-s.want) > max(sizeTolerance*s.want, physics.Slop)
}

// changedSizes tells of each object once, by its first copy that has another size than was stated.
func changedSizes(g *scenegraph.Graph, s *scene.Scene) (l diagnostic.List) {
	sized := map[string]scenegraph.Object{}
	for _, o := range g.Objects {
		if max(o.Extent, o.Width, o.Depth, o.Height) > 0 && (!o.Optional || !g.OnLand()) {
			sized[o.ID] = o
		}
	}
	for _, placed := range s.Objects {
		o, ok := sized[placed.Object]
		if !ok || placed.Action != "" || concept.For(o.Name).Has(concept.Draped) { // The size of what bends is that of its model.
			continue
		}
		size := placed.Mesh.AsMade().Bounds().Size()
		x, y, z := size.X*placed.Scale.X, size.Y*placed.Scale.Y, size.Z*placed.Scale.Z
		lengths := []stated{{"wide", o.Width, x}, {"deep", o.Depth, y}, {"high", o.Height, z}}
		if max(o.Width, o.Depth, o.Height) == 0 {
			lengths = []stated{{"long", o.Extent, max(x, y, z)}}
		}
		if i := slices.IndexFunc(lengths, stated.missed); i >= 0 {
			delete(sized, o.ID)
			l = append(l, diagnostic.New(diagnostic.SizeNotKept, "%s is %s %s, and not %s as stated", placed.ID, metres(lengths[i].have), lengths[i].what, metres(lengths[i].want)).
				About(o.ID).Try("state a size that it can have there, or none"))
		}
	}
	return l
}

func changedRoom(want *scenegraph.Room, have *scene.Room) diagnostic.List {
	const remedy = "state a larger room, or fewer or smaller things"
	if want == nil || have == nil {
		return nil
	}
	lengths := []stated{{"wide", want.Width, have.Width}, {"deep", want.Depth, have.Depth}, {"high", want.Height, have.Height}}
	if i := slices.IndexFunc(lengths, stated.missed); i >= 0 {
		return diagnostic.List{diagnostic.New(diagnostic.SizeNotKept, "the room is %s %s, and not %s as stated", metres(lengths[i].have), lengths[i].what, metres(lengths[i].want)).Try(remedy)}
	}
	if area := (stated{want: want.Area, have: have.Width * have.Depth}); area.missed() && min(want.Width, want.Depth) == 0 {
		return diagnostic.List{diagnostic.New(diagnostic.SizeNotKept, "the room has %.1f m² of floor, and not %.1f m² as stated", area.have, area.want).Try(remedy)}
	}
	return nil
}
