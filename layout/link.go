package layout

import (
	"slices"

	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// A link is a relation as it bears on one thing.
type link struct {
	*measure.Link
	subject, target, second *thing
	wish                    bool
	// side is the side of the target, as an index into its Sides, that a near link tries first.
	side int
}

func (l *link) is(types ...scenegraph.RelationType) bool { return slices.Contains(types, l.Type) }

// live reports whether all that the link speaks of, other than t, has been placed.
func (l *link) live(t *thing) bool {
	there := func(other *thing) bool { return other == nil || other == t || other.Placed() }
	return there(l.subject) && there(l.target) && there(l.second)
}

// find returns the thing's first link of one of the types. What the graph says comes before wishes.
func (t *thing) find(types ...scenegraph.RelationType) *link {
	if i := slices.IndexFunc(t.links, func(l *link) bool { return l.is(types...) }); i >= 0 {
		return t.links[i]
	}
	return nil
}

// strength ranks the links that could hold a thing up. Of two things that it is on, the smaller
// is taken to be on the larger.
func (l *link) strength() float64 {
	switch {
	case l == nil || l.wish && !l.is(scenegraph.On):
		return 0
	case l.is(scenegraph.Above):
		return 3
	case measure.Holding(*l.Relation):
		return 4
	case l.is(scenegraph.On, scenegraph.In) && l.target != nil:
		return 1 + 1/(1+l.target.kind.span())
	case l.is(scenegraph.On) && l.Place == scenegraph.TargetGround:
		return 1
	}
	return 0
}

// directions lists the relations that name a side, in the order of [plan.Rect.Sides].
var directions = []scenegraph.RelationType{scenegraph.Right, scenegraph.Left, scenegraph.Front, scenegraph.Behind}

// fastenings lists the relations that fix a thing to another.
var fastenings = []scenegraph.RelationType{scenegraph.AttachedTo, scenegraph.MountedOn, scenegraph.HangingFrom}

// rides reports whether a relation puts its subject on or in its target.
func rides(r scenegraph.Relation) bool { return r.Type == scenegraph.On || r.Type == scenegraph.In }

// met reports whether a link holds, among things that have their places.
func (p *pass) met(l *link) bool {
	miss, _ := p.world.Judge(l.Link)
	return miss.Met()
}

// fromMiddle returns how many places the subject is from the middle of the copies that share its target.
func (l *link) fromMiddle() float64 { return fromMiddle(l.Rank, len(l.Peers)) }

// incidental reports whether the link only wishes a thing near another, at any side.
func (l *link) incidental() bool {
	return l.wish && l.is(scenegraph.Near) && l.Where.Sides == "" && !l.subject.Serves(l.Target)
}

// lateral lists the relations that say where a thing is in plan, beside another.
var lateral = []scenegraph.RelationType{
	scenegraph.Left, scenegraph.Right, scenegraph.Front, scenegraph.Behind, scenegraph.Near, scenegraph.Around,
	scenegraph.Against, scenegraph.Between, scenegraph.Across,
}

// concerns returns the links that can be measured once the thing has a place.
func (t *thing) concerns() []*link {
	live := func(l *link) bool { return l.live(t) }
	return append(keep(t.links, live), keep(t.backlinks, live)...)
}
