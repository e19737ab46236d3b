package edit

import (
	"fmt"
	"slices"
	"strings"

	"setpiece/internal/extract/grammar"
	"setpiece/internal/fault"
	"setpiece/scenegraph"
)

// tags are colours by which the things of the scene are marked in a text that is handed to the
// grammar of descriptions, and found again in its graph.
var tags = []string{"maroon", "olive", "teal", "magenta", "indigo", "lavender", "crimson", "turquoise"}

// A passage is a piece of a command, rewritten as a description.
type passage struct {
	*Editor
	text   words
	marked map[string][]string // copies, by tag
}

// mark adds some copies to the text as one tagged thing.
func (p *passage) mark(copies []string) error {
	if len(p.marked) == len(tags) {
		return fault.Inputf("it speaks of more than %d things; split it into several commands", len(tags))
	}
	if p.marked == nil {
		p.marked = map[string][]string{}
	}
	tag, name := tags[len(p.marked)], split(p.Scene.Object(copies[0]).Name)
	if g, _, err := grammar.Extract("a " + tag + " " + name.String()); err != nil || len(g.Objects) != 1 || g.Objects[0].Color != tag || len(g.Relations) > 0 {
		name = words{"box"} // the grammar would misread its name
	}
	p.marked[tag], p.text = copies, slices.Concat(p.text, words{"the", tag}, name)
	return nil
}

// add appends words, with each definite reference to the scene marked.
func (p *passage) add(w words) error {
	for len(w) > 0 {
		rest := w
		if w.peek("the", "all", "it") != "" || len(w) > 1 && (w[1][0] == '#' || w[1][0] <= '9' && w[1][0] >= '0') || len(p.text) > 0 && endsPhrase(p.text[len(p.text)-1]) && w.peek("any") == "" && p.text[len(p.text)-1] != "a" && p.text[len(p.text)-1] != "an" && len(p.marked) > 0 {
			// "The top shelf of the bookcase" is a part, though the scene may have shelves.
			if copies, found, err := p.reference(&rest); found && (len(rest) == 0 || rest[0] != "of") {
				if w = rest; err != nil {
					return err
				} else if err := p.mark(copies); err != nil {
					return err
				}
				continue
			}
		}
		p.text, w = append(p.text, w[0]), w[1:]
	}
	return nil
}

// read returns the new objects of the passage, and its relations with the scene's ids in them.
func (p *passage) read() (objects []scenegraph.Object, relations []scenegraph.Relation, err error) {
	text := p.text.String()
	if p.Scene.Room != nil {
		text = "In a room, " + text
	}
	g, warnings, err := grammar.Extract(text)
	if err != nil {
		return nil, nil, fault.Inputf(`no thing or place was understood; say it as in "add a lamp on the desk"`)
	}
	p.Warnings = append(p.Warnings, warnings...)
	refs := map[string][]string{}
	for _, o := range g.Objects {
		if copies, ok := p.marked[o.Color]; ok {
			refs[o.ID] = p.refs(copies)
			continue
		}
		if at := slices.Index(p.text, split(o.Name)[0]); at > 0 && p.text[at-1] == "the" {
			return nil, nil, p.unknown(p.text[at-1:][:min(len(p.text)-at+1, 1+len(split(o.Name)))])
		}
		id := o.ID
		o.ID = p.freeID(id, objects)
		objects, refs[id] = append(objects, o), []string{o.ID}
	}
	expand := func(ref string) []string {
		id, number := scenegraph.SplitCopy(ref)
		if known := refs[id]; number > 0 && len(known) == 1 && !strings.Contains(known[0], "#") {
			return []string{fmt.Sprintf("%s#%d", known[0], number)}
		} else if known != nil {
			return known
		}
		return []string{ref}
	}
	for _, r := range g.Relations {
		subjects, targets := expand(r.Subject), expand(r.Target)
		if r.Second = expand(r.Second)[0]; r.Type == scenegraph.Between && r.Second == "" && len(targets) > 1 {
			r.Second, targets = targets[1], targets[:1]
		}
		for i, subject := range subjects {
			r.Subject, r.Target = subject, targets[i*len(targets)/len(subjects)]
			relations = append(relations, r)
		}
	}
	return objects, relations, nil
}

// refs returns the shortest way to name copies in a relation: by their object, if they are all of it.
func (e *Editor) refs(copies []string) []string {
	if o := e.Graph.Object(copies[0]); len(copies) == o.Copies() && !slices.ContainsFunc(copies, func(id string) bool { return e.Graph.Object(id) != o }) {
		return []string{o.ID}
	}
	return copies
}

// freeID returns id, or a numbered one if the graph or some other new objects have it.
func (e *Editor) freeID(id string, others []scenegraph.Object) string {
	free := id
	for n := 2; e.Graph.Object(free) != nil || slices.ContainsFunc(others, func(o scenegraph.Object) bool { return o.ID == free }); n++ {
		free = fmt.Sprintf("%s-%d", id, n)
	}
	return free
}

// placement returns the relations by which some words place copies, such as "on the table".
func (e *Editor) placement(copies []string, verb string, w words) ([]scenegraph.Relation, error) {
	// A move "to" a region is a place in it, and one to a thing a place on or beside it.
	if rest := w; len(w) > 1 && w[0] == "to" {
		rest = rest[1:]
		switch target, found, _ := e.reference(&rest); {
		case found && (len(rest) == 0 || rest[0] != "of") && e.suits(copies[0], target[0]):
			w = slices.Concat(words{"on"}, w[1:])
		case found && (len(rest) == 0 || rest[0] != "of"):
			w = slices.Concat(words{"next"}, w)
		case slices.Contains(w, "floor") || slices.Contains(w, "ground") || slices.Contains(w, "shelf") || slices.Contains(w, "top"):
			w = slices.Concat(words{"on"}, w[1:])
		case slices.Contains(w, "wall") && !e.Scene.Object(copies[0]).Fixed:
			w = slices.Concat(words{"against"}, w[1:])
		case slices.Contains(w, "wall"):
			w = slices.Concat(words{"on"}, w[1:])
		case slices.ContainsFunc(w, func(word string) bool { return word == "corner" || words{word}.peek("middle") != "" }):
			w = slices.Concat(words{"in"}, w[1:])
		}
	}
	p := passage{Editor: e}
	if err := p.mark(copies); err != nil {
		return nil, err
	}
	p.text = append(p.text, map[string]string{"lean": "leans", "hang": "hangs", "": "is"}[verb])
	if err := p.add(w); err != nil {
		return nil, err
	}
	objects, relations, err := p.read()
	switch {
	case err != nil:
		return nil, err
	case len(objects) > 0:
		return nil, fault.Inputf("the scene has no %s; add one first", objects[0].Name)
	case len(relations) == 0:
		return nil, fault.Inputf(`it does not say where; add a place, as in "on the table" or "20 cm to the left"`)
	}
	return relations, nil
}

// suits reports whether a thing that is moved to another would go on it.
func (e *Editor) suits(id, target string) bool {
	a, b := e.Scene.Object(id), e.Scene.Object(target)
	return a.Bounds().Extent() < 0.7*b.Bounds().Extent() && !habitsOf(a).Floor && habitsOf(b).Is("surface", "seat", "bed", "rug")
}
