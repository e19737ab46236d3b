package command

import (
	"slices"
	"strconv"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/language/grammar"
	"setpiece/internal/language/lexicon"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// tags are colours by which the things of the scene are marked in a text that is handed to the
// grammar of descriptions, and found again in its graph.
var tags = []string{"maroon", "teal", "magenta", "indigo", "crimson", "turquoise", "olive", "lavender"}

// A passage is a piece of a command, rewritten as a description.
type passage struct {
	*reader
	text   words
	free   []string // tags
	marked map[string]referent
	// moved is the things that the passage places. It can then bring in nothing, so that "a chair" is any
	// chair of the scene.
	moved []Thing
	// space is the id of the one that it is set in, if it says.
	space string
}

// newPassage returns an empty passage that will not use as a tag any colour that w has.
func (r *reader) newPassage(w words) *passage {
	return &passage{reader: r, free: words(tags).without(w...), marked: map[string]referent{}}
}

// mark adds some things to the text as one tagged thing, or as each of several.
func (p *passage) mark(things referent, each bool) error {
	if len(p.free) == 0 {
		return fault.Inputf("it speaks of too many things; split it into several commands")
	}
	tag, name := p.free[0], split(things.all[0].Name)
	g, _, err := grammar.Extract("the " + tag + " " + name.String())
	if things.all[0].Feature {
		name = split(place.FeatureOf(things.all[0].Name).Name)
	} else if misread := err != nil || len(g.Objects) != 1 || g.Objects[0].Color != tag || len(g.Relations) > 0; misread {
		name = words{"box"}
	}
	article := words{"the"}
	if each && len(things.all) > 1 {
		article = words{"each", "of", "the", strconv.Itoa(len(things.all))}
	}
	p.free, p.marked[tag], p.text = p.free[1:], things, join(p.text, article, words{tag}, name)
	return nil
}

// append adds words, with each reference to the scene marked.
func (p *passage) append(w words) (err error) {
	for len(w) > 0 {
		if spaces, found := p.reader.space(w); found && len(p.text) > 0 && lexicon.Lookup(p.text[len(p.text)-1]).Is(lexicon.Preposition) {
			if w, err = p.enter(spaces, w); err != nil {
				return err
			}
			continue
		}
		things, found := p.existing(w)
		if !found {
			p.text, w = append(p.text, w[0]), w[1:]
			continue
		}
		if things.err != nil {
			return things.err
		}
		if p.moved != nil && len(things.all) == 1 && slices.Equal(things.all, p.moved) {
			return fault.Inputf("the %s cannot be placed by itself; name another thing", things.all[0].Name)
		}
		if err := p.mark(things, p.moved == nil && w.startsWithAny("each", "every", "both")); err != nil {
			return err
		}
		p.nextPlace, w = things.all, w[len(w)-things.left:]
	}
	return nil
}

// existing returns the thing of the scene that w starts with, unless it starts with a new one.
func (p *passage) existing(w words) (referent, bool) {
	before := p.text[max(0, len(p.text)-1):]
	afterPlace := len(before) > 0 && lexicon.Lookup(before[0]).Is(lexicon.Preposition) || p.text.has("between") && before.has("and")
	pronoun := w.startsWithAny("it", "them", "him")
	switch {
	case pronoun && p.moved == nil && p.topic == nil && p.text.has("with", "and"): // a table with a lamp on it
		return referent{}, false
	case w.startsWithAny("a", "an", "another", "some") || len(p.text) == 0:
		if p.moved == nil || !afterPlace {
			return referent{}, false
		}
	case pronoun || w.startsWithAny("the", "this", "that", "these", "those", "my", "each", "every", "both", "all") || strings.Contains(w[0], "#"):
	case !afterPlace || p.moved == nil && before.has("with", "of") && !p.text[:len(p.text)-1].has("top", "front", "left", "right"):
		return referent{}, false // With no article: "on desk", but not "with lamp".
	}
	found := slices.DeleteFunc(p.references(w, mostPlaces), func(f referent) bool {
		// "The top shelf of the bookcase" is a part, though the scene may have shelves.
		return f.is(scenegraph.TargetRoom, scenegraph.TargetCeiling) && !pronoun || w[len(w)-f.left:].startsWithAny("of") || len(f.source) > 0 || f.err == nil && f.all[0].Space
	})
	if len(found) == 0 {
		return referent{}, false
	}
	// A place after the noun says which is meant only if that must be said.
	things := found[len(found)-1]
	if i := slices.IndexFunc(found, func(f referent) bool { return f.noun == things.noun && f.err == nil }); i >= 0 && things.err != nil {
		things = found[i]
	}
	if longest := slices.IndexFunc(found, func(f referent) bool { return f.noun != things.noun && f.err == nil }); longest >= 0 {
		things = found[longest]
	}
	if pronoun {
		things = p.other(things, before)
	}
	return things, true
}

// other returns what "it" means in a place. That is what was last changed, unless that is the thing
// being placed, or could not bear it: "put the cat on the table, and the dog under it".
func (p *passage) other(it referent, before words) referent {
	small := it.err == nil && !concept.For(it.all[0].Name).Has(concept.Surface|concept.Container|concept.Furniture) && before.has("under", "underneath", "beneath", "on", "in")
	switch same := slices.Equal(it.all, p.moved); {
	case p.topic == nil && p.lastPlace != nil && (same || small):
		it.all = p.lastPlace
	case it.guessed || same:
		it.err = fault.Inputf(`"it" refers to nothing else; name the thing`)
	}
	return it
}

// read adds words, and returns the new objects of the passage and its relations.
func (p *passage) read(w words) (objects []scenegraph.Object, relations []operation.Relation, err error) {
	if w.has("where") {
		return nil, nil, refusal{fault.Inputf(`a place cannot be given by where something is; say "next to", "swap the cup and the vase" or "replace the cup with a vase"`)}
	}
	if err := p.append(w); err != nil {
		return nil, nil, err
	}
	text := p.text.String()
	if p.scene.Indoors() {
		text = "In a room, " + text
	} else if p.scene.Site() != nil {
		text = "In " + anyLand + ", " + text
	}
	g, diagnostics, err := grammar.Extract(text)
	if err != nil {
		return nil, nil, fault.Inputf(`no thing or place was understood; say it as in "add a lamp on the desk"`)
	}
	if err := p.checkSite(g.Site); err != nil {
		return nil, nil, err
	}
	for _, d := range diagnostics {
		for tag := range p.marked {
			d.Text, d.Words = strings.ReplaceAll(d.Text, tag+" ", ""), strings.ReplaceAll(d.Words, tag+" ", "")
		}
		p.note(d.At(d.Words, diagnostic.Span{})) // Its span is in the passage, which the user never saw.
	}
	things := map[string]operation.Things{} // by the id in g
	for i := 0; g.Site != nil && i < len(g.Site.Features); i++ {
		things[g.Site.Features[i].ID] = p.marked[g.Site.Features[i].Color].ids()
	}
	for _, o := range g.Objects {
		if marked, ok := p.marked[o.Color]; ok {
			things[o.ID] = marked.ids()
			continue
		}
		if name := split(o.Name); len(name) > 0 {
			if at := slices.Index(p.text, name[0]); at > 0 && p.text[at-1] == "the" {
				return nil, nil, p.unknown(p.text[at-1:])
			}
		}
		id := o.ID
		o.ID = p.scene.FreeID(id, objects)
		objects, things[id] = append(objects, o), operation.IDs(o.ID)
	}
	meant := func(ref string) operation.Things {
		id, number := scenegraph.SplitCopy(ref)
		switch known := things[id]; {
		case ref == "":
			return nil
		case known == nil:
			return operation.IDs(ref)
		case number > 0 && number <= len(known) && len(known) > 1:
			return known[number-1 : number]
		case number > 0 && slices.ContainsFunc(objects, func(o scenegraph.Object) bool { return o.ID == known[0].ID }):
			return operation.IDs(known[0].ID + ref[len(id):])
		default:
			return known
		}
	}
	concerned := func(ref string) bool {
		o := g.Object(ref)
		if o == nil {
			return false
		}
		marked, old := p.marked[o.Color]
		return !old || slices.Equal(marked.all, p.moved)
	}
	for _, r := range g.Relations {
		if !concerned(r.Subject) && !concerned(r.Target) { // What only says where another thing is moves nothing.
			continue
		}
		if r.Type == scenegraph.Near && p.text.has("between") && len(meant(r.Target)) == 2 { // The two were marked as one.
			r.Type = scenegraph.Between
		}
		relations = append(relations, operation.Relation{
			Subject: meant(r.Subject), Type: r.Type, Target: meant(r.Target), Second: meant(r.Second), Part: r.Part, Distance: r.Distance, Within: r.Within, Angle: r.Angle, Frame: r.Frame,
		})
	}
	for _, o := range g.Objects {
		if p.space != "" && concerned(o.ID) {
			relations = append(relations, operation.Relation{Subject: things[o.ID], Type: scenegraph.In, Target: operation.IDs(p.space)})
		}
	}
	return objects, relations, nil
}
