package place

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"slices"

	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
)

//go:embed data/*.toml
var data embed.FS

// anywhere is the place that an unknown one borrows from.
const anywhere = "room"

type sections struct {
	Places map[string]*Place
	Groups map[string]*Group
	Looks  map[string]*Look
	Styles map[string]*Style

	Sites    map[string]*Site
	Features map[string]*Feature
	Spaces   map[string]*Space

	Scenery   map[string]*Scenery
	Varieties map[string]*Variety
}

type places struct {
	places, byKey map[string]*Place
	groups        map[string]*Group
	looks         map[string]*Look
	styles        map[string]*Style
	styleNames    map[string]string // by the key of any name

	sites, siteByKey       map[string]*Site
	features, featureByKey map[string]*Feature
	spaces                 map[string]*Space
	spaceNames             map[string]*string
	scenery                map[string]*Scenery
	varieties              map[string]*Variety
}

var table func() *places

func init() { table = knowledge.Define(data, load) }

// gather puts one section of every file into a map. A user's entry takes the place of ours.
func gather[E any](files []knowledge.File[sections], section string, of func(sections) map[string]*E) (map[string]*E, map[string]knowledge.Place, error) {
	all, where := map[string]*E{}, map[string]knowledge.Place{}
	for _, f := range files {
		for name, e := range knowledge.Sorted(of(f.Data)) {
			if all[name] != nil && !f.Own() {
				return nil, nil, f.At(section, name).Errorf("it is listed twice; remove one")
			}
			all[name], where[name] = e, f.At(section, name)
		}
	}
	return all, where, nil
}

func load(files []knowledge.File[sections]) (*places, error) {
	t := &places{styleNames: map[string]string{}}
	var placeAt, groupAt, lookAt, styleAt, siteAt, featureAt, spaceAt, sceneryAt, varietyAt map[string]knowledge.Place
	var errs [13]error
	t.places, placeAt, errs[0] = gather(files, "places", func(s sections) map[string]*Place { return s.Places })
	t.groups, groupAt, errs[1] = gather(files, "groups", func(s sections) map[string]*Group { return s.Groups })
	t.looks, lookAt, errs[2] = gather(files, "looks", func(s sections) map[string]*Look { return s.Looks })
	t.styles, styleAt, errs[3] = gather(files, "styles", func(s sections) map[string]*Style { return s.Styles })
	t.sites, siteAt, errs[4] = gather(files, "sites", func(s sections) map[string]*Site { return s.Sites })
	t.features, featureAt, errs[5] = gather(files, "features", func(s sections) map[string]*Feature { return s.Features })
	t.spaces, spaceAt, errs[6] = gather(files, "spaces", func(s sections) map[string]*Space { return s.Spaces })
	t.byKey, errs[7] = index(t.places, placeAt, func(name string, p *Place) (*Place, []string) { p.Name = name; return p, p.Also })
	t.siteByKey, errs[8] = index(t.sites, siteAt, func(name string, s *Site) (*Site, []string) { s.Name = name; return s, s.Also })
	t.featureByKey, errs[9] = index(t.features, featureAt, func(name string, f *Feature) (*Feature, []string) { f.Name = name; return f, f.Also })
	t.spaceNames, errs[10] = index(t.spaces, spaceAt, func(name string, s *Space) (*string, []string) { return &name, s.Also })
	t.scenery, sceneryAt, errs[11] = gather(files, "scenery", func(s sections) map[string]*Scenery { return s.Scenery })
	t.varieties, varietyAt, errs[12] = gather(files, "varieties", func(s sections) map[string]*Variety { return s.Varieties })
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	for name, s := range knowledge.Sorted(t.styles) {
		for _, word := range append([]string{name}, s.Also...) {
			t.styleNames[concept.Key(concept.Words(word))] = name
		}
	}
	return t, cmp.Or(
		each(t.looks, lookAt, func(_ string, l *Look) error { return l.check() }),
		each(t.groups, groupAt, func(name string, g *Group) error {
			return cmp.Or(g.check(), t.checkGroup(name, 0), t.checkEntries(g.Things))
		}),
		each(t.styles, styleAt, func(_ string, s *Style) error {
			return cmp.Or(s.check(), known("look", s.Looks, t.looks), t.checkEntries(slices.Concat(s.Has, s.Needs)))
		}),
		each(t.places, placeAt, func(_ string, p *Place) error { return t.checkPlace(p) }),
		each(t.spaces, spaceAt, func(_ string, s *Space) error { return s.check() }),
		each(t.scenery, sceneryAt, func(_ string, s *Scenery) error { return t.checkEntries(s.Has) }),
		each(t.varieties, varietyAt, func(_ string, v *Variety) error { return v.check() }),
		each(t.features, featureAt, func(_ string, f *Feature) error { return t.completeFeature(f, 0) }),
		each(t.sites, siteAt, func(_ string, s *Site) error { return cmp.Or(t.checkSite(s), t.inheritSite(s, 0)) }),
		each(t.places, placeAt, func(_ string, p *Place) error { return t.inherit(p, 0) }),
	)
}

// each returns the first error that a function has for an entry, with its file and line.
func each[E any](entries map[string]*E, where map[string]knowledge.Place, do func(string, *E) error) error {
	for name, e := range knowledge.Sorted(entries) {
		if err := do(name, e); err != nil {
			return where[name].Errorf("%w", err)
		}
	}
	return nil
}

// index returns what each entry stands for by the key of any of its names. A user's entry may take a name from ours.
func index[E, V any](entries map[string]*E, where map[string]knowledge.Place, of func(string, *E) (_ *V, also []string)) (map[string]*V, error) {
	byKey, holders := map[string]*V{}, map[string]string{}
	return byKey, each(entries, where, func(name string, e *E) error {
		value, also := of(name, e)
		for _, word := range append([]string{name}, also...) {
			key := concept.Key(concept.Words(word))
			if other := holders[key]; other == "" || where[name].Own() {
				byKey[key], holders[key] = value, name
			} else if other != name && !where[other].Own() {
				return fmt.Errorf("%q also names %s; remove one", word, other)
			}
		}
		return nil
	})
}

var errOwnKind = errors.New("it is a kind of itself; change `is`")

// mostDepth bounds how deep places inherit and groups nest, which only a circle reaches.
const mostDepth = 8

// inherit gives a place what its parent has. An entry of its own for the same thing or group takes the place of the parent's.
func (t *places) inherit(p *Place, depth int) error {
	parent := t.places[p.Is]
	if parent == nil || p.inherited {
		return nil
	}
	if depth > mostDepth {
		return errOwnKind
	}
	if err := t.inherit(parent, depth+1); err != nil {
		return err
	}
	p.take(parent)
	return nil
}

func (p *Place) take(parent *Place) {
	taken := slices.Clone(p.Without)
	for _, e := range p.Has {
		if e.Of == "" {
			taken = append(taken, e.Names()...)
		}
	}
	for _, e := range parent.Has {
		if !slices.ContainsFunc(e.Names(), func(name string) bool { return slices.Contains(taken, name) }) {
			p.Has = append(p.Has, e)
		}
	}
	p.Width, p.Depth, p.Height, p.inherited = or(p.Width, parent.Width), or(p.Depth, parent.Depth), or(p.Height, parent.Height), true
	p.Looks, p.Stock, p.Vehicles = orAll(p.Looks, parent.Looks), orAll(p.Stock, parent.Stock), p.Vehicles || parent.Vehicles
}

func or(own, inherited any) any {
	if own == nil {
		return inherited
	}
	return own
}

func orAll[E any](own, inherited []E) []E {
	if own == nil {
		return inherited
	}
	return own
}

// Names returns the things or the groups that the entry chooses among.
func (e Entry) Names() []string { return slices.Concat(Words(e.Name), Words(e.Group)) }

// Complete checks a place that is in no file, and gives it what its parent has.
func Complete(p *Place) error { return cmp.Or(table().checkPlace(p), table().inherit(p, 0)) }
