package edit

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/extract/lexicon"
	"setpiece/internal/fault"
	"setpiece/internal/habits"
	"setpiece/internal/measure"
	"setpiece/internal/nouns"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// longestReference bounds the words between an article and its noun.
const longestReference = 7

// subjects takes a list of references to things of the scene, and returns their copies.
func (e *Editor) subjects(w *words) ([]string, error) {
	var all []string
	for {
		copies, found, err := e.reference(w)
		if !found {
			return nil, e.unknown(*w)
		} else if err != nil {
			return nil, err
		}
		all = append(all, copies...)
		rest := *w
		for len(rest) > 0 && (rest[0] == "," || rest[0] == "and") {
			rest = rest[1:]
		}
		if probe := rest; len(rest) == len(*w) || rest.peek("the", "all") == "" && !e.refers(probe) {
			slices.Sort(all)
			return slices.Compact(all), nil
		}
		*w = rest
	}
}

func (e *Editor) refers(w words) bool {
	_, found, _ := e.reference(&w)
	return found
}

func (e *Editor) unknown(w words) error {
	var names []string
	for _, o := range e.Graph.Objects[:min(len(e.Graph.Objects), 40)] {
		names = append(names, o.ID)
	}
	return fault.Inputf("the scene has nothing called %.60q; it has %s", w[:min(len(w), 3)], strings.Join(names, ", "))
}

// reference takes one reference, if the words start with one. It is an error if it could mean
// several things and asks for one.
func (e *Editor) reference(w *words) (copies []string, found bool, err error) {
	rest := *w
	if rest.take("it") != "" {
		if *w = rest; len(e.last) == 0 {
			return nil, true, fault.Inputf(`"it" refers to nothing yet; name the thing`)
		}
		return e.last, true, nil
	}
	article, count := rest.take("the", "all", "any"), 0
	if n, ok := rest.number(); ok {
		count = int(min(n, scenegraph.MaxObjects))
		if rest.take("filler") != "" {
			rest.take("the")
		}
	}
	var qualities words
	length := 0
	for start := 0; start < min(len(rest), longestReference) && length == 0; start++ {
		if qualities = rest[:start]; start > 0 && endsPhrase(rest[start-1]) {
			break
		}
		copies, length = e.named(rest[start:])
	}
	if length == 0 {
		return nil, false, nil
	}
	said := rest[:len(qualities)+length]
	plural := article == "all" || count > 1 || lexicon.Lookup(said[len(said)-1]).Plural && !strings.HasSuffix(e.Scene.Object(copies[0]).Name, said[len(said)-1])
	rest = rest[len(said):]
	if narrowed := e.narrow(copies, qualities, plural); len(narrowed) > 0 {
		copies = e.locate(narrowed, &rest, plural)
	} else {
		err = fault.Inputf("nothing fits %q; the scene has %s", said, e.list(copies))
	}
	switch *w = rest; {
	case article == "any":
		copies = copies[len(copies)-1:]
	case count > 0 && count < len(copies):
		copies = copies[len(copies)-count:]
	case len(copies) > 1 && !plural && err == nil:
		err = fault.Inputf("%q could be %s; name one by its id, or say left, right, front, back or all", said, e.list(copies))
	}
	return copies, true, err
}

func endsPhrase(word string) bool {
	w := lexicon.Lookup(word)
	return w.Is(lexicon.Preposition, lexicon.Joiner, lexicon.Determiner) && words{word}.peek(sides...) == "" || word == ","
}

// list describes copies well enough to tell them apart.
func (e *Editor) list(copies []string) string {
	const most = 12
	var lines []string
	for _, id := range copies[:min(len(copies), most)] {
		o := e.Scene.Object(id)
		what := strings.TrimSpace(e.Graph.Object(id).Color + " " + o.Name)
		lines = append(lines, fmt.Sprintf("%s (%s on %s, at x %.2f, y %.2f)", id, what, cmp.Or(strings.Join(o.RestingOn, " and "), "nothing"), o.Position.X, o.Position.Y))
	}
	if len(copies) > most {
		lines = append(lines, fmt.Sprintf("%d more", len(copies)-most))
	}
	return strings.Join(lines, " or ")
}

// named returns the copies that the first words name, and how many words those are: by id, by name,
// by the end of a name, or else by what the thing is a kind of.
func (e *Editor) named(w words) (copies []string, length int) {
	for _, id := range slices.Sorted(maps.Keys(e.now)) {
		if spelt := split(id); w.startsWith(spelt) && len(spelt) > length && strings.ContainsAny(id, "#0123456789") && e.now[id] != "" {
			copies, length = []string{e.now[id]}, len(spelt)
		}
	}
	if length > 0 {
		return copies, length
	}
	tests := []func(o *scenegraph.Object, said words) bool{
		func(o *scenegraph.Object, said words) bool {
			name := split(o.Name)
			return len(said) <= len(name) && nouns.Key(name[len(name)-len(said):]) == nouns.Key(said) || nouns.Key(split(o.ID)) == nouns.Key(said) || nouns.Key(name) == nouns.Key(said)
		},
		func(o *scenegraph.Object, said words) bool {
			noun, asked := nouns.Of(o.Name), nouns.Named(said)
			return noun != nil && asked != nil && noun.IsA(asked) || habits.Of(o.Name).Is(nouns.Stem(said.String())) || len(said) == 1 && split(o.Name).startsWith(said) && !endsPhrase(said[0]) && !lexicon.Lookup(said[0]).Describes() && (len(w) == 1 || !lexicon.Lookup(w[1]).Is(lexicon.Noun))
		},
	}
	for _, fits := range tests {
		for length = min(len(w), 4); length > 0; length-- {
			for i, o := range e.Graph.Objects {
				if fits(&e.Graph.Objects[i], w[:length]) {
					copies = append(copies, e.Graph.CopyIDs(o)...)
				}
			}
			if len(copies) > 0 {
				return numbered(copies, w, length)
			}
		}
	}
	return nil, 0
}

// numbered picks one of some copies if its number follows their name, as in "chair 2".
func numbered(copies []string, w words, length int) ([]string, int) {
	after := w[length:]
	if _, distance := after.length(); !distance && len(after) > 0 && (len(after) == 1 || !lexicon.Lookup(after[1]).Is(lexicon.Unit) && after[1:].peek("times", "percent") == "") {
		if n, err := strconv.Atoi(strings.TrimPrefix(after[0], "#")); err == nil && n >= 1 && n <= len(copies) {
			return copies[n-1 : n], length + 1
		}
	}
	return copies, length
}

var sides = []string{"left", "right", "front", "back", "top", "bottom", "middle", "biggest", "smallest"}

// narrow returns the copies that the words before a noun describe.
func (e *Editor) narrow(copies []string, qualities words, plural bool) []string {
	for len(qualities) > 0 && len(copies) > 0 {
		word := lexicon.Lookup(qualities[0])
		described := slices.DeleteFunc(slices.Clone(copies), func(id string) bool {
			o := e.Graph.Object(id)
			said := split(strings.Join([]string{o.Color, o.Material, o.Name}, " "))
			if o.Color == "" || !word.Is(lexicon.Color) { // the description may have an older colour
				said = append(said, split(o.Description)...)
			}
			return !slices.ContainsFunc(said, func(w string) bool { return nouns.Adjective(w) == nouns.Adjective(word.Text) })
		})
		if side := qualities.take(sides...); side != "" {
			copies = e.outermost(copies, side, plural)
			continue
		}
		qualities = qualities[1:]
		switch n, err := strconv.Atoi(word.Value(lexicon.Ordinal)); {
		case err == nil && n < 0:
			copies = copies[len(copies)-1:]
		case err == nil:
			copies = copies[min(max(n, 1)-1, len(copies)):min(n, len(copies))]
		case word.Text == "other":
			copies = slices.DeleteFunc(slices.Clone(copies), func(id string) bool { return slices.Contains(e.last, id) })
		case len(described) > 0 || word.Is(lexicon.Color) && e.Graph.Object(copies[0]).Color != "":
			copies = described
		}
	}
	return copies
}

// outermost returns the copy that is most to one side, with any that are level with it.
func (e *Editor) outermost(copies []string, side string, plural bool) []string {
	var middle scene.Object
	for _, id := range copies {
		middle.Position = middle.Position.Add(e.Scene.Object(id).Position.Mul(1 / float64(len(copies))))
	}
	scores := map[string]float64{}
	for _, id := range copies {
		o := e.Scene.Object(id)
		switch side {
		case "middle":
			scores[id] = -o.Position.Distance(middle.Position)
		case "biggest":
			scores[id] = 10 * math.Log(o.Bounds().Size().Norm())
		case "smallest":
			scores[id] = -10 * math.Log(o.Bounds().Size().Norm())
		default:
			scores[id] = o.Position.Dot(directions[side])
		}
	}
	level := 0.01 // metres
	if plural {
		level = 0.2
	}
	best := slices.Max(slices.Collect(maps.Values(scores)))
	return slices.DeleteFunc(slices.Clone(copies), func(id string) bool { return scores[id] < best-level })
}

// locate narrows several copies by the words after their noun, as in "the lamp on the desk" or
// "the chair on the left". It takes those words only if they tell the copies apart, or say where
// the thing is now.
func (e *Editor) locate(copies []string, w *words, plural bool) []string {
	rest := *w
	relation := scenegraph.On
	now := rest.take("that is") != ""
	if rest.take("from") != "" {
		now = true
	} else if value := rest.preposition(); slices.Contains(scenegraph.RelationTypes(), scenegraph.RelationType(value)) {
		relation = scenegraph.RelationType(value)
	} else {
		return copies
	}
	var there []string
	after := rest
	if after.take("the"); after.peek(sides[:4]...) != "" && !e.refers(rest) {
		if there = e.outermost(copies, after.take(sides[:4]...), plural); after.peek("filler") != "" && len(after) > 0 && after[0] == "of" {
			return copies
		}
		rest = after
	} else if targets, found, _ := e.reference(&rest); found {
		g := &scenegraph.Graph{Objects: e.Graph.Objects, Room: e.Graph.Room, Duplicate: e.Graph.Duplicate}
		for _, id := range copies {
			for _, target := range targets {
				g.Relations = append(g.Relations, scenegraph.Relation{Subject: id, Type: relation, Target: target})
			}
		}
		for _, f := range measure.Check(g, e.Scene).Relations {
			if f.Met && !slices.Contains(there, f.Subject) {
				there = append(there, f.Subject)
			}
		}
	}
	if len(there) == 0 || !now && len(there) == len(copies) && !e.sayingWhich {
		return copies
	}
	if !now && len(rest) == 0 && !e.sayingWhich {
		return copies // those words say where to put it
	}
	*w = rest
	return there
}

// preposition takes the longest one that the words start with, and returns what it means.
func (w *words) preposition() string {
	for length := min(len(*w), lexicon.LongestPhrase); length > 0; length-- {
		if value := lexicon.Lookup((*w)[:length].String()).Value(lexicon.Preposition); value != "" {
			*w = (*w)[length:]
			return value
		}
	}
	return ""
}
