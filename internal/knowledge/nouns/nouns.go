// Package nouns knows everyday things: what they are called, how large they are, and what
// they are a kind of or look like.
package nouns

import (
	"embed"
	"hash/crc32"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/golang/geo/r3"
)

//go:embed data/*.txt
var data embed.FS

// A Noun is one kind of thing.
type Noun struct {
	Name     string
	Synonyms []string
	Size     r3.Vector // typical width, depth and height, in metres
	Group    string    // such as "seating" or "floor covering"
	// Spread is the factor by which real ones are commonly larger or smaller than Size.
	Spread float64
	// Broader is what it is a kind of, and Like what it only resembles. Either may be empty.
	Broader, Like string
	// Plain is set when a model of Broader passes for it, at the right size.
	Plain bool
	// Replica is set for a small copy of Broader, which is no kind of it: a toy car is not a car.
	Replica bool

	places map[string]string
}

// At returns the kind of n that a bare n means in a place such as "floor" or "ceiling": n itself
// for most nouns.
func (n *Noun) At(place string) *Noun {
	if name, ok := n.places[place]; ok {
		return table().byName[name]
	}
	return n
}

// Misplaced reports whether kind is what n means in some other place, and not in this one: a
// chandelier is no lamp for a desk.
func (n *Noun) Misplaced(kind *Noun, place string) bool {
	if n.At(place) == n || kind.IsA(n.At(place)) {
		return false
	}
	for other := range n.places {
		if kind.IsA(n.At(other)) && !n.At(place).IsA(kind) {
			return true
		}
	}
	return false
}

// Parent returns the noun that n is a kind of, or nil.
func (n *Noun) Parent() *Noun { return table().byName[n.Broader] }

// Extent returns the typical longest side, in metres.
func (n *Noun) Extent() float64 { return max(n.Size.X, n.Size.Y, n.Size.Z) }

// IsA reports whether n is other, or a kind of it.
func (n *Noun) IsA(other *Noun) bool {
	for ; n != nil; n = n.Parent() {
		if n == other {
			return true
		}
	}
	return false
}

// Exact returns the noun that phrase is a name of, in the singular or the plural, or nil.
func Exact(phrase string) *Noun { return table().byKey[Key(Words(phrase))] }

// Of returns the noun that a phrase is about, or nil: "old floor lamps" is about floor lamps,
// and "bowl of apples" about a bowl.
func Of(phrase string) *Noun {
	for _, words := range Readings(phrase) {
		if n := Named(words); n != nil {
			return n
		}
	}
	return nil
}

// Named returns the noun that all of words together name, or nil. Beyond the listed nouns, it knows
// their toys and figurines.
func Named(words []string) *Noun {
	if n := ByKey(Key(words)); n != nil {
		return n
	}
	return miniature(words)
}

// ByKey returns the noun that has a name with the given [Key], or nil.
func ByKey(key string) *Noun { return table().byKey[key] }

// Version changes whenever the data does, for the keys of caches.
func Version() uint32 { return table().version }

// All returns every noun, in the order of the data files.
func All() []*Noun { return slices.Clone(table().all) }

type nounTable struct {
	all     []*Noun
	byKey   map[string]*Noun
	byName  map[string]*Noun // first names only
	version uint32
}

// table parses the data files, whose format data/README.md gives. A test checks every line.
var table = sync.OnceValue(func() nounTable {
	t := nounTable{byKey: make(map[string]*Noun, 4096), byName: make(map[string]*Noun, 1024)}
	files, _ := fs.Glob(data, "data/*.txt") // the pattern is sound
	for _, file := range files {
		text, _ := data.ReadFile(file) // it is embedded
		t.version = crc32.Update(t.version, crc32.IEEETable, text)
		var group Noun
		for line := range strings.Lines(string(text)) {
			line = strings.TrimSpace(line)
			if heading, ok := strings.CutPrefix(line, "# "); ok {
				name, spread, _ := strings.Cut(heading, " ×")
				group = Noun{Group: name, Spread: number(spread)}
			} else if line != "" {
				n := parse(line, group)
				t.all, t.byName[n.Name] = append(t.all, n), n
				t.byKey[Key(Words(n.Name))] = n
				for _, name := range n.Synonyms {
					t.byKey[Key(Words(name))] = n
				}
			}
		}
	}
	return t
})

func parse(line string, n Noun) *Noun {
	fields := strings.Split(line, " @")
	if line = fields[0]; len(fields) > 1 {
		n.places = map[string]string{}
	}
	for _, field := range fields[1:] {
		place, name, _ := strings.Cut(field, " ")
		n.places[place] = name
	}
	line, n.Like, _ = strings.Cut(line, " ~")
	line, n.Broader, _ = strings.Cut(line, " >")
	if rest, broader, ok := strings.Cut(line, " ="); ok {
		line, n.Broader, n.Plain = rest, broader, true
	}
	names, size, _ := strings.Cut(line, ": ")
	list := strings.Split(names, ", ")
	n.Name, n.Synonyms = list[0], list[1:]
	if cm := strings.Fields(size); len(cm) == 3 {
		n.Size = r3.Vector{X: number(cm[0]) / 100, Y: number(cm[1]) / 100, Z: number(cm[2]) / 100}
	}
	return &n
}

// number gives zero for a bad number, which the test of the data refuses.
func number(text string) float64 {
	v, _ := strconv.ParseFloat(text, 64)
	return v
}
