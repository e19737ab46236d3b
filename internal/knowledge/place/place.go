// Package place knows what places hold, and how it is arranged: groups of things, the rooms and sites that are
// built from them, features of the land, looks and styles. docs/places.md and docs/sites.md give the format of the data.
package place

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// A Place is a kind of room.
type Place struct {
	Name string `toml:"-"`
	Also []string
	// Is names a place whose entries follow its own, but for those in Without, and whose other fields it has unless it gives them.
	Is      string
	Without []string
	// Generic is set for a word such as "shop", which says little until another word says what it stocks.
	Generic bool
	// Inner is set for a place that only furnishes a space of a floor, or that others are built on. It is not listed.
	Inner bool
	// Vehicles is set if it holds real ones. Elsewhere a train is a toy.
	Vehicles bool

	Width, Depth, Height any // metres: a number, or the least and the most
	Looks                []string
	Stock                []string
	Has                  []Entry

	inherited bool
}

// A Group is some things that go together. If the first has a relation, they dress another thing.
type Group struct {
	About  string
	Things []Entry
	Layout
}

// An Entry is a thing or a group, as a place or a group has it. Where a field may be a list, one
// of it is chosen for the whole room.
type Entry struct {
	Name, Group any
	Pick        int // how many of the names, or of the assets of one name, to take, if not one
	// Stock is true if its names are what the place stocks, or a list that a group is to stock.
	Stock any
	// Count is a number, or the least and the most, for each copy of what it is placed by.
	Count  any
	Chance float64
	// When and Unless name styles.
	When, Unless []string
	// Plan names those of its place's plans that have it, if not all do.
	Plan any
	// Floor is the least and the most square metres of a room that has it, if not any does.
	Floor any
	// Seats is how many people each copy is for, so that a room can be furnished for a number.
	Seats int

	// Is gives its relations to Of: by default the first thing of its group.
	Is       any
	Of, Part string
	Distance *float64
	Angle    float64
	// At is x and y from Of, and Lift the height of its bottom on a wall; see [scenegraph.Offset].
	At         []float64
	Step       [2]float64
	Turn, Lift float64
	With       []string // groups that dress it

	Color, Material, Asset any
	Colors                 []string // dealt over its copies
	Mix                    []string // likewise, outdoors: names, or the ids of models
	Describe               string
	Width, Depth, Height   float64
	Extent                 float64
	// Place is the length that each of those who sit along it needs, by which it is made wider.
	Place       float64
	Arrangement scenegraph.Arrangement
	Posture     scenegraph.Posture

	Layout
}

// A Layout is how the copies of a group are set down; see [scenegraph.Group].
type Layout struct {
	Pattern       scenegraph.Pattern
	Walls         []scenegraph.Side
	Zone          scenegraph.Zone
	Faces         scenegraph.Side
	Rows, Columns int
	BackToBack    bool `toml:"back-to-back"`
	Gap, Aisle    *float64
	Loose         float64
}

// A Look is finishes and colours that belong together. One of each list is chosen for a room.
type Look struct {
	// Each of Walls is #rrggbb, a material, or both.
	Walls, Grounds, Floors []string
	// Lamps has the kind that takes the place of each kind of lamp that only furnishes.
	Lamps map[string]string
	Tone  scenegraph.Tone // of the light
	// Palettes give the colours that entries call "main", "accent" and so on, and the materials that they call "wood".
	Palettes []map[string]string
	Describe string // words that help to choose models
}

// Facing returns the colour and the material of one of a look's walls.
func Facing(walls string) (color, material string) {
	if !strings.HasPrefix(walls, "#") {
		return "", walls
	}
	color, material, _ = strings.Cut(walls, " ")
	return color, material
}

// Holds reports whether the place may have a kind of thing.
func (p *Place) Holds(kind *concept.Concept) bool {
	is := func(name string) bool { return concept.For(name).IsA(kind) }
	var has func(Entry) bool
	has = func(e Entry) bool {
		return slices.ContainsFunc(Words(e.Name), is) || slices.ContainsFunc(slices.Concat(Words(e.Group), e.With), func(name string) bool {
			return slices.ContainsFunc(table().groups[name].Things, has)
		})
	}
	return slices.ContainsFunc(p.Stock, is) || slices.ContainsFunc(p.Has, has)
}

// Words returns a field that is one word or a list of them.
func Words(field any) (words []string) {
	switch v := field.(type) {
	case string:
		return []string{v}
	case []string:
		return v
	case []any:
		for _, item := range v {
			words = append(words, Words(item)...)
		}
	}
	return words
}

// Range returns a field that is one number or the least and the most. Both are zero if it is neither.
func Range(field any) (least, most float64) {
	switch v := field.(type) {
	case int64:
		return float64(v), float64(v)
	case int:
		return float64(v), float64(v)
	case float64:
		return v, v
	case []any:
		if len(v) == 2 {
			least, _ = Range(v[0])
			most, _ = Range(v[1])
		}
	}
	return least, most
}

// Find returns the place that the words of a room's type name, and the words that are left over. The
// longest name wins, then the last, and a generic one only if there is no other. It returns nil if none is named.
func Find(roomType string) (found *Place, rest []string) {
	return find(roomType, table().byKey, func(p *Place) bool { return p.Generic })
}

func find[E any](text string, byKey map[string]*E, generic func(*E) bool) (found *E, rest []string) {
	words, best := concept.Words(text), 0
	rest = words
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			p := byKey[concept.Key(words[from:to])]
			if p == nil {
				continue
			}
			merit := to - from
			if !generic(p) {
				merit += len(words)
			}
			if merit >= best {
				found, rest, best = p, slices.Concat(words[:from], words[to:]), merit
			}
		}
	}
	return found, rest
}

// DescribedEnough is the number of things from which a description says itself what its place holds.
const DescribedEnough = 3

// Anywhere returns what any room has.
func Anywhere() *Place { return table().places[anywhere] }

// All returns every place that stands alone, by name.
func All() []*Place {
	all := slices.SortedFunc(maps.Values(table().places), func(a, b *Place) int { return cmp.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(all, func(p *Place) bool { return p.Inner })
}

// Groups returns every group by its name. The result must not be changed.
func Groups() map[string]*Group { return table().groups }

// Looks returns every look by its name. The result must not be changed.
func Looks() map[string]*Look { return table().looks }
