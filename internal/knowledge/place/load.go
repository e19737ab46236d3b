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
}

type places struct {
	places, byKey map[string]*Place
	groups        map[string]*Group
	looks         map[string]*Look
	styles        map[string]*Style
	styleNames    map[string]string // by the key of any name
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
	t := &places{byKey: map[string]*Place{}, styleNames: map[string]string{}}
	var placeAt, groupAt, lookAt, styleAt map[string]knowledge.Place
	var errs [4]error
	t.places, placeAt, errs[0] = gather(files, "places", func(s sections) map[string]*Place { return s.Places })
	t.groups, groupAt, errs[1] = gather(files, "groups", func(s sections) map[string]*Group { return s.Groups })
	t.looks, lookAt, errs[2] = gather(files, "looks", func(s sections) map[string]*Look { return s.Looks })
	t.styles, styleAt, errs[3] = gather(files, "styles", func(s sections) map[string]*Style { return s.Styles })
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
			return cmp.Or(g.Layout.check(), t.checkGroup(name, 0), t.checkEntries(g.Things))
		}),
		each(t.styles, styleAt, func(_ string, s *Style) error {
			return cmp.Or(known("look", s.Looks, t.looks), t.checkEntries(slices.Concat(s.Has, s.Needs)))
		}),
		each(t.places, placeAt, func(name string, p *Place) error {
			return cmp.Or(t.checkPlace(p), t.index(name, p, placeAt[name].Own()))
		}),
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

func (t *places) index(name string, p *Place, own bool) error {
	p.Name = name
	for _, name := range append([]string{name}, p.Also...) {
		key := concept.Key(concept.Words(name))
		if other := t.byKey[key]; other == nil || own {
			t.byKey[key], p.own = p, own
		} else if other != p && !other.own {
			return fmt.Errorf("%q also names %s; remove one", name, other.Name)
		}
	}
	return nil
}

// mostDepth bounds how deep places inherit and groups nest, which only a circle reaches.
const mostDepth = 8

// inherit gives a place what its parent has. An entry of its own for the same thing or group takes the place of the parent's.
func (t *places) inherit(p *Place, depth int) error {
	parent := t.places[p.Is]
	if parent == nil || p.inherited {
		return nil
	}
	if depth > mostDepth {
		return errors.New("it is a kind of itself; change `is`")
	}
	if err := t.inherit(parent, depth+1); err != nil {
		return err
	}
	taken := slices.Clone(p.Without)
	for _, e := range p.Has {
		if e.Of == "" {
			taken = append(taken, e.names()...)
		}
	}
	for _, e := range parent.Has {
		if !slices.ContainsFunc(e.names(), func(name string) bool { return slices.Contains(taken, name) }) {
			p.Has = append(p.Has, e)
		}
	}
	or := func(own, inherited any) any {
		if own == nil {
			return inherited
		}
		return own
	}
	p.Width, p.Depth, p.Height, p.inherited = or(p.Width, parent.Width), or(p.Depth, parent.Depth), or(p.Height, parent.Height), true
	p.Vehicles = p.Vehicles || parent.Vehicles
	if p.Looks == nil {
		p.Looks = parent.Looks
	}
	if p.Stock == nil {
		p.Stock = parent.Stock
	}
	return nil
}

func (e Entry) names() []string { return slices.Concat(Words(e.Name), Words(e.Group)) }

// Complete checks a place that is in no file, and gives it what its parent has.
func Complete(p *Place) error { return cmp.Or(table().checkPlace(p), table().inherit(p, 0)) }
