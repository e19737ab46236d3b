package edit

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/furnish"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A region is a space of a floor, or a feature of the land. It can be a target, and is no copy.
type region struct {
	id, name string
	area     float64
}

func (e *Editor) regions() (all []region) {
	s := cmp.Or(e.Scene.Site, &scene.Site{})
	for _, space := range s.Spaces {
		all = append(all, region{space.ID, space.Type, space.Outline.Tidy().Area()})
	}
	for _, f := range s.Features {
		if e.Graph.Feature(f.ID) != nil { // A verge has none.
			all = append(all, region{f.ID, f.Name, f.Outline.Area()})
		}
	}
	return all
}

func (e *Editor) isRegion(id string) bool {
	return e.Graph.Space(id) != nil || e.Graph.Feature(id) != nil
}

func (e *Editor) onFloor() bool { return e.Graph.Site != nil && e.Graph.Indoors() }

// regionsNamed returns the spaces or the features that a name means: those of just that name, or else of its kind.
func (e *Editor) regionsNamed(name string) (ids []string) {
	space, before := place.FindSpace(name)
	feature, rest := place.FindFeature(name)
	last := func(rest []string) bool { return slices.Equal(rest, concept.Words(name)[:len(rest)]) }
	called := func(r region) bool {
		return key(r.name) == key(name) || strings.HasSuffix(r.name, " "+name) && name != scenegraph.TargetRoom
	}
	akin := func(r region) bool {
		if !e.onFloor() {
			own := place.FeatureOf(r.name)
			return feature != nil && last(rest) && (own.IsA(feature) && !feature.Open || feature.IsA(own) && !own.Open || own == feature) || name == string(own.Ground) && own.Ground == scenegraph.GroundWater
		}
		_, wanted := place.SpaceOf(name)
		return space != nil && last(before) && wanted != scenegraph.TargetRoom && place.Serves(r.name, name)
	}
	for _, fits := range []func(region) bool{called, akin} {
		for _, r := range list.Keep(e.regions(), fits) {
			ids = append(ids, r.id)
		}
		if ids != nil {
			break
		}
	}
	return ids
}

// namedWithin returns the copies of "the bedroom lamp", and whether the name starts with a space at all.
func (e *Editor) namedWithin(said []string) (copies []string, within bool) {
	for cut := len(said) - 1; cut > 0 && e.onFloor(); cut-- {
		if spaces := e.regionsNamed(strings.Join(said[:cut], " ")); spaces != nil {
			return only(e.named(strings.Join(said[cut:], " ")), func(id string) bool { return slices.Contains(spaces, e.spaceOf(id)) }), true
		}
	}
	return nil, false
}

// whichRegions narrows spaces or features. Of several alike, the bare name means the first.
func (e *Editor) whichRegions(ids []string, s operation.Selector) ([]string, error) {
	spared, err := e.all(s.Except)
	if err != nil {
		return nil, err
	}
	all := list.Keep(e.regions(), func(r region) bool { return slices.Contains(without(ids, spared), r.id) })
	if sign := map[operation.Extreme]float64{operation.Biggest: -1, operation.Smallest: 1}[s.Most]; sign != 0 {
		all = list.SortedBy(all, func(r region) float64 { return sign * r.area })
	} else if s.Most != "" {
		return nil, fault.Inputf("a space or a feature is not told by its side; name one of %s", strings.Join(ids, ", "))
	}
	from := max(0, s.Ordinal-1)
	if s.Ordinal < 0 {
		from = max(0, len(all)-1)
	}
	if from >= len(all) {
		return nil, fault.Inputf("nothing fits: the scene has only %s", strings.Join(ids, ", "))
	}
	if all = all[from:]; !s.All && s.Count < 2 {
		all = all[:1]
	}
	ids = nil
	for _, r := range all {
		ids = append(ids, r.id)
	}
	return ids, nil
}

// spaceOf returns the id of the space that the graph has a copy in, or "".
func (e *Editor) spaceOf(id string) string {
	if o := e.Graph.Object(id); o != nil && e.onFloor() {
		return cmp.Or(o.Space, e.Graph.Site.Spaces[0].ID)
	}
	return ""
}

// about returns the room or the space that a copy stands in. Outdoors, that has no room.
func (e *Editor) about(id string) *site.Site {
	if !e.Graph.Indoors() {
		return site.Of(nil)
	}
	return site.OfScene(e.Scene).About(id, plan.Flat(e.Scene.Object(id).Bounds().Center()))
}

// bound returns the space that a relation takes its subject to, or "".
func (e *Editor) bound(r scenegraph.Relation) string {
	if e.Graph.Space(r.Target) != nil {
		return r.Target
	}
	return e.spaceOf(r.Target)
}

// leaves reports whether a relation takes its subject to another space.
func (e *Editor) leaves(r scenegraph.Relation) bool {
	return e.bound(r) != "" && e.bound(r) != e.spaceOf(r.Subject)
}

// house gives the subjects of some relations the space of what they are placed by, and returns the relations
// as a graph has them, where a thing's own space is "room".
func (e *Editor) house(relations []scenegraph.Relation) ([]scenegraph.Relation, error) {
	if !e.onFloor() {
		return relations, nil
	}
	told := map[string]string{}
	for _, r := range relations {
		if o := e.Graph.Object(r.Subject); e.Graph.Space(r.Target) != nil {
			told[o.ID] = r.Target
		}
	}
	for range relations { // One may be placed by another that is placed later.
		for _, r := range relations {
			o, target := e.Graph.Object(r.Subject), e.Graph.Object(r.Target)
			if !e.leaves(r) && o.Space != "" || e.bound(r) == "" || target != nil && target.Space == "" && e.now[e.Graph.CopyIDs(*target)[0]] == "" {
				continue
			}
			if o.ID != r.Subject && o.Copies() > 1 && e.leaves(r) || cmp.Or(told[o.ID], e.bound(r)) != e.bound(r) {
				return nil, fault.Inputf("%s would be in two spaces; place it by a thing of one, or first move it there alone", o.ID)
			}
			e.takeTo(o.ID, e.bound(r))
		}
	}
	var kept []scenegraph.Relation
	for _, r := range relations {
		switch {
		case e.Graph.Space(r.Target) == nil:
		case r.Type == scenegraph.In || r.Type == scenegraph.On:
			continue
		case r.Type != scenegraph.Corner && r.Type != scenegraph.CenterAligned:
			return nil, fault.Inputf("a thing can be in a space, in a corner of it or in its middle; for %q, name a thing", r.Type)
		default:
			r.Target = scenegraph.TargetRoom
		}
		kept = append(kept, r)
	}
	return kept, nil
}

// takeTo gives an object another space, with all that it carries.
func (e *Editor) takeTo(object, space string) {
	copies, from := e.copiesOf([]string{object}), e.spaceOf(object)
	e.Graph.Object(object).Space = space
	var load []string
	for _, o := range e.Scene.Objects {
		if from == space || e.spaceOf(o.ID) != from || !slices.Contains(copies, e.bearer(o.ID)) {
			continue
		}
		load = append(load, o.ID)
	}
	for _, id := range e.detach(load) {
		own := e.copiesOf([]string{id})
		if len(e.holds(own)) == 0 { // It is placed afresh there, so the graph must say what it is on.
			for _, one := range own {
				e.Graph.Relations = append(e.Graph.Relations, scenegraph.Relation{Subject: one, Type: scenegraph.On, Target: e.bearer(one)})
			}
		}
		e.ungroup(id)
		e.takeTo(id, space)
	}
}

// settleIn gives each of some new objects that has no space the one where it is most at home.
func (e *Editor) settleIn(objects []string, relations []scenegraph.Relation) error {
	if !e.onFloor() || !slices.ContainsFunc(objects, func(id string) bool { return e.Graph.Object(id).Space == "" }) {
		return nil
	}
	g := *e.Graph
	g.Relations = slices.Concat(g.Relations, relations)
	housed, _, err := furnish.Site(&g, 0, nil)
	if err != nil {
		return err
	}
	for _, id := range objects {
		e.Graph.Object(id).Space = housed.Object(id).Space
	}
	return nil
}

// spaces returns the space with an id, or all if that is empty.
func (e *Editor) spaces(id string) (all []*scenegraph.Space, err error) {
	for i := 0; e.onFloor() && i < len(e.Graph.Site.Spaces); i++ {
		if space := &e.Graph.Site.Spaces[i]; id == "" || space.ID == id {
			all = append(all, space)
		}
	}
	if id != "" && all == nil {
		return nil, fault.Inputf("the scene has no space %.60q; name one of site.spaces in graph.json, or leave it out", id)
	}
	return all, nil
}

// errFixedSite is the error for a change to the plan of a site.
func errFixedSite(what string) error {
	return fault.Inputf(`%s is part of the site's plan, which an edit cannot change, as all would move; change "site" in graph.json and run setpiece make --graph with it, or describe the scene anew`, what)
}
