// Package building makes buildings to measure. Windows, doors and storeys keep their real sizes, and
// their number follows from the size of the whole. docs/buildings.md is the manual.
//
// Lengths are centimetres, as in the language of package shape, in which a building is written.
package building

import (
	"cmp"
	"embed"
	"maps"
	"regexp"
	"slices"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/pattern"
)

//go:embed buildings.toml
var data embed.FS

// A kind is what a building is for. Its key is a concept, which gives its usual width and depth.
type kind struct {
	Storeys [2]int  // the least and the most that it has unasked
	Storey  float64 // the height of one
	Styles  []string
	Roofs   []string // in the place of its style's
	Windows string   // likewise
	Door    string
	Has     []string // features that it always has
	May     []string // and those that about half have
}

// A style is what a building is made of. The variant chooses from each list of colours.
type style struct {
	Also                       []string
	Walls, Roof, Trim, Accents []string
	Cladding, Roofing          string // patterns
	Roofs                      []string
	Pitch                      float64 // degrees
	Windows                    string
	Has                        []string
}

// A wish is what a phrase of a description asks for.
type wish struct {
	Also          []string
	Roof, Feature string
}

type sections struct {
	Buildings map[string]kind
	Styles    map[string]style `toml:"building-styles"`
	Wishes    map[string]wish  `toml:"building-words"`
}

var (
	colour    = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	styleName = regexp.MustCompile(`^[a-z]+$`)
)

var table = knowledge.Define(data, func(files []knowledge.File[sections]) (*sections, error) {
	all := &sections{map[string]kind{}, map[string]style{}, map[string]wish{}}
	for _, f := range files {
		maps.Copy(all.Buildings, f.Data.Buildings)
		maps.Copy(all.Styles, f.Data.Styles)
		maps.Copy(all.Wishes, f.Data.Wishes)
	}
	for _, f := range files {
		var err error
		for name, s := range knowledge.Sorted(f.Data.Styles) {
			err = cmp.Or(err, s.check(name, f.At("building-styles", name)))
		}
		for name, k := range knowledge.Sorted(f.Data.Buildings) {
			err = cmp.Or(err, k.check(name, f.At("buildings", name), all.Styles))
		}
		for phrase, w := range knowledge.Sorted(f.Data.Wishes) {
			at := f.At("building-words", phrase)
			err = cmp.Or(err, among(at, "roof", keys(roofs), w.Roof), among(at, "feature", keys(features), w.Feature))
		}
		if err != nil {
			return nil, err
		}
	}
	return all, nil
})

// Kinds returns the names of the buildings that can be made.
func Kinds() []string { return keys(table().Buildings) }

func keys[E any](m map[string]E) []string { return slices.Sorted(maps.Keys(m)) }

// among returns an error for the first name that is neither known nor empty.
func among(at knowledge.Place, what string, known []string, names ...string) error {
	for _, name := range names {
		if name != "" && !slices.Contains(known, name) {
			return at.Errorf("no %s %q; %s", what, name, suggest.Remedy(name, known))
		}
	}
	return nil
}

func (k kind) check(name string, at knowledge.Place, styles map[string]style) error {
	switch noun := concept.Exact(name); {
	case noun == nil || !buildable(100*noun.Size.X/(1+sizeSpread)) || !buildable(100*noun.Size.Y/(1+sizeSpread)) || noun.Extent() > longest/200:
		return at.Errorf("it is no concept of a building's size; add one under [concepts]")
	case k.Storeys[0] < 1 || k.Storeys[1] < k.Storeys[0] || k.Storeys[1] > mostStoreys:
		return at.Errorf("its storeys are %v; give the least and the most, from 1 to %d", k.Storeys, mostStoreys)
	case !(k.Storey >= lowestStorey && k.Storey <= tallestStorey):
		return at.Errorf("its storey is %g high; give centimetres, from %d to %d", k.Storey, lowestStorey, tallestStorey)
	case len(k.Styles) == 0 || k.Door == "" || slices.Contains(slices.Concat(k.Styles, k.Roofs, k.Has, k.May), ""):
		return at.Errorf("something is missing; give it styles and a door, and no empty name")
	}
	return cmp.Or(among(at, "style", keys(styles), k.Styles...), among(at, "roof", keys(roofs), k.Roofs...), among(at, "windows", keys(glazings), k.Windows),
		among(at, "door", keys(doors), k.Door), among(at, "feature", keys(features), slices.Concat(k.Has, k.May)...))
}

func (s style) check(name string, at knowledge.Place) error {
	for _, colours := range [][]string{s.Walls, s.Roof, s.Trim, s.Accents} {
		if len(colours) == 0 || slices.ContainsFunc(colours, func(c string) bool { return !colour.MatchString(c) }) {
			return at.Errorf("the colours %q will not do; give walls, roof, trim and accents one or more, each as #rrggbb", colours)
		}
	}
	switch {
	case !styleName.MatchString(name):
		return at.Errorf("its name goes into ids; use one word in small letters, and put others in `also`")
	case len(s.Roofs) == 0 || s.Windows == "" || slices.Contains(slices.Concat(s.Roofs, s.Has), ""):
		return at.Errorf("something is missing; give it roofs and windows, and no empty name")
	case !(s.Pitch >= 5 && s.Pitch <= 60):
		return at.Errorf("its pitch is %g; give degrees, from 5 to 60", s.Pitch)
	}
	return cmp.Or(among(at, "pattern", pattern.Names(), s.Cladding, s.Roofing), among(at, "roof", keys(roofs), s.Roofs...),
		among(at, "windows", keys(glazings), s.Windows), among(at, "feature", keys(features), s.Has...))
}
