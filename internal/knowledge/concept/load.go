package concept

import (
	"cmp"
	"embed"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
)

//go:embed data/*.toml
var data embed.FS

type sections struct {
	Categories, Concepts map[string]*entry
	Parts                map[string]*partEntry
	Replicas             map[string]replica
	Materials            map[string]*Material
}

// An entry is a concept or a category as a file has it. What it leaves out is inherited.
type entry struct {
	Also                  []string
	Is, Like              string
	Plain, Near           bool
	Size                  []float64 // centimetres
	Spread, Mass, Density float64
	Traits                []string // each added or, after a minus sign, taken away
	At                    map[string]string
	Parts                 map[string]*partEntry

	Roles, On, Under, Over, Faces, Beside, Before, Flanks *[]string

	Base         *float64
	Solid, Opens *bool
	MadeOf       *string `toml:"made-of"`

	Height     *float64 // centimetres
	Use        *Access
	Spot, Worn *string
	HoldsWith  *string `toml:"holds-with"`
	HangsOn    *string `toml:"hangs-on"`
}

type concepts struct {
	all       []*Concept
	byName    map[string]*Concept // first names only
	byKey     map[string]*Concept
	parts     map[string]*partEntry // by each of their names
	perches   []string
	replicas  map[string]replica
	materials map[string]*Material // by each of their names
	unknown   *Concept
	clutter   Habits
	version   uint32
}

var table func() *concepts

func init() { table = knowledge.Define(data, load) }

// usualDensity, in kg/m³, is that of the box of a thing of which nothing is known: a hollow one of wood or plastic.
const usualDensity = 150

// A draft is a concept or a category while the files are read.
type draft struct {
	Concept
	isCategory bool
	layers     []layer // the entry that made it, and the user's that amend it
	state      int
}

type layer struct {
	*entry
	knowledge.Place
}

func load(files []knowledge.File[sections]) (*concepts, error) {
	const expected = 1200
	t := &concepts{
		byName: make(map[string]*Concept, expected), byKey: make(map[string]*Concept, 3*expected),
		parts: map[string]*partEntry{}, replicas: map[string]replica{}, materials: map[string]*Material{}, unknown: &Concept{Density: usualDensity},
	}
	l := loader{t, make(map[string]*draft, expected), make([]*draft, 0, expected)}
	for _, f := range files {
		t.version = crc32.Update(t.version, crc32.IEEETable, f.Text())
		if err := cmp.Or(l.gather(f, "categories", f.Data.Categories), l.gather(f, "concepts", f.Data.Concepts), t.addParts(f), t.addReplicas(f), t.addMaterials(f)); err != nil {
			return nil, err
		}
	}
	roles := map[string]bool{}
	for _, d := range l.order {
		if err := l.resolve(d); err != nil {
			return nil, err
		}
		for _, role := range d.Roles {
			roles[role] = true
		}
	}
	for _, d := range l.order {
		if err := cmp.Or(l.index(d), l.checkLinks(d, roles)); err != nil {
			return nil, err
		}
	}
	t.clutter = l.drafts["clutter"].Habits
	return t, nil
}

type loader struct {
	*concepts
	drafts map[string]*draft
	order  []*draft
}

func (l *loader) gather(f knowledge.File[sections], section string, entries map[string]*entry) error {
	for name, e := range knowledge.Sorted(entries) {
		d, place := l.drafts[name], f.At(section, name)
		switch {
		case d == nil:
			d = &draft{Concept: Concept{Name: name}, isCategory: section == "categories"}
			l.drafts[name], l.order = d, append(l.order, d)
		case !f.Own() || d.isCategory != (section == "categories"):
			return place.Errorf("it is listed twice; remove one")
		}
		d.layers = append(d.layers, layer{e, place})
	}
	return nil
}

// resolve gives a draft what it inherits, and then what its entries say.
func (l *loader) resolve(d *draft) error {
	const resolving, resolved = 1, 2
	named := d.layers[0]
	for _, layer := range d.layers {
		if layer.Is != "" {
			named = layer
		}
	}
	switch d.state {
	case resolved:
		return nil
	case resolving:
		return named.Errorf("it is a kind of itself; change `is`")
	}
	d.state, d.Spread, d.Density = resolving, 2, usualDensity
	if named.Is != "" {
		parent := l.drafts[named.Is]
		if parent == nil {
			return named.Errorf("no concept or category %q; %s", named.Is, l.remedy(named.Is))
		}
		if err := l.resolve(parent); err != nil {
			return err
		}
		d.inherit(parent)
	}
	if d.isCategory && d.category == "" {
		d.category = d.Name
	}
	for _, layer := range d.layers {
		if err := d.apply(layer); err != nil {
			return err
		}
	}
	d.state = resolved
	return nil
}

// remedy suggests the first name that was meant, which a synonym is not.
func (l *loader) remedy(name string) string {
	for _, d := range l.order {
		if slices.ContainsFunc(d.layers, func(layer layer) bool { return slices.Contains(layer.Also, name) }) {
			return "give its first name, \"" + d.Name + "\""
		}
	}
	return suggest.Remedy(name, slices.Sorted(maps.Keys(l.drafts)))
}

func (d *draft) inherit(parent *draft) {
	d.Size, d.Spread, d.Density, d.Habits = parent.Size, parent.Spread, parent.Density, parent.Habits
	d.category, d.traits, d.parts = parent.category, parent.traits, parent.parts
	d.Base, d.Solid, d.Opens, d.material = parent.Base, parent.Solid, parent.Opens, parent.material
	if !parent.isCategory {
		d.Broader = parent.Name
	}
}

func (d *draft) apply(e layer) error {
	d.Synonyms, d.Like, d.Plain = append(d.Synonyms, e.Also...), cmp.Or(e.Like, d.Like), d.Plain || e.Plain
	d.Near = d.Near || e.Near
	if e.Size != nil {
		if len(e.Size) != 3 || !(slices.Min(e.Size) > 0) {
			return e.Errorf("its size is %v; give the width, depth and height in centimetres", e.Size)
		}
		d.Size = r3.Vector{X: e.Size[0] / 100, Y: e.Size[1] / 100, Z: e.Size[2] / 100}
	}
	d.Spread, d.Density = cmp.Or(e.Spread, d.Spread), cmp.Or(e.Density, d.Density)
	switch {
	case e.Mass != 0 && d.Extent() == 0:
		return e.Errorf("it has a mass and no size; give the size of one that weighs so much")
	case e.Mass != 0:
		d.Density = e.Mass / (d.Size.X * d.Size.Y * d.Size.Z)
	}
	set(&d.Base, e.Base)
	set(&d.Solid, e.Solid)
	set(&d.Opens, e.Opens)
	set(&d.material, e.MadeOf)
	switch {
	case !(d.Base >= 0 && d.Base < 1):
		return e.Errorf("its base is %v; give the share of its mass that is in its foot, from 0 to less than 1", d.Base)
	case !(d.Spread > 1) || !(d.Density > 0):
		return e.Errorf("its spread or mass is out of range; give a spread above 1, and a mass above 0")
	case d.Plain && (d.Broader == "" || d.Extent() == 0):
		return e.Errorf("it is plain, but no kind of another concept; name that in `is`")
	case e.Use != nil && !slices.Contains([]Access{"", FromFront, FromSides, FromAny}, *e.Use):
		return e.Errorf("no use %q; give front, sides or any", *e.Use)
	}
	for _, name := range e.Traits {
		name, lacks := strings.CutPrefix(name, "-")
		t, err := traitAt(e.Place, name)
		if err != nil {
			return err
		}
		if d.traits |= t; lacks {
			d.traits &^= t
		}
	}
	if e.At != nil {
		d.places = e.At
	}
	if e.Parts != nil {
		inherited := d.parts
		d.parts = map[string]*partEntry{}
		maps.Copy(d.parts, inherited)
		for name, part := range e.Parts {
			if err := part.addTo(d.parts, name, e.Place); err != nil {
				return err
			}
		}
	}
	d.Habits.apply(e.entry)
	return nil
}

func (h *Habits) apply(e *entry) {
	set(&h.Roles, e.Roles)
	set(&h.On, e.On)
	set(&h.Under, e.Under)
	set(&h.Over, e.Over)
	set(&h.Faces, e.Faces)
	set(&h.Beside, e.Beside)
	set(&h.Before, e.Before)
	set(&h.Flanks, e.Flanks)
	set(&h.Use, e.Use)
	set(&h.Spot, e.Spot)
	set(&h.Worn, e.Worn)
	set(&h.HoldsWith, e.HoldsWith)
	set(&h.HangsOn, e.HangsOn)
	if e.Height != nil {
		h.Height = *e.Height / 100
	}
}

// set changes a field if its entry gives a value.
func set[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

func traitAt(place knowledge.Place, name string) (Trait, error) {
	if t := traitsByName[name]; t != 0 {
		return t, nil
	}
	return 0, place.Errorf("no trait %q; %s", name, suggest.Remedy(name, slices.Sorted(maps.Keys(traitsByName))))
}

// index files a concept under its names. Those that the user gives are taken from what had them.
func (l *loader) index(d *draft) error {
	if d.isCategory {
		return nil
	}
	c := &d.Concept
	l.all, l.byName[c.Name] = append(l.all, c), c
	for _, e := range d.layers {
		for i := -1; i < len(e.Also); i++ {
			name := c.Name
			if i >= 0 {
				name = e.Also[i]
			}
			switch key := Key(Words(name)); {
			case key == "":
				return e.Errorf("the name %q has no letters; give a word", name)
			case l.byKey[key] != nil && l.byKey[key] != c && !e.Own():
				return e.Errorf("%q also names %s; remove one", name, l.byKey[key].Name)
			case l.byKey[key] != nil && l.byKey[key] != c && i < 0 && e.Is == "" && e.Size == nil:
				return e.Errorf("%q is a name of %s; amend that by its first name, or give `is` or `size` to make another thing of it", name, l.byKey[key].Name)
			default:
				l.byKey[key] = c
			}
		}
	}
	return nil
}

func (l *loader) checkLinks(d *draft, roles map[string]bool) error {
	for _, e := range d.layers {
		if err := l.checkMaterial(e); err != nil {
			return err
		}
		for _, name := range slices.AppendSeq([]string{e.Like}, maps.Values(e.At)) {
			if other := l.drafts[name]; name != "" && (other == nil || other == d || other.Extent() == 0) {
				return e.Errorf("%q is not another concept with a size; %s", name, l.remedy(name))
			}
		}
		for _, list := range [...]*[]string{e.On, e.Under, e.Over, e.Faces, e.Beside, e.Before, e.Flanks} {
			for i := 0; list != nil && i < len(*list); i++ {
				if role := (*list)[i]; !roles[role] && traitsByName[role] == 0 {
					return e.Errorf("nothing has the role %q; %s", role, suggest.Remedy(role, slices.Sorted(maps.Keys(roles))))
				}
			}
		}
	}
	return nil
}
