package layout

import (
	"math"
	"slices"

	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Trim returns the graph that a scene from [Solve] is an exact answer to, and numbers the scene's
// copies to match. It lacks the optional copies that were left out, and those relations of optional
// things that do not hold. A graph with nothing optional is returned as it is.
func Trim(g *scenegraph.Graph, s *scene.Scene) *scenegraph.Graph {
	if !slices.ContainsFunc(g.Objects, func(o scenegraph.Object) bool { return o.Optional }) {
		return g
	}
	asked := g
	g = g.Clone()
	counts, ids := map[string]int{}, map[string]string{}
	for _, o := range s.Objects {
		counts[o.Object]++
	}
	g.Remove(func(o scenegraph.Object) bool { return counts[o.ID] == 0 })
	next := map[string][]string{}
	for i := range g.Objects {
		o := &g.Objects[i]
		if o.Optional && counts[o.ID] < o.Copies() && g.Duplicate == "" {
			o.Count = counts[o.ID]
		}
		next[o.ID], ids[o.ID] = g.CopyIDs(*o), o.ID
	}
	for i := range s.Objects {
		o := &s.Objects[i]
		ids[o.ID], o.ID, next[o.Object] = next[o.Object][0], next[o.Object][0], next[o.Object][1:]
	}
	for i := 0; s.Room != nil && i < len(s.Room.Openings); i++ {
		s.Room.Openings[i].ID = ids[s.Room.Openings[i].ID]
	}
	for i := 0; s.Site != nil && i < len(s.Site.Spaces); i++ {
		for k, o := range s.Site.Spaces[i].Openings {
			s.Site.Spaces[i].Openings[k].ID = ids[o.ID]
		}
	}
	g.Relations = renamed(g.Relations, asked, g, ids)
	trimGroups(g, asked)

	unmet, report, stated := map[int]bool{}, measure.Check(g, s), len(g.Relations)
	held := map[string]bool{}
	for _, f := range report.Relations {
		held[f.Subject] = held[f.Subject] || f.Met && measure.Holding(f.Relation)
	}
	for _, f := range report.Relations {
		unmet[f.Index] = unmet[f.Index] || !f.Met && g.Object(f.Subject).Optional && (!measure.Holding(f.Relation) || held[f.Subject])
	}
	i := -1
	g.Relations = slices.DeleteFunc(g.Relations, func(scenegraph.Relation) bool { i++; return unmet[i] })
	if len(g.Relations) < stated {
		report = measure.Check(g, s)
	}
	report.Record(s)
	return g
}

// renamed returns those of some relations whose things are all left, under their new ids.
func renamed(relations []scenegraph.Relation, asked, now *scenegraph.Graph, ids map[string]string) (kept []scenegraph.Relation) {
	for _, r := range relations {
		whole := true
		for _, ref := range []*string{&r.Subject, &r.Target, &r.Second} {
			if asked.Object(*ref) != nil {
				*ref = ids[*ref]
				whole = whole && *ref != ""
			}
		}
		needsCopies := r.Subject == r.Target || r.Type == scenegraph.Between && r.Second == ""
		if whole && (!needsCopies || now.Object(r.Target) == nil || now.Object(r.Target).Copies() > 1) {
			kept = append(kept, r)
		}
	}
	return kept
}

// trimGroups takes out the groups that have lost all their members, and lowers the counts of the
// others as far as that of their first has fallen.
func trimGroups(g, asked *scenegraph.Graph) {
	left := map[string]float64{} // the share of each group's copies
	for _, o := range g.Objects {
		for group := g.Group(o.Group); group != nil && o.Group != "" && left[group.ID] == 0; group = g.Group(group.Group) {
			left[group.ID] = float64(o.Copies()) / float64(asked.Object(o.ID).Copies())
		}
	}
	g.Groups = slices.DeleteFunc(g.Groups, func(group scenegraph.Group) bool { return left[group.ID] == 0 })
	for i, group := range g.Groups {
		if share := left[group.ID]; share < 1 {
			g.Groups[i].Count = int(math.Ceil(share*float64(group.Copies()) - 1e-9))
		}
	}
}
