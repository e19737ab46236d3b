package layout

import (
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/pattern"
	"setpiece/scenegraph"
)

// A link is a relation as it bears on one thing.
type link struct {
	*measure.Link
	subject, target, second *thing
	// implied is set for what people leave unsaid. It steers the search, but a scene that misses it has no fault.
	implied bool
	// answers is the link that this one is the reverse of, if it is.
	answers *link
	// side is the side of the target, as an index into its Sides, that a near link tries first.
	side int
}

func (l *link) String() string {
	r := *l.Relation
	if r.Subject = l.subject.ID; l.target != nil {
		r.Target = l.target.ID
	}
	return measure.Say(r)
}

func (l *link) is(types ...scenegraph.RelationType) bool { return slices.Contains(types, l.Type) }

// live reports whether all that the link speaks of, other than t, has been placed.
func (l *link) live(t *thing) bool {
	there := func(other *thing) bool { return other == nil || other == t || other.Placed() }
	return there(l.subject) && there(l.target) && there(l.second)
}

// find returns the thing's first link of one of the types. What the graph says comes before implied.
func (t *thing) find(types ...scenegraph.RelationType) *link {
	if i := slices.IndexFunc(t.links, func(l *link) bool { return l.is(types...) }); i >= 0 {
		return t.links[i]
	}
	return nil
}

// findOf is find for a class of relations.
func (t *thing) findOf(class relation.Class) *link {
	if i := slices.IndexFunc(t.links, func(l *link) bool { return l.Entry.Is(class) }); i >= 0 {
		return t.links[i]
	}
	return nil
}

// strength ranks the links that could hold a thing up: a fastening, then hovering, then resting. Of two things that it is on, the smaller
// is taken to be on the larger.
func (l *link) strength() float64 {
	switch {
	case l == nil || l.implied && !l.is(scenegraph.On):
		return 0
	case l.is(scenegraph.Above):
		return 3
	case measure.Holding(*l.Relation):
		return 4
	case l.is(scenegraph.On, scenegraph.In) && l.target != nil:
		return 1 + 1/(1+l.target.kind.Span())
	case l.is(scenegraph.On) && l.Place == scenegraph.TargetGround:
		return 1
	}
	return 0
}

// directions lists the relations that name a side, in the order of [plan.Rect.Sides].
var directions = []scenegraph.RelationType{scenegraph.Right, scenegraph.Left, scenegraph.Front, scenegraph.Behind}

// met reports whether a link holds, among things that have their places.
func (p *pass) met(l *link) bool {
	miss, _ := p.world.Judge(l.Link)
	return miss.Met()
}

// fromMiddle returns how many places the subject is from the middle of the copies that share its target.
func (l *link) fromMiddle() float64 { return pattern.FromMiddle(l.Rank, len(l.Peers)) }

// incidental reports whether the link only implied a thing near another, at any side.
func (l *link) incidental() bool {
	return l.implied && l.is(scenegraph.Near) && l.Where.Sides == "" && !l.subject.Serves(l.Target)
}

// concerns returns the links that can be measured once the thing has a place.
func (t *thing) concerns() []*link {
	live := func(l *link) bool { return l.live(t) }
	return append(list.Keep(t.links, live), list.Keep(t.backlinks, live)...)
}
