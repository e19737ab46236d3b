// Package relation has one entry for each relation of a scene graph, in relations.toml: its words,
// what contradicts it, its measure and its aims. The schema, the model's prompt, the grammar's
// prepositions and the table in the docs all come from these entries.
package relation

import (
	"embed"
	"slices"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
)

//go:embed relations.toml
var data embed.FS

// An Entry is one relation.
type Entry struct {
	Name string
	// Means ends the sentence "The subject is…", and Hint is what else a language model needs to know.
	Means, Hint string
	Words       Words
	Classes     []Class
	// Contradicts lists relations that cannot hold from the same subject to the same target.
	Contradicts []string
	// Ascends and Descends name orders in which the subject comes after or before its target, and
	// which can have no circle. An order whose name starts with "viewer-" binds only in the viewer's frame.
	Ascends, Descends []string

	// Measure names the function of package measure that judges it between two things, and Met says that in words.
	Measure, Met string
	// Aims names the function of package layout that proposes places for the subject, and Answers the one for
	// the target, should that come later. Solver says in words what comes of it.
	Aims, Answers, Solver string
	// Bearings, in degrees, turn aims that lie before the target to either side.
	Bearings []float64
}

// Words are the prepositions that state a relation.
type Words struct {
	Plain       []string // take an object: "beside"
	Alone       []string // may do without: "nearby"
	Bare        []string // take none: "overhead"
	Mutual      []string // have "each other" for their object: "side by side"
	Averted     []string // turn the subject away: "with its back to"
	Duplicating []string // are mutual, and may also say how a scene is repeated: "face to face"
}

// A Class is something that several relations have in common.
type Class string

// The classes.
const (
	Lateral   Class = "lateral"   // says where the subject is in plan, beside its target
	Apart     Class = "apart"     // keeps the subject off the middle of its target
	Opposite  Class = "opposite"  // leaves the width of a room or a table between the two
	Paired    Class = "paired"    // holds between copies of one object in pairs, and not in a chain
	Riding    Class = "riding"    // has the target bear the subject
	Fastening Class = "fastening" // fixes the subject to the target
)

var classes = []Class{Lateral, Apart, Opposite, Paired, Riding, Fastening}

// Is reports whether the relation is of a class.
func (e *Entry) Is(class Class) bool { return slices.Contains(e.Classes, class) }

type entries struct {
	all    []*Entry
	byName map[string]*Entry
}

var table = knowledge.Define(data, func(files []knowledge.File[struct{ Relations []*Entry }]) (t entries, _ error) {
	t.byName = map[string]*Entry{}
	for _, f := range files {
		for i, e := range f.Data.Relations {
			known, place := t.byName[e.Name], f.At("relations", i)
			switch {
			case f.Own() && known == nil:
				return t, place.Errorf("no relation %q, and a new one needs code; %s", e.Name, suggest.Remedy(e.Name, names(t.all)))
			case f.Own():
				known.Words.add(e.Words)
			case known != nil || e.Means == "" || e.Measure == "" || e.Met == "" || e.Solver == "":
				return t, place.Errorf("it is listed twice, or lacks one of means, measure, met and solver")
			case slices.ContainsFunc(e.Classes, func(c Class) bool { return !slices.Contains(classes, c) }):
				return t, place.Errorf("one of its classes is not among %v", classes)
			default:
				t.all, t.byName[e.Name] = append(t.all, e), e
			}
		}
	}
	for i, e := range t.all {
		for _, name := range e.Contradicts {
			if t.byName[name] == nil {
				return t, files[0].At("relations", i).Errorf("it contradicts %q, which is no relation", name)
			}
		}
	}
	return t, nil
})

func (w *Words) add(more Words) {
	w.Plain, w.Alone, w.Bare = append(w.Plain, more.Plain...), append(w.Alone, more.Alone...), append(w.Bare, more.Bare...)
	w.Mutual, w.Averted, w.Duplicating = append(w.Mutual, more.Mutual...), append(w.Averted, more.Averted...), append(w.Duplicating, more.Duplicating...)
}

func names(all []*Entry) (names []string) {
	for _, e := range all {
		names = append(names, e.Name)
	}
	return names
}

// All returns every relation. The result must not be changed.
func All() []*Entry { return table().all }

var none = &Entry{}

// Of returns the entry of a relation, or an empty one.
func Of[S ~string](name S) *Entry {
	if e := table().byName[string(name)]; e != nil {
		return e
	}
	return none
}

// Contradict reports whether two relations cannot both hold from one subject to one target.
func Contradict[S ~string](a, b S) bool {
	return slices.Contains(Of(a).Contradicts, string(b)) || slices.Contains(Of(b).Contradicts, string(a))
}
