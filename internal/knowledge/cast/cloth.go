package cast

import (
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// IsCloth reports whether an object is a cloth that was asked for, and not as a folded or a particular one.
func IsCloth(o scenegraph.Object) bool {
	put := strings.Contains(o.Description, "folded") || strings.Contains(o.Description, "rolled")
	return concept.For(o.Name).Has(concept.Draped) && !put && !o.Optional && o.Asset == "" && o.Pose == nil && o.Arrangement == ""
}

// Cloths returns what each copy of some objects is spread over, by their ids: the furniture that it
// is on, or that the person whom it is on lies on. Nothing gets two.
func Cloths(g *scenegraph.Graph, drapes func(scenegraph.Object) bool) map[string]string {
	over := map[string]string{}
	if !slices.ContainsFunc(g.Objects, drapes) {
		return over
	}
	s, taken := read(g), map[string]bool{}
	for _, o := range g.Objects {
		for _, id := range g.CopyIDs(o) {
			host := s.support(id)
			for _, l := range s.to[id] { // someone under it
				if host == nil && l.Type == scenegraph.Under {
					host = l.Subject
				}
			}
			if host != nil && host.Has(concept.Person) {
				host = s.support(host.ID)
			}
			inside := slices.ContainsFunc(s.from[id], func(l *measure.Link) bool {
				return l.Entry.Is(relation.Riding) && (l.Type == scenegraph.In || l.Part != "")
			})
			if drapes(o) && host != nil && host.Has(concept.Berth|concept.Lounge|concept.SatAt|concept.SatRound|concept.Worktop) && !inside && !taken[host.ID] {
				over[id], taken[host.ID] = host.ID, true
			}
		}
	}
	return over
}
