package furnish

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// A request says how the user's own objects are tied to each other.
type request struct {
	g *scenegraph.Graph
	// tied has those whose place is said by a relation, or that others are placed beside.
	tied map[*scenegraph.Object]bool
	// placed has the first kind alone, and placing their relations.
	placed  map[*scenegraph.Object]bool
	placing map[*scenegraph.Object][]scenegraph.Relation
	// led has those that are repeated with others beside each, and lead gives those others theirs.
	led  map[*scenegraph.Object]bool
	lead map[*scenegraph.Object]*scenegraph.Object
}

// repeated is the number of copies from which things and their companions are laid out as a group.
const repeated = 3

func survey(g *scenegraph.Graph) request {
	set, placing := func() map[*scenegraph.Object]bool { return map[*scenegraph.Object]bool{} }, map[*scenegraph.Object][]scenegraph.Relation{}
	q := request{g, set(), set(), placing, set(), map[*scenegraph.Object]*scenegraph.Object{}}
	for _, r := range g.Relations {
		a, b := g.Object(r.Subject), g.Object(r.Target)
		anyWall := r.Target == scenegraph.TargetWall && r.Part == "" && (r.Type == scenegraph.Against || measure.Holding(r))
		if riding := relation.Of(r.Type).Is(relation.Riding); b == nil && g.Feature(r.Target) == nil && (anyWall || riding && r.Target != scenegraph.TargetWall) {
			q.placed[a] = q.placed[a] || r.Target == scenegraph.TargetGround && !concept.For(a.Name).Has(concept.Floor)
			continue
		} else if b != nil && (!riding || concept.For(b.Name).Has(concept.Covering)) {
			q.tied[b], q.tied[cmp.Or(g.Object(r.Second), b)] = true, true
		}
		q.placed[a], placing[a] = true, append(placing[a], r)
	}
	for i := range g.Objects {
		o := &g.Objects[i]
		q.placed[o] = q.placed[o] || o.Pose != nil || o.Group != "" || o.Arrangement == scenegraph.Stack || o.Arrangement == scenegraph.Pile
		if q.tied[o] = q.tied[o] || q.placed[o]; len(placing[o]) == 0 || o.Pose != nil || o.Group != "" {
			continue
		}
		lead := g.Object(placing[o][0].Target)
		beside := func(r scenegraph.Relation) bool {
			e := relation.Of(r.Type)
			return r.Subject == o.ID && r.Target == lead.ID && r.Second == "" && (e.Is(relation.Lateral) || e.Is(relation.Paired))
		}
		if lead != nil && lead != o && lead.Copies() >= repeated && o.Copies()%lead.Copies() == 0 && len(placing[lead]) == 0 && lead.Pose == nil && lead.Group == "" &&
			concept.For(lead.Name).Has(concept.Floor) && len(list.Keep(placing[o], beside)) == len(placing[o]) {
			q.led[lead], q.lead[o] = true, lead
		}
	}
	return q
}

// free reports whether nothing says where an object is.
func (q request) free(o *scenegraph.Object) bool { return !q.tied[o] }

// placedBy reports whether all that says where an object is are its relations to one other.
func (q request) placedBy(o, other *scenegraph.Object) bool {
	return len(q.placing[o]) > 0 && !slices.ContainsFunc(q.placing[o], func(r scenegraph.Relation) bool {
		return r.Subject != o.ID || r.Target != other.ID || r.Second != ""
	})
}

// leadsFirst returns the objects with the large before the small, and each lead before its companions.
func (q request) leadsFirst() (objects []*scenegraph.Object) {
	for i := range q.g.Objects {
		objects = append(objects, &q.g.Objects[i])
	}
	return list.SortedBy(objects, func(o *scenegraph.Object) float64 {
		if q.lead[o] != nil {
			return 1
		}
		return -concept.For(o.Name).Extent()
	})
}

// Group returns g, or a copy of it in which things that are repeated with the same companions, such
// as tables with their chairs, are groups. It adds no object.
func Group(g *scenegraph.Graph) *scenegraph.Graph {
	if len(survey(g).led) == 0 || g.Duplicate != "" {
		return g
	}
	d := &design{g: g.Clone(), rng: rand.New(rand.NewPCG(0, 0))}
	own := survey(d.g)
	for _, o := range own.leadsFirst() {
		if lead := own.lead[o]; lead != nil {
			d.slots = append(d.slots, &slot{owner: o, node: d.slotOf(lead).node})
		} else if own.led[o] {
			d.giveNode(o)
		}
	}
	return d.graph()
}
