package command

import (
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/grammar"
	"setpiece/internal/language/lexicon"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// deed reads what someone is to do: "make the man sit on the sofa", "she should wave", "sit him down".
// The grammar of descriptions reads the deed. Its things are those of the scene, or else new ones.
func (r *reader) deed(w words) (operation.List, error) {
	var verb words
	switch {
	case w.startsWithAny("make", "have", "let", "get", "tell", "ask"):
		w = w[1:]
	case w.startsWithAny("sit", "seat"):
		verb, w = words{"sit"}, w[1:]
	}
	if w.startsWithAny("him", "her", "he", "she") && (len(w) < 2 || !isNoun(w[1]) || lexicon.Lookup(w[1]).Is(lexicon.Verb)) {
		w = join(words{"the", map[bool]string{true: "man", false: "woman"}[w[0] == "him" || w[0] == "he"]}, w[1:])
	}
	for _, who := range slices.Backward(r.lists(w, mostListed)) {
		rest := w[len(w)-who.left:]
		for rest.drop("to", "should", "must", "is", "are", "be", "now") {
		}
		if rest = join(verb, rest); who.err != nil || len(rest) == 0 || !concept.For(who.all[0].Name).Has(concept.Being) || lexicon.Lookup(rest[0]).Form == lexicon.NoVerb && rest[0] != "asleep" {
			continue
		}
		if rest.peek("be") != "" || rest.startsWithAny("has", "have", "needs", "need", "leave") && rest.has("go", "leave") { // "The cat has to go" removes it.
			continue
		}
		subject := words{"some", concept.For(who.all[0].Name).Name + "s"}
		if concept.For(who.all[0].Name).Has(concept.Jointed) {
			subject = words{"two", "people"}
		}
		g, told, err := grammar.Extract(join(subject, rest).String())
		if err == nil && g.Objects[0].Action != "" {
			r.notes = append(r.notes, told.Shortfalls()...)
			return r.cast(who, g), nil
		}
	}
	return nil, nil
}

// cast returns the operation by which some things do what the first object of a graph does.
func (r *reader) cast(who referent, g *scenegraph.Graph) operation.List {
	doer := g.Objects[0]
	op := operation.Act{Things: who.ids(), Action: doer.Action, Stance: doer.Stance}
	named := map[string]operation.Things{doer.ID: who.ids()}
	for _, o := range g.Objects[1:] {
		found, _ := r.scene.Select(operation.Selector{Name: o.Name, All: true, Except: who.ids()}) // With none, it is new.
		if id := o.ID; len(found) > 0 {
			named[id] = ids(found[:min(len(found), len(who.all))])
		} else {
			if o.ID = r.scene.FreeID(id, op.Objects); o.Count == doer.Count {
				o.Count = len(who.all)
			}
			named[id], op.Objects = operation.IDs(o.ID), append(op.Objects, o)
		}
	}
	for _, rel := range g.Relations {
		target, _ := scenegraph.SplitCopy(rel.Target)
		if named[target] == nil && target != "" {
			named[target] = operation.IDs(target)
		}
		subject, _ := scenegraph.SplitCopy(rel.Subject)
		op.Relations = append(op.Relations, operation.Relation{Subject: named[subject], Type: rel.Type, Target: named[target], Part: rel.Part, Distance: rel.Distance, Angle: rel.Angle})
	}
	return operation.List{op}
}
