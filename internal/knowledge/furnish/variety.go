package furnish

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

// diversify parts each object of some land whose copies should differ into several, which share its group and its relations.
func (d *design) diversify() {
	g, entries, tied := d.g, map[string]*slot{}, map[string]bool{}
	for s, id := range d.written {
		entries[id] = s
	}
	for _, r := range g.Relations {
		subject, copyNumber := scenegraph.SplitCopy(r.Subject)
		tied[subject] = tied[subject] || copyNumber > 0 || g.Object(r.Target) != nil
		for _, ref := range []string{r.Target, r.Second} {
			id, _ := scenegraph.SplitCopy(ref)
			tied[id] = true
		}
	}
	for _, o := range g.Objects {
		if o.At != nil {
			tied[o.At.From], tied[o.ID] = true, tied[o.ID] || g.Object(o.At.From) != nil
		}
	}
	var objects []scenegraph.Object
	for _, o := range g.Objects {
		if tied[o.ID] || o.Pose != nil || o.Arrangement == scenegraph.Stack || o.Arrangement == scenegraph.Pile {
			objects = append(objects, o)
			continue
		}
		relations := list.Keep(g.Relations, func(r scenegraph.Relation) bool { return r.Subject == o.ID })
		for i, variant := range d.variants(o, cmp.Or(entries[o.ID], &slot{owner: &o})) {
			if i > 0 {
				variant.ID = idFor("", variant.Name, func(id string) bool { return d.taken[id] })
				d.taken[variant.ID] = true
				for _, r := range relations {
					r.Subject = variant.ID
					g.Relations = append(g.Relations, r)
				}
			}
			objects = append(objects, variant)
		}
	}
	g.Objects = objects
}

// variants deals an object's copies over the mix and the colours of its slot, and the variety of its kind. What the user said of it stays.
func (d *design) variants(o scenegraph.Object, s *slot) []scenegraph.Object {
	c := concept.For(o.Name)
	v := place.VarietyOf(c)
	mix := list.Keep(s.Mix, func(name string) bool {
		other := &slot{name: name, concept: concept.For(name)}
		ruledOut := slices.ContainsFunc(d.g.Site.Without, func(word string) bool { return other.alike(word) >= sameFamily })
		counted := slices.ContainsFunc(d.g.Objects, func(own scenegraph.Object) bool {
			return !own.Optional && other.endsIn(own.Name) && !s.endsIn(own.Name)
		})
		return s.owner == nil && !ruledOut && !counted
	})
	if s.Colors != nil {
		v.Colors = s.Colors
	}
	if o.Color+o.Material != "" || s.owner != nil && o.Description != "" && !strings.EqualFold(o.Description, o.Name) {
		v.Colors = nil
	}
	if s.owner != nil && o.Width+o.Depth+o.Height+o.Extent > 0 {
		v.Sizes = nil
	}
	if o.Asset != "" {
		v.Designs = 0
	}
	if s.owner != nil && o.Copies() == 1 {
		return []scenegraph.Object{o}
	}
	all := make([]scenegraph.Object, min(o.Copies(), max(1, len(mix), len(v.Colors), len(v.Sizes), v.Designs)))
	firstColor := d.rng.IntN(max(1, len(v.Colors)))
	for i := range all {
		own := o
		if own.Count = (o.Copies() + len(all) - 1 - i) / len(all); own.Count == 1 {
			own.Count = 0
		}
		if len(mix) > 0 {
			own.Name, own.Asset = mixed(mix[i%len(mix)], o.Name, o.Asset)
			own.Description = strings.Replace(o.Description, o.Name, own.Name, 1)
		}
		if len(v.Colors) > 0 {
			own.Color = v.Colors[(firstColor+i)%len(v.Colors)]
		}
		if len(v.Sizes) > 0 && i%len(v.Sizes) > 0 {
			factor := v.Sizes[i%len(v.Sizes)]
			if own.Width+own.Depth+own.Height == 0 {
				own.Extent = cmp.Or(own.Extent, concept.For(own.Name).Extent())
			}
			own.Width, own.Depth, own.Height, own.Extent = factor*own.Width, factor*own.Depth, factor*own.Height, factor*own.Extent
		}
		all[i] = own
	}
	return all
}
