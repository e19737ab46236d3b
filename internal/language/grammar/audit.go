package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

// Audit holds a graph that another reader made to its text. It tells of the known things and the
// numbers that the text names and g lacks, and of what no graph can say. It has nothing to say of
// text that is not English.
func Audit(text string, g *scenegraph.Graph) diagnostic.List {
	w, english := read(text)
	if !english {
		return nil
	}
	w.entries = slices.DeleteFunc(w.entries, func(e entry) bool { return !e.anyGraph })
	stated := map[*concept.Concept]int{}
	for _, t := range w.things {
		stated[t.head.Concept()] += t.count
	}
	w.auditSite(g)
	for _, t := range w.things {
		if t.head.Concept() == nil || t.lies() || g.Room != nil && strings.Contains(g.Room.Type, t.head.Lemma) {
			continue
		}
		why := missing
		same, akin, described := t.countIn(g)
		switch wanted := stated[t.head.Concept()]; {
		case akin == 0 && !described:
		case akin > 0 && t.count > 1 && !t.vague && (akin < t.count || same > wanted && t.apiece == 0 && w.statesAll(t)):
			why.text = fmt.Sprintf("asks for %d, and the model's graph has %d", t.count, cmp.Or(same, akin))
		default:
			continue
		}
		w.leave(why, t.span)
	}
	return w.account()
}

var missing = reason{code: diagnostic.NotUnderstood, text: "is not in the model's graph", remedy: "ask again, or add it to the graph that `setpiece parse` prints"}

// auditSite tells of the site, the spaces and the features that the text names and g lacks.
func (w *world) auditSite(g *scenegraph.Graph) {
	site := cmp.Or(g.Site, &scenegraph.Site{})
	if w.land != nil && g.Site == nil && g.Room == nil {
		w.leave(missing, w.land.spans[0])
	}
	if w.whole != nil && g.Site == nil {
		w.leave(missing, w.whole.span)
	}
	named, _ := findLand(site.Type)
	for _, t := range list.Keep(w.things, (*thing).lies) {
		found := len(list.Keep(site.Features, func(f scenegraph.Feature) bool { return akin(places.FeatureOf(f.Name), t.feature) }))
		if named != nil && slices.ContainsFunc(named.Features, func(e places.FeatureEntry) bool { return akin(places.FeatureOf(e.Name), t.feature) }) {
			found = max(1, found)
		}
		if found < t.count && (g.Site != nil || t.span != w.land.spans[0]) {
			w.leave(missing, t.span)
		}
	}
	var usual []string
	if kind, _ := findFloor(site.Type); kind != nil {
		usual = kind.Spaces
	}
	for _, s := range w.spaces {
		like := func(roomType string) bool { return places.Serves(roomType, s.Type) || places.Serves(s.Type, roomType) }
		found := len(list.Keep(site.Spaces, func(other scenegraph.Space) bool { return like(other.Type) }))
		found = cmp.Or(found, len(list.Keep(usual, like)))
		wanted := len(list.Keep(w.spaces, func(other *space) bool { return other.Type == s.Type }))
		if w.whole != nil && found < wanted || w.whole == nil && s.shape != "" && g.Site == nil {
			w.leave(missing, s.span)
		}
	}
}

// statesAll reports whether the text gives the number of every thing of t's kind.
func (w *world) statesAll(t *thing) bool {
	return !slices.ContainsFunc(w.things, func(other *thing) bool { return other.vague && other.head.Concept() == t.head.Concept() })
}

// countIn returns how many copies g has of t's very concept, and of all that may be meant by it, and
// whether it is at least in the description of something.
func (t *thing) countIn(g *scenegraph.Graph) (same, akin int, described bool) {
	own, head := t.head.Concept(), concept.Stem(lastWord(t.head.Lemma))
	has := func(text string) bool {
		return slices.ContainsFunc(concept.Words(text), func(word string) bool { return concept.Stem(word) == head })
	}
	for _, o := range g.Objects {
		c := concept.For(o.Name)
		if c == own {
			same += max(1, o.Count)
		}
		if c.IsA(own) || own.IsA(c) || has(o.Name) || c.Like == own.Name || own.Like != "" && own.Like == c.Name {
			akin += max(1, o.Count)
		}
		described = described || has(o.Description)
	}
	return same, akin, described
}

// OnlyMood reports whether some English words ask for nothing that could be built.
func OnlyMood(words string) bool {
	w, english := read(words)
	if !english || len(w.things) > 0 || w.land != nil || len(w.account().Shortfalls()) > 0 {
		return false
	}
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), func(text string) bool {
		word := lexicon.Lookup(strings.Trim(text, `.,;"`))
		return !word.Is(lexicon.Abstract, lexicon.Adjective, lexicon.Adverb, lexicon.Determiner, lexicon.Joiner) && text != "of" || word.Is(lexicon.Color, lexicon.Material)
	})
}
