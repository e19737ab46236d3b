package scenegraph

import (
	"fmt"
	"slices"
	"strings"

	"setpiece/internal/knowledge/relation"
)

// An order is a set of relation types that cannot form a loop. The backward types point the
// other way: "a under b" says what "b above a" says.
type order struct {
	forward, backward []RelationType
	viewerOnly        bool // two things that face each other are each in front of the other
}

// orders returns those that the entries of the relations name.
func orders() (all []order) {
	var names []string
	named := func(name string) *order {
		if !slices.Contains(names, name) {
			names, all = append(names, name), append(all, order{viewerOnly: strings.HasPrefix(name, "viewer-")})
		}
		return &all[slices.Index(names, name)]
	}
	for _, e := range relation.All() {
		for _, name := range e.Ascends {
			o := named(name)
			o.forward = append(o.forward, RelationType(e.Name))
		}
		for _, name := range e.Descends {
			o := named(name)
			o.backward = append(o.backward, RelationType(e.Name))
		}
	}
	return all
}

func (v *validator) contradictions() {
	v.opposed()
	for _, o := range orders() {
		if len(v.problems) == 0 {
			v.loop(o)
		}
	}
}

func (v *validator) frame(r Relation) Frame {
	switch {
	case r.Frame != "":
		return r.Frame
	case v.g.Indoors():
		return FrameObject
	}
	return FrameViewer
}

func (v *validator) opposed() {
	type pair struct {
		subject, target string
		frame           Frame
	}
	made := map[pair][]int{} // the first relation of each type
	for i, r := range v.g.Relations {
		if slices.Contains(places, r.Target) {
			continue // One can be near a wall and far from another.
		}
		p, repeated := pair{v.canonical(r.Subject), v.canonical(r.Target), v.frame(r)}, false
		for _, j := range made[p] {
			other := v.g.Relations[j].Type
			if repeated = repeated || other == r.Type; relation.Contradict(other, r.Type) {
				v.add(fmt.Sprintf("relations[%d]", i),
					fmt.Sprintf("%q cannot be both %s and %s with respect to %q", r.Subject, other, r.Type, r.Target),
					fmt.Sprintf("remove this or relations[%d], or name single copies as in id#2", j))
			}
		}
		if !repeated {
			made[p] = append(made[p], i)
		}
	}
}

// A link is one step of an order. Its relation is an index, or -1 for the step from a copy to
// its object, whose relations hold for the copy too.
type link struct {
	to       string
	relation int
}

// loop reports the first cycle among the relations of o.
func (v *validator) loop(o order) {
	links := map[string][]link{}
	var starts []string
	for i, r := range v.g.Relations {
		from, to := v.canonical(r.Subject), v.canonical(r.Target)
		fromID, _ := SplitCopy(from)
		toID, _ := SplitCopy(to)
		amongCopies := fromID == toID && (from == fromID || to == toID)
		if amongCopies || o.viewerOnly && v.frame(r) != FrameViewer {
			continue
		}
		if slices.Contains(o.backward, r.Type) {
			from, to, toID = to, from, fromID
		} else if !slices.Contains(o.forward, r.Type) {
			continue
		}
		links[from] = append(links[from], link{to, i})
		if to != toID {
			links[to] = append(links[to], link{toID, -1})
		}
		starts = append(starts, from)
	}

	const done = -1
	depth := map[string]int{} // one more than the place on the path, or done
	var path []link
	var visit func(string) []link
	visit = func(node string) []link {
		if d := depth[node]; d == done {
			return nil
		} else if d > 0 {
			return path[d-1:]
		}
		depth[node] = len(path) + 1
		for _, l := range links[node] {
			path = append(path, l)
			if cycle := visit(l.to); cycle != nil {
				return cycle
			}
			path = path[:len(path)-1]
		}
		depth[node] = done
		return nil
	}
	for _, start := range starts {
		if cycle := visit(start); cycle != nil {
			v.reportLoop(o, cycle)
			return
		}
	}
}

func (v *validator) reportLoop(o order, cycle []link) {
	const shown = 12
	words, last := []string{cycle[len(cycle)-1].to}, 0
	for i, l := range cycle {
		if last = max(last, l.relation); l.relation < 0 || i > shown {
			continue
		}
		typ := v.g.Relations[l.relation].Type
		if slices.Contains(o.backward, typ) {
			typ = o.forward[len(o.forward)-1]
		}
		if i == shown {
			words = append(words, "…")
		} else {
			words = append(words, string(typ), l.to)
		}
	}
	v.add(fmt.Sprintf("relations[%d]", last), "these go round in a circle: "+strings.Join(words, " "), "remove one of them")
}
