package measure

import (
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/scenegraph"
)

// A Link is a relation as it bears on one copy of its subject.
type Link struct {
	*scenegraph.Relation
	Entry   *relation.Entry // of its type
	Index   int             // of the relation in its graph
	Subject *Item
	// Target is the copy that the subject was dealt. It is nil when the relation names a Place.
	Target *Item
	Place  string
	// Second is the other end of between, or what a wall is compared with.
	Second *Item
	// Peers are the copies of the subject that were dealt the same target, and Rank is this one's
	// position among them.
	Peers []*Item
	Rank  int
	Where concept.Part // what the relation's part says
	// Own is set when directions are the target's and not the viewer's. Flipped is set in the half
	// of a scene that was turned round to face the other.
	Own, Flipped bool
	// OneAxis is set for a center-aligned link whose subject another relation moves along one axis.
	OneAxis bool

	measure           gauge
	subjects, targets []*Item
	// sharers counts the other things that are centred on the same target, and so keep this one off its middle.
	sharers int
}

// NewLink returns a relation as it bears on one subject and one target, apart from any graph.
func NewLink(r *scenegraph.Relation, subject, target *Item) *Link {
	e := relation.Of(r.Type)
	return &Link{Relation: r, Entry: e, measure: gauges[e.Measure], Subject: subject, Target: target, Peers: []*Item{subject}}
}

// Holding reports whether a relation holds its subject in place, so that it needs no support.
func Holding(r scenegraph.Relation) bool {
	switch {
	case r.Type == scenegraph.On:
		return r.Target == scenegraph.TargetWall || r.Target == scenegraph.TargetCeiling
	case relation.Of(r.Type).Is(relation.Fastening):
		return r.Target != scenegraph.TargetGround
	}
	return r.Type == scenegraph.Above
}

// Links deals the relations of g out over the items, which are given by their ids. A copy that
// is missing gets no link.
func Links(g *scenegraph.Graph, indoors bool, items map[string]*Item) []*Link {
	halves := 1
	if g.Duplicate != "" {
		halves = 2
	}
	var links []*Link
	for half := range halves {
		copies := map[string][]*Item{}
		for _, o := range g.Objects {
			for _, id := range g.CopyIDs(o)[half*o.Copies():][:o.Copies()] {
				copies[o.ID] = append(copies[o.ID], items[id])
			}
		}
		find := func(ref string) []*Item {
			id, number := scenegraph.SplitCopy(ref)
			found := copies[id]
			if number > 0 && number <= len(found) {
				found = found[number-1 : number]
			}
			return slices.DeleteFunc(slices.Clone(found), func(it *Item) bool { return it == nil })
		}
		taken := map[string]int{} // of some seats, by those who were named earlier
		for i := range g.Relations {
			r := &g.Relations[i]
			entry := relation.Of(r.Type)
			base := Link{
				Relation: r, Entry: entry, measure: gauges[entry.Measure], Index: i, subjects: find(r.Subject), targets: find(r.Target),
				Own:     r.Frame == scenegraph.FrameObject || r.Frame == "" && indoors,
				Flipped: half == 1 && g.Duplicate == scenegraph.DuplicateFacing,
			}
			base.OneAxis = r.Type == scenegraph.CenterAligned && displaced(g, *r)
			if id, _ := scenegraph.SplitCopy(r.Target); copies[id] == nil {
				base.Place = r.Target
			} else if len(base.targets) == 0 {
				continue
			}
			// On a stack is on the top of it.
			o, atop := g.Object(r.Target), r.Type == scenegraph.On || r.Type == scenegraph.Above
			if atop && o != nil && o.Arrangement == scenegraph.Stack && r.Subject != r.Target {
				base.targets = base.targets[len(base.targets)-1:]
			}
			if r.Type == scenegraph.On && len(base.targets) > 1 && len(base.subjects) > 0 && base.subjects[0].Has(concept.Person) {
				first := taken[r.Target] % len(base.targets)
				base.targets, taken[r.Target] = slices.Concat(base.targets[first:], base.targets[:first]), first+len(base.subjects)
			}
			links = append(links, deal(base, find(r.Second), g.Object(r.Subject))...)
		}
	}
	countSharers(links)
	return links
}

func countSharers(links []*Link) {
	centred := map[*Item][]*Link{}
	for _, l := range links {
		if l.Type == scenegraph.CenterAligned && !l.OneAxis && !l.Subject.Has(concept.Covering) && !l.Subject.Has(concept.Ceiling) {
			centred[l.Target] = append(centred[l.Target], l)
		}
	}
	for _, group := range centred {
		for _, l := range group {
			l.sharers = len(group) - 1
		}
	}
}

// displaced reports whether g keeps the subject of r from the very middle of its target.
func displaced(g *scenegraph.Graph, r scenegraph.Relation) bool {
	subject, _ := scenegraph.SplitCopy(r.Subject)
	stacked := false
	for _, other := range g.Relations {
		id, _ := scenegraph.SplitCopy(other.Subject)
		switch pair := id == subject && other.Target == r.Target || other.Subject == r.Target && other.Target == r.Subject; {
		case id == subject && other.Target == scenegraph.TargetWall:
			return true
		case pair && relation.Of(other.Type).Is(relation.Apart):
			return true
		case pair && other.Type != scenegraph.CenterAligned && other.Type != scenegraph.Facing && other.Type != scenegraph.Rotation:
			stacked = true
		}
	}
	// Two things that both stand on something else can only line up.
	return !stacked && g.Object(r.Target) != nil && slices.ContainsFunc(g.Relations, func(other scenegraph.Relation) bool {
		return other.Subject == r.Subject && other.Type != scenegraph.CenterAligned && other.Type != scenegraph.Rotation
	})
}

// deal makes one link for each subject.
func deal(base Link, seconds []*Item, subjects *scenegraph.Object) []*Link {
	var links []*Link
	peers := map[*Item][]*Item{}
	n, m := len(base.subjects), len(base.targets)
	for k, subject := range base.subjects {
		l := base
		l.Subject, l.Where = subject, concept.PartOfAnything(base.Part)
		if len(seconds) > 0 {
			l.Second = seconds[k*len(seconds)/n]
		}
		switch {
		case m > 0 && base.Relation.Subject == base.Relation.Target:
			l.Target = partner(base.Entry, base.targets, k)
			if base.Distance != nil && subjects != nil && subjects.Columns > 0 && k > 0 && k%subjects.Columns == 0 && k < m { // The first of a row follows the first of the row before.
				l.Target = base.targets[k-subjects.Columns]
			}
			if l.Target == nil {
				continue
			}
		case m > 1 && base.Type == scenegraph.Between && len(seconds) == 0:
			at := k * (m - 1) / n
			l.Target, l.Second = base.targets[at], base.targets[at+1]
		case m > 0:
			l.Target = base.targets[k*m/n]
			if l.Target == subject {
				l.Target = base.targets[(k*m/n+1)%m]
			}
			if l.Target == subject {
				continue
			}
		}
		if l.Target != nil {
			l.Where = l.Target.Concept.Part(base.Part)
		}
		l.Rank = len(peers[l.Target])
		peers[l.Target] = append(peers[l.Target], subject)
		links = append(links, &l)
	}
	for _, l := range links {
		l.Peers = peers[l.Target]
	}
	return links
}

// partner returns the copy that copy k relates to when an object is related to itself: they
// face each other in pairs, and otherwise each follows the one before.
func partner(e *relation.Entry, copies []*Item, k int) *Item {
	if e.Is(relation.Paired) && k^1 < len(copies) {
		return copies[k^1]
	}
	if k == 0 {
		return nil
	}
	return copies[k-1]
}
