package sceneeval

import (
	"embed"
	"maps"
	"slices"
	"strings"

	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/research/eval/exhibit"
)

//go:embed words.toml
var data embed.FS

type words struct {
	Between  map[string][]string
	WithRoom map[string][]string `toml:"with-room"`
}

var meanings = knowledge.Define(data, func(files []knowledge.File[words]) (words, error) {
	all := words{map[string][]string{}, map[string][]string{}}
	for _, f := range files {
		for name, list := range f.Data.Between {
			all.Between[name] = append(all.Between[name], list...)
		}
		for name, list := range f.Data.WithRoom {
			all.WithRoom[name] = append(all.WithRoom[name], list...)
		}
	}
	return all, nil
})

// measureOf returns the measure of a label's relation, such as in_front_of: that of the whole, or of its last known word.
func measureOf(relation string, among map[string][]string) string {
	parts := strings.Split(relation, "_")
	slices.Reverse(parts)
	if len(parts) > 1 && parts[0] == "side" { // left_side
		parts = parts[1:]
	}
	for _, word := range append([]string{relation}, parts...) {
		for _, name := range slices.Sorted(maps.Keys(among)) {
			if slices.Contains(among[name], word) {
				return name
			}
		}
	}
	return ""
}

// satisfied is the score above which a relation holds.
const satisfied = 0.5

// A Tally is how many of some labels or things pass.
type Tally struct{ Passed, Of int }

func (t *Tally) add(passed bool) {
	if t.Of++; passed {
		t.Passed++
	}
}

// Fidelity returns how many of a description's labels a scene meets: SceneEval's CNT, OOR and OAR.
// As there, a relation that stands for no measure is met if its things are there.
func Fidelity(e *exhibit.Exhibit, labels Labels) (counts, between, withRoom Tally) {
	r, kinds := roomOf(e), match(e, labels)
	for _, l := range labels.Counts {
		counts.add(l.holds(len(kinds[l.Things[0]])))
	}
	for _, l := range labels.Between {
		measure, count := measureOf(l.Relation, meanings().Between), 0
		anchors, others := kinds[l.Things[0]], kinds[l.Things[1]]
		for _, anchor := range anchors {
			for _, group := range subsets(others, len(l.Things)-1) {
				if !slices.Contains(group, anchor) && relate(measure, anchor, group) > satisfied {
					count++
				}
			}
		}
		between.add(len(anchors) > 0 && len(others) >= len(l.Things)-1 && (measure == "" || l.holds(count)))
	}
	for _, l := range labels.WithRoom {
		measure, count := measureOf(l.Relation, meanings().WithRoom), 0
		for _, t := range kinds[l.Things[0]] {
			if r.relate(measure, t, l.Things[1]) > satisfied {
				count++
			}
		}
		withRoom.add(len(kinds[l.Things[0]]) > 0 && (measure == "" || l.holds(count)))
	}
	return counts, between, withRoom
}

// subsets returns the ways to choose so many things, up to a limit that no labelled room comes near.
func subsets(things []*exhibit.Thing, size int) (all [][]*exhibit.Thing) {
	const most = 10_000
	if size == 0 {
		return [][]*exhibit.Thing{nil}
	}
	for i := 0; i+size <= len(things) && len(all) < most; i++ {
		for _, rest := range subsets(things[i+1:], size-1) {
			all = append(all, append([]*exhibit.Thing{things[i]}, rest...))
		}
	}
	return all
}

// match gives each thing to the one counted category that its name is most like, if any.
func match(e *exhibit.Exhibit, labels Labels) map[string][]*exhibit.Thing {
	kinds := map[string][]*exhibit.Thing{}
	for _, t := range e.Things {
		best, most := "", 0
		for _, l := range labels.Counts {
			if like := likeness(t.Name, l.Things[0]); like > most {
				best, most = l.Things[0], like
			}
		}
		if most > 0 {
			kinds[best] = append(kinds[best], t)
		}
	}
	return kinds
}

// likeness is highest for the same words, then for a synonym, for a kind of the category, and for the plain thing that the category is a kind of.
func likeness(name, category string) int {
	own, wanted := concept.Words(name), concept.Words(category)
	a, b := concept.Of(name), concept.Of(strings.Join(wanted, " "))
	switch known := a != nil && b != nil; {
	case concept.Key(own) == concept.Key(wanted):
		return 4
	case known && a == b:
		return 3
	case known && a.IsA(b), !known && len(own) > len(wanted) && concept.Key(own[len(own)-len(wanted):]) == concept.Key(wanted):
		return 2
	case known && b.IsA(a):
		return 1
	}
	return 0
}
