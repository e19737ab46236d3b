package place

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// A Site is a kind of floor with several spaces, or a place outdoors.
type Site struct {
	Place

	// Spaces lists the types of a floor's spaces.
	Spaces []string

	Ground, Color any // one of a list is chosen
	Relief        any // metres
	Features      []FeatureEntry
	View          *scenegraph.View
	// Scenery names what grows on it and stands round it, unless it is said to be in another site.
	Scenery []string
}

// A FeatureEntry is a feature as a site has it; see [scenegraph.Feature].
type FeatureEntry struct {
	// ID is what entries know it by, if that is not its name.
	ID, Name      string
	At            *[2]float64
	Turn          float64
	Length, Width any
	Bend          *float64
	Ground        scenegraph.Ground
	Color         any
	Chance        float64
}

// A Feature is a kind of area or line of the land.
type Feature struct {
	Name string `toml:"-"`
	Also []string
	// Is names a feature whose fields it has unless it gives them.
	Is            string
	Form          Form
	Length, Width any // metres; a line without a length runs on to the horizon
	Bend          float64
	Ground        scenegraph.Ground
	Color         string
	Sunk          float64
	// Open is set if anything may stand on it, Draped if it follows the terrain, and Rows if what is in it stands in rows.
	Open, Draped, Rows bool
	// Verge names the feature that runs along both its sides, as wide as that is.
	Verge string
	// Bays is the width and the depth of each of the marked places that it is parted into.
	Bays  *[2]float64
	Marks []Mark
	// Holds names the things that belong on it, and Lines those that belong along it.
	Holds, Lines []string
	// Inner names the features that lie in its middle, if the site has both.
	Inner []string
	// Has is what comes with it. An entry's relation is to the feature unless it says.
	Has []Entry

	inherited bool
}

// A Form is how the outline of a feature is made.
type Form string

// The forms.
const (
	Line  Form = "line"  // a band along a line that may wind
	Shore Form = "shore" // all that is behind such a line
	Box   Form = "box"
	Blob  Form = "blob" // an uneven oval
	Round Form = "round"
)

// A Mark is paint on a feature. Its points are shares of half the feature's length and width, from its middle.
type Mark struct {
	Color string
	Width float64 // metres
	// Along gives a stripe for each share across a line, in dashes if Dash has their length and the gap between them.
	Along []float64
	Dash  *[2]float64
	// Across is a number of stripes over an area, evenly spread from end to end.
	Across int
	// Path is a line through some points of an area, and Ring a circle: its middle, and its radius in metres.
	Path [][2]float64
	Ring *[3]float64
}

// A Space is what a kind of room needs of a floor plan.
type Space struct {
	Also []string
	// Area is the least and the usual square metres, and Side the least metres across.
	Area [2]float64
	Side float64
	// Window is the width, height and sill of its windows, and Dark is set if it can do without any.
	Window *[3]float64
	Dark   bool
	// Through is what it costs to have to walk through it. One never does where that is zero.
	Through float64
	// Hall is set for the space that only leads to others.
	Hall bool
	// Beside names the spaces that it likes to adjoin, and Off those that it is entered from if there is one.
	Beside, Off []string
	// Opens names those that no wall parts it from in an open plan, or always if Open is set.
	Opens []string
	Open  bool
	// Serves names the spaces that it does for, and OneFor says for how many of another a floor has one.
	Serves []string
	OneFor map[string]float64 `toml:"one-for"`
	// Doubles gives, for a space that the floor may lack, the place that furnishes a corner of this one in its stead.
	Doubles map[string]string
	// Place names what furnishes it, if that is not its type, and Needs the things that come before all others.
	Place string
	Needs []string
}

// Hall is the type of a space that a plan adds to lead to the others.
const Hall = "hall"

// FindSite returns the site that the words of a type name, and the words that are left over, as [Find] does.
func FindSite(siteType string) (*Site, []string) {
	return find(siteType, table().siteByKey, func(s *Site) bool { return s.Generic })
}

// Sites returns every site that stands alone, by name.
func Sites() []*Site {
	all := slices.SortedFunc(maps.Values(table().sites), func(a, b *Site) int { return cmp.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(all, func(s *Site) bool { return s.Inner })
}

// FindFeature returns the kind of feature that some words name, or nil, and the words that are left over.
func FindFeature(name string) (*Feature, []string) {
	return find(name, table().featureByKey, func(*Feature) bool { return false })
}

// anyFeature is the kind that an unknown one is taken for.
const anyFeature = "plot"

// FeatureOf returns the kind of feature that a name means, or that of any plot of land.
func FeatureOf(name string) *Feature {
	f, _ := FindFeature(name)
	return cmp.Or(f, table().features[anyFeature])
}

// Features returns every kind of feature, by name.
func Features() []*Feature {
	return slices.SortedFunc(maps.Values(table().features), func(a, b *Feature) int { return cmp.Compare(a.Name, b.Name) })
}

// IsA reports whether the feature is another, or a kind of it.
func (f *Feature) IsA(other *Feature) bool {
	for f != nil && f != other {
		f = table().features[f.Is]
	}
	return f != nil
}

// Linear reports whether the feature follows a line.
func (f *Feature) Linear() bool { return f.Form == Line || f.Form == Shore }

// Among reports whether a thing is one of some concepts, roles or traits.
func Among(c *concept.Concept, names []string) bool {
	return c.Serves(names...) || slices.ContainsFunc(names, func(name string) bool { kind := concept.Exact(name); return kind != nil && c.IsA(kind) })
}

// FindSpace returns the kind of space that some words name, or nil, and the words that are left over.
func FindSpace(roomType string) (*Space, []string) {
	name, rest := find(roomType, table().spaceNames, func(*string) bool { return false })
	if name == nil {
		return nil, rest
	}
	return table().spaces[*name], rest
}

// SpaceOf returns what a type of room needs, and the name that it is known by. One with no entry has that of its kind, or a part of its own usual floor.
func SpaceOf(roomType string) (*Space, string) {
	const least, usual, anyArea = 0.45, 0.8, 18 // shares of the floor that the place has when it stands alone; and square metres
	if name, _ := find(roomType, table().spaceNames, func(*string) bool { return false }); name != nil {
		return table().spaces[*name], *name
	}
	p, _ := Find(roomType)
	for kind := p; kind != nil; kind = table().places[kind.Is] {
		if s := table().spaces[kind.Name]; s != nil && kind.Name != anywhere {
			return s, kind.Name
		}
	}
	s, area := *table().spaces[anywhere], float64(anyArea)
	if p != nil {
		width, _ := Range(p.Width)
		depth, _ := Range(p.Depth)
		area, s.Side = cmp.Or(width*depth, area), max(s.Side, math.Sqrt(least)*min(width, depth))
	}
	s.Area = [2]float64{max(s.Area[0], least*area), max(s.Area[1], usual*area)}
	return &s, roomType
}

// Serves reports whether a type of room is another, or does for it.
func Serves(roomType, other string) bool {
	kind, name := SpaceOf(roomType)
	_, wanted := SpaceOf(other)
	return name == wanted || slices.Contains(kind.Serves, wanted)
}

func (t *places) checkSite(s *Site) error {
	const widest, highest = 1000, 50 // metres
	err := cmp.Or(inRange("width", s.Width, widest), inRange("depth", s.Depth, widest), inRange("relief", s.Relief, highest), known("look", s.Looks, t.looks), t.checkEntries(s.Has))
	if !s.View.Valid() {
		return errors.New("its view is out of range; give back and eye in metres, and sky from 0 to 1")
	}
	if err = cmp.Or(err, known("scenery", s.Scenery, t.scenery)); s.Is != "" {
		err = cmp.Or(err, known("site", []string{s.Is}, t.sites))
	}
	for _, ground := range Words(s.Ground) {
		err = cmp.Or(err, oneOf("ground", scenegraph.Grounds(), scenegraph.Ground(ground)))
	}
	for _, f := range s.Features {
		if kind, _ := find(f.Name, t.featureByKey, func(*Feature) bool { return false }); kind == nil {
			err = cmp.Or(err, known("feature", []string{f.Name}, t.features))
		}
		err = cmp.Or(err, inRange("length", f.Length, widest), inRange("width", f.Width, widest), oneOf("ground", scenegraph.Grounds(), f.Ground))
	}
	return err
}

// inheritSite gives a site what its parent has. Features of its own take the place of all the parent's.
func (t *places) inheritSite(s *Site, depth int) error {
	parent := t.sites[s.Is]
	if parent == nil || s.inherited {
		return nil
	}
	if depth > mostDepth {
		return errOwnKind
	}
	if err := t.inheritSite(parent, depth+1); err != nil {
		return err
	}
	s.take(&parent.Place)
	s.Ground, s.Color, s.Relief = or(s.Ground, parent.Ground), or(s.Color, parent.Color), or(s.Relief, parent.Relief)
	s.View, s.Scenery = cmp.Or(s.View, parent.View), orAll(s.Scenery, parent.Scenery)
	s.Features, s.Spaces = orAll(s.Features, parent.Features), orAll(s.Spaces, parent.Spaces)
	return nil
}

// completeFeature gives a feature what its parent has, and checks it.
func (t *places) completeFeature(f *Feature, depth int) error {
	const widest = 1000 // metres
	if f.Is != "" && !f.inherited {
		if depth > mostDepth {
			return errOwnKind
		}
		if err := known("feature", []string{f.Is}, t.features); err != nil {
			return err
		}
		p := t.features[f.Is]
		if err := t.completeFeature(p, depth+1); err != nil {
			return err
		}
		f.Form, f.Bend, f.Ground, f.Color, f.Sunk = cmp.Or(f.Form, p.Form), cmp.Or(f.Bend, p.Bend), cmp.Or(f.Ground, p.Ground), cmp.Or(f.Color, p.Color), cmp.Or(f.Sunk, p.Sunk)
		f.Open, f.Draped, f.Rows, f.Verge, f.Bays = f.Open || p.Open, f.Draped || p.Draped, f.Rows || p.Rows, cmp.Or(f.Verge, p.Verge), cmp.Or(f.Bays, p.Bays)
		f.Length, f.Width, f.inherited = or(f.Length, p.Length), or(f.Width, p.Width), true
		f.Inner = orAll(f.Inner, p.Inner)
		f.Marks, f.Holds, f.Lines, f.Has = orAll(f.Marks, p.Marks), orAll(f.Holds, p.Holds), orAll(f.Lines, p.Lines), orAll(f.Has, p.Has)
	}
	switch {
	case f.Form == "" || f.Ground == "" || f.Form != Shore && f.Width == nil || !f.Linear() && f.Length == nil:
		return errors.New("it lacks a form, a ground or a size; give them, or the feature that it `is`")
	case f.Verge != "" && t.features[f.Verge] == nil:
		return known("feature", []string{f.Verge}, t.features)
	case f.Bays != nil && min(f.Bays[0], f.Bays[1]) < 1, slices.ContainsFunc(f.Marks, func(m Mark) bool {
		return m.Width <= 0 || m.Across > widest || m.Dash != nil && min(m.Dash[0], m.Dash[1]) < 0.1
	}):
		return errors.New("a bay is under 1 m, a mark has no width, or a dash is under 0.1 m; give metres")
	}
	return cmp.Or(oneOf("form", []Form{Line, Shore, Box, Blob, Round}, f.Form), oneOf("ground", scenegraph.Grounds(), f.Ground),
		inRange("length", f.Length, widest), inRange("width", f.Width, widest), t.checkEntries(f.Has))
}

func (s *Space) check() error {
	if !(0 < s.Area[0] && s.Area[0] <= s.Area[1] && s.Side > 0) {
		return fmt.Errorf("its area is %v and its side %v; give the least and the usual square metres, and the least metres across", s.Area, s.Side)
	}
	return nil
}
