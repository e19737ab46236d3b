package cast

import (
	"cmp"
	"math"
	"slices"

	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

// Crowd returns g, which has been furnished, or a copy of it with the people that its place has if
// it is said to be busy. They only furnish it, so those who find no place are left out.
func Crowd(g *scenegraph.Graph) *scenegraph.Graph {
	const mostSeated = 18
	crowd := crowdOf(g)
	if crowd == nil {
		return g
	}
	s, seats := supplier{g.Clone()}, 0.0
	for _, o := range g.Objects {
		if kind := concept.For(o.Name); kind.Has(concept.Seat | concept.SatOn) {
			seats += float64(o.Copies()) * sitters(kind)
		}
	}
	deal := func(actions []string, people int, stance string) {
		counts := map[string]int{}
		for i := 0; i < people && len(actions) > 0; i++ {
			counts[actions[i%len(actions)]]++
		}
		for _, name := range actions {
			if o := (scenegraph.Object{Name: cmp.Or(crowd.Who, "person"), Count: counts[name], Action: name, Stance: stance, Optional: true}); o.Count > 0 {
				if counts[name] = 0; action.Named(name).On != "" {
					o.Stance = ""
				}
				s.add(o)
			}
		}
	}
	deal(crowd.Seated, min(mostSeated, int(math.Ceil(crowd.Share*seats))), action.Sit)
	deal(crowd.Standing, crowd.Afoot, "")
	if crowd.Staff != "" {
		s.add(scenegraph.Object{Name: crowd.Staff, Optional: true})
	}
	return s.g
}

// crowdOf returns the crowd of a graph's place, if it has been furnished and is busy or has "people" in it.
func crowdOf(g *scenegraph.Graph) *action.Crowd {
	var kind string
	var style []string
	var p *place.Place
	switch {
	case !slices.ContainsFunc(g.Objects, func(o scenegraph.Object) bool { return o.Optional }):
		return nil
	case g.Room != nil:
		kind, style = g.Room.Type, g.Room.Style
	case g.Site != nil:
		kind, style = g.Site.Type, g.Site.Style
	}
	some := slices.ContainsFunc(g.Objects, func(o scenegraph.Object) bool { return o.Some && IsPerson(o) && o.Action == "" })
	if len(style) == 0 && !some || slices.ContainsFunc(g.Objects, func(o scenegraph.Object) bool { return o.Optional && IsPerson(o) && o.Action != "" }) {
		return nil
	}
	if p, _ = place.Find(kind); g.Site != nil {
		if site, _ := place.FindSite(kind); site != nil {
			kind, p = site.Name, nil
		}
	}
	if p != nil {
		kind = p.Name
	}
	if some {
		return action.CrowdIn(kind)
	}
	return action.CrowdOf(kind, style)
}
