package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/language/grammar"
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
	// moves is set when the passage can bring in nothing, so that "a chair" is any chair of the scene.
	moves bool
}

// mark adds some copies to the text as one tagged thing, or as each of several.
func (p *passage) mark(copies []string, each bool) error {
	free := slices.IndexFunc(tags, func(tag string) bool { return p.marked[tag] == nil })
	if free < 0 {
		return fault.Inputf("it speaks of too many things; split it into several commands")
	}
	tag, name := tags[free], split(p.Scene.Object(copies[0]).Name)
	g, _, err := grammar.Extract("the " + tag + " " + name.String())
	if misread := err != nil || len(g.Objects) != 1 || g.Objects[0].Color != tag || len(g.Relations) > 0; misread {
		name = words{"box"}
	}
	article := words{"the"}
	if each && len(copies) > 1 {
		article = words{"each", "of", "the", strconv.Itoa(len(copies))}
	}
	p.marked[tag], p.text = copies, slices.Concat(p.text, article, words{tag}, name)
	return nil
}

// newPassage returns an empty passage that will not use as a tag any colour that w has.
func (e *Editor) newPassage(w words) *passage {
	p := &passage{Editor: e, marked: map[string][]string{}}
	for _, tag := range tags {
		if slices.Contains(w, tag) {
			p.marked[tag] = []string{}
		}
	}
	return p
}

// append adds words, with each reference to the scene marked.
func (p *passage) append(w words) error {
	for len(w) > 0 {
		rest := w
		r, found, err := p.reference(&rest, whichOrWhere)
		// "The top shelf of the bookcase" is a part, though the scene may have shelves.
		if !found || !p.meansExisting(w) || rest.startsWithAny("of") {
			p.text, w = append(p.text, w[0]), w[1:]
			continue
		}
		if p.moves && w.peek("it") != "" {
			if r.copies = without(p.earlier, p.last); len(r.copies) == 0 {
				err = fault.Inputf(`"it" refers to nothing else; name the thing`)
			}
		}
		if err == nil {
			err = p.mark(r.copies, !p.moves && w.startsWithAny("each", "every", "both"))
		}
		if w = rest; err != nil {
			return err
		}
	}
	return nil
}

// meansExisting reports whether a noun phrase at the start of w is of the scene, and no new thing.
func (p *passage) meansExisting(w words) bool {
	if w.peek("it") != "" && !p.moves && p.text.has("with", "and") { // a table with a lamp on it
		return false
	}
	if w.peek("the", "all", "it") != "" || w.startsWithID() {
		return true
	}
	if w.peek("any") != "" && w[0] != "one" {
		return p.moves
	}
	before := p.text[max(0, len(p.text)-1):] // With no article: "on desk", but not "with lamp".
	return slices.ContainsFunc(before, isPreposition) && (p.moves || !before.has("with", "of"))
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
	for _, warning := range warnings.Lines() {
		for tag, copies := range p.marked {
			if len(copies) > 0 {
				warning = strings.ReplaceAll(warning, tag+" ", "")
			}
		}
		p.warnf("%s", warning)
	}
	refs := map[string][]string{} // in the scene, by the id in g
	for _, o := range g.Objects {
		if copies := p.marked[o.Color]; len(copies) > 0 {
			refs[o.ID] = p.refs(copies)
			continue
		}
		if name := split(o.Name); len(name) > 0 {
			if at := slices.Index(p.text, name[0]); at > 0 && p.text[at-1] == "the" {
				return nil, nil, p.unknown(p.text[at-1:])
			}
		}
		id := o.ID
		o.ID = p.freeID(id, objects)
		objects, refs[id] = append(objects, o), []string{o.ID}
	}
	for _, r := range g.Relations {
		relations = append(relations, translate(r, refs, objects)...)
	}
	return objects, relations, nil
}

// translate returns r with the ids that refs gives for its own. One thing of the passage may be
// several of the scene, which are then dealt evenly over the targets.
func translate(r scenegraph.Relation, refs map[string][]string, added []scenegraph.Object) (relations []scenegraph.Relation) {
	expand := func(ref string) []string {
		id, number := scenegraph.SplitCopy(ref)
		switch known := refs[id]; {
		case known == nil:
			return []string{ref}
		case number > 0 && len(known) == 1 && !strings.Contains(known[0], "#"):
			return []string{fmt.Sprintf("%s#%d", known[0], number)}
		default:
			return known
		}
	}
	subjects, targets := expand(r.Subject), expand(r.Target)
	if r.Second = expand(r.Second)[0]; r.Type == scenegraph.Between && r.Second == "" && len(targets) > 1 {
		r.Second, targets = targets[1], targets[:1]
	}
	if g := (&scenegraph.Graph{Objects: added}); len(targets) > 1 && len(subjects) == 1 && !strings.Contains(subjects[0], "#") && g.Object(subjects[0]) != nil {
		subjects = g.CopyIDs(*g.Object(subjects[0]))
	}
	for i, subject := range subjects {
		r.Subject, r.Target = subject, targets[i*len(targets)/len(subjects)]
		relations = append(relations, r)
	}
	return relations
}
