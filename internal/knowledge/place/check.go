package place

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/scenegraph"
)

func known[E any](kind string, names []string, all map[string]*E) error {
	for _, name := range names {
		if all[name] == nil {
			return fmt.Errorf("no %s %q; %s", kind, name, suggest.Remedy(name, slices.Sorted(maps.Keys(all))))
		}
	}
	return nil
}

func oneOf[S ~string](field string, choices []S, words ...S) error {
	for _, word := range words {
		if word != "" && !slices.Contains(choices, word) {
			return fmt.Errorf("no %s %q; %s", field, word, suggest.Remedy(string(word), choices))
		}
	}
	return nil
}

func inRange(name string, field any, limit float64) error {
	if least, most := Range(field); field != nil && !(least >= 0 && least <= most && most > 0 && most <= limit) {
		return fmt.Errorf("its %s is %v; give a number up to %v, or the least and the most", name, field, limit)
	}
	return nil
}

func (l *Look) check() (err error) {
	for kind, other := range l.Lamps {
		if concept.Exact(kind) == nil || concept.Exact(other) == nil {
			return fmt.Errorf("lamps: %q or %q is no concept; name known things", kind, other)
		}
	}
	for _, ground := range l.Grounds {
		err = cmp.Or(err, oneOf("ground", scenegraph.Grounds(), scenegraph.Ground(ground)))
	}
	return err
}

func (l Layout) check() error {
	if min(l.Rows, l.Columns) < 0 || l.Loose < 0 || l.Loose > 1 {
		return errors.New("its rows, columns or loose are out of range; give counts from 1, and loose from 0 to 1")
	}
	return cmp.Or(oneOf("pattern", scenegraph.Patterns(), l.Pattern), oneOf("zone", scenegraph.Zones(), l.Zone), oneOf("wall", scenegraph.Sides(), l.Walls...), oneOf("wall", scenegraph.Sides(), l.Faces))
}

// widest is the longest side that a place may have, in metres.
const widest = 200

func (t *places) checkPlace(p *Place) error {
	if p.Is != "" {
		if err := known("place", []string{p.Is}, t.places); err != nil {
			return err
		}
	}
	return cmp.Or(inRange("width", p.Width, widest), inRange("depth", p.Depth, widest), inRange("height", p.Height, widest), known("look", p.Looks, t.looks), t.checkEntries(p.Has))
}

// checkGroup looks for a circle of groups.
func (t *places) checkGroup(name string, depth int) (err error) {
	if depth > mostDepth {
		return errors.New("it holds itself; take it out of one of the groups in it")
	}
	for i := 0; t.groups[name] != nil && i < len(t.groups[name].Things) && err == nil; i++ {
		e := t.groups[name].Things[i]
		for _, inner := range slices.Concat(Words(e.Group), e.With) {
			err = cmp.Or(err, t.checkGroup(inner, depth+1))
		}
	}
	return err
}

func (t *places) checkEntries(entries []Entry) error {
	for i, e := range entries {
		if err := t.checkEntry(e); err != nil {
			return fmt.Errorf("entry %d, %s: %w", i+1, strings.Join(e.Names(), " or "), err)
		}
	}
	return nil
}

func (t *places) checkEntry(e Entry) error {
	switch {
	case (len(Words(e.Name)) == 0) == (len(Words(e.Group)) == 0):
		return errors.New("it has both a name and a group, or neither; give one")
	case e.At != nil && (len(e.At) != 2 || e.Is != nil && !slices.Contains([]string{scenegraph.TargetWall, scenegraph.TargetCeiling}, e.Of)):
		return errors.New("its `at` is not x and y, or it has a relation too; give two lengths in metres, and no `is`")
	case e.Chance < 0 || e.Chance > 1:
		return errors.New("its chance is out of range; give from 0 to 1")
	case min(e.Width, e.Depth, e.Height, e.Extent, e.Place) < 0:
		return errors.New("one of its sizes is negative; give metres")
	}
	err := cmp.Or(
		known("group", slices.Concat(Words(e.Group), e.With), t.groups), known("style", slices.Concat(e.When, e.Unless), t.styles),
		inRange("count", e.Count, scenegraph.MaxObjects), inRange("floor", e.Floor, widest*widest), e.check(),
		oneOf("arrangement", scenegraph.Arrangements(), e.Arrangement), oneOf("posture", scenegraph.Postures(), e.Posture),
	)
	for _, name := range Words(e.Is) {
		if relation.Of(name).Name == "" {
			err = cmp.Or(err, oneOf("relation", scenegraph.RelationTypes(), scenegraph.RelationType(name)))
		}
	}
	return err
}
