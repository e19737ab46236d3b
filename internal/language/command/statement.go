package command

import (
	"maps"
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// opposites gives, for what a thing is too much, what it is to be made.
var opposites = map[string]string{
	"grow extent": "smaller", "huge": "smaller", "shrink extent": "bigger", "tiny": "bigger", "cramped": "bigger", "grow length": "shorter", "shorter": "taller",
	"grow height": "lower", "shrink height": "higher", "grow width": "narrower", "shrink width": "wider", "grow depth": "shallower", "shrink depth": "deeper",
	"darker": "lighter", "lighter": "darker", "left": "right", "right": "left", "front": "back", "back": "forward",
}

var excesses = slices.Clip(slices.Sorted(maps.Keys(opposites)))

// statement reads a wish or a complaint about a thing: "the sofa should be green", "the desk needs a
// lamp", "the lamp is too big".
func (r *reader) statement(w words) (operation.List, error) {
	if w.take("dislike") != "" {
		return r.each(w, false, func(things referent, rest words) (operation.List, error) {
			r.note(diagnostic.New(diagnostic.Assumed, "the %s was given another model", things.all[0].Name).Try("say so, if it is to be removed"))
			return plainly(rest, operation.Remodel{Things: things.ids()})
		})
	}
	if w.drop("its") || w.peek("too") != "" && w.has("too") && w.peek("fewer") == "" {
		w = join(words{"it", "is"}, w)
	}
	if last := len(w) - 1; last > 0 && w[last] == "missing" { // There is a cat missing.
		missing, _ := w[:last].after("there").before("is")
		return r.add("add", missing)
	}
	if rest := w; rest.take("absent") != "" {
		if rest.drop("the"); !r.refers(rest) && concept.Of(newThing(rest).Name) != nil {
			return r.add("add", rest)
		}
	}
	attribute, w := takeAttribute(w)
	if !r.refers(w) {
		if i := slices.IndexFunc(w, func(word string) bool { return words{word}.is("is", "needs") != "" || word == "should" }); i > 0 && w.startsWithAny("the") {
			return nil, r.unknown(w[:i])
		}
		return nil, nil
	}
	return r.each(w, false, func(things referent, rest words) (operation.List, error) {
		switch after := rest; {
		case after.take("needs", "should") == "needs":
			if things.is(scenegraph.TargetRoom) {
				return r.command(join(words{"want"}, after))
			}
			return r.supply("give", things, after)
		case len(after) < len(rest) && attribute != "":
			return r.attribute("make", attribute, things, after.after("be"))
		case len(after) < len(rest):
			if after.is("as before") != "" && len(things.all) > 1 { // They should match.
				return r.restyle(things, after)
			}
			if after.String() == "go" {
				return r.remove(things, nil)
			}
			return r.become(things, after)
		case after.drop("was", "were"): // I wish the sofa were blue.
			return r.become(things, after)
		case after.take("is") != "" || after.peek("blocking") != "":
			return r.try(
				func() (operation.List, error) { return r.complaint(things, after) },
				func() (operation.List, error) {
					if rest.startsWithAny("sits", "stands", "hangs") {
						return r.become(things, after)
					}
					return nil, fault.Inputf(`it does not say what to change; say it as in "make the %s bigger"`, things.all[0].Name)
				},
			)
		}
		return nil, nil
	})
}

// complaint reads what is wrong with things, and returns what mends it.
func (r *reader) complaint(things referent, w words) (operation.List, error) {
	w.drop("still", "just")
	rest := w
	if rest.drop("not") && len(rest) > 1 && rest[len(rest)-1] == "enough" {
		return r.become(things, rest[:len(rest)-1].after("much"))
	}
	effort := words{}
	if w.peek("bit") != "" {
		effort = words{"slightly"}
	} else if w.peek("much") != "" {
		effort = words{"much"}
	}
	switch rest = w.after("bit", "much"); rest.take("askew", "backwards", "blocking", "crowding", "remote", "unwanted", "cluttered") {
	case "unwanted":
		return r.remove(things, rest)
	case "cluttered":
		return r.tidy(things, rest)
	case "askew":
		return plainly(rest, operation.Turn{Things: things.ids(), Square: true})
	case "backwards":
		return plainly(rest, operation.Turn{Things: things.ids(), Degrees: halfTurn})
	case "blocking":
		return r.place("put", things, join(words{"far", "from"}, rest))
	case "crowding":
		return r.move(things, join(words{"away", "from"}, rest))
	case "remote":
		return r.move(things, join(words{"toward"}, rest))
	}
	if rest = w; rest.take("too") == "" && rest.is("huge", "tiny", "cramped") == "" {
		return nil, nil
	}
	switch rest.String() {
	case "close together", "close", "crowded":
		return r.move(things, words{"apart"})
	case "far apart", "spread out", "far away", "far":
		return r.move(things, words{"together"})
	}
	if rest.drop("far") {
		rest = rest.after("filler")
	}
	excess := rest.take(excesses...)
	if rest.drop("up", "down"); excess == "" || len(rest) > 0 && !rest.startsWithAny("for", "on", "compared", "next", "in") {
		return nil, nil
	}
	return r.become(things, append(effort, opposites[excess]))
}

// want reads what follows "I'd like", "let's have" and "add": a thing of the scene and how it is to be,
// another model or size of one, or something new.
func (r *reader) want(verb string, said, w words) (operation.List, error) {
	if it := r.it(false); verb == "want" && it.err == nil && !it.guessed && len(w) > 0 && !w.startsWithAny("a", "an") { // Let's go with orange.
		if ops, err := r.restyle(it, w); err == nil {
			return ops, nil
		}
	}
	if !r.introduces(w) {
		ops, err := r.each(w, true, func(things referent, rest words) (operation.List, error) {
			if rest.drop("to"); len(rest) == 0 && len(things.source) > 0 {
				return r.takeOff(things, nil)
			} else if len(rest) == 0 {
				return nil, nil
			}
			return r.become(things, rest)
		})
		if ops != nil || err != nil && (verb != "add" || r.refers(w)) {
			return ops, err
		}
		if w.drop("the"); len(w) == 0 {
			return nil, r.unknown(w)
		}
	}
	chooses := said.has("use", "try", "pick", "choose", "find", "go", "switch", "change", "prefer", "rather", "show")
	return r.try(
		func() (operation.List, error) {
			if verb == "add" && !said.has("get") {
				return nil, nil
			}
			return r.variant(w, chooses)
		},
		func() (operation.List, error) { return r.add("add", w) },
	)
}

// variant reads "a bigger table", "a different armchair" and "a green sofa", where the scene has that
// thing and no place is given for a new one. After a verb that chooses, "another" is a different one.
func (r *reader) variant(w words, chooses bool) (operation.List, error) {
	if before, after, found := w.cut("sort"); found && after.drop("for", "of") && before.has("different", "another", "other", "new") { // another model for the sofa
		return r.each(after, false, func(things referent, rest words) (operation.List, error) {
			return plainly(rest, operation.Remodel{Things: things.ids()})
		})
	}
	if w.is("something") != "" && chooses {
		w = words{"a", "different", "one"}
	}
	if w.startsWithAny("another") && !chooses {
		return nil, nil
	}
	if rest := w; rest.count() > 0 {
		return nil, nil
	}
	another := w.drop("another")
	w.drop("a", "an", "some")
	for i := range w {
		qualities, noun := w[:i], join(words{"the"}, w[i:])
		if head, found := noun.before("sort"); found && len(head) == 1 {
			noun = words{"it"}
		} else if found && r.refers(head) {
			noun = head
		}
		found := r.references(noun, 0)
		if i == 0 && !another || len(found) == 0 || found[0].left > 0 || found[0].is(scenegraph.TargetRoom) && found[0].guessed {
			continue
		}
		things := found[0]
		if things.err != nil && (qualities.has("different") || slices.ContainsFunc(qualities, isComparative)) {
			return nil, refusal{things.err}
		} else if things.err != nil {
			continue
		}
		if !chooses && qualities.has("new") || qualities.has("big", "small", "large", "little", "tall", "tiny", "huge") && !chooses {
			return nil, nil
		}
		if qualities.drop("slightly", "completely", "totally") && qualities.is("different") != "" || qualities.is("different") != "" || i == 0 {
			return one(operation.Remodel{Things: things.ids()})
		}
		ops, err := r.restyle(things, w[:i])
		if err != nil {
			return nil, nil
		}
		if _, painted := ops[0].(operation.Paint); painted && !chooses && !slices.ContainsFunc(qualities, isComparative) {
			if t := things.all[0]; !unique(t) {
				return nil, nil
			}
			r.note(diagnostic.New(diagnostic.Assumed, "the %s that is there was made %s", things.all[0].Name, qualities).Try(`say "add" for one more`))
		}
		return ops, nil
	}
	return nil, nil
}

// outfitted reads "green sofa with yellow cushions", where the scene has a sofa.
func (r *reader) outfitted(w words) (operation.List, error) {
	at := slices.Index(w, "with")
	if at < 2 || at == len(w)-1 {
		return nil, nil
	}
	ops, _ := r.variant(w[:at], !w.startsWithAny("a", "an"))
	if ops == nil {
		return nil, nil
	}
	more, _ := r.variant(w[at+1:], true)
	things := r.references(words{"the", w[at-1]}, 0)
	if more != nil {
		return append(ops, more...), nil
	} else if len(things) == 0 || things[0].err != nil {
		return nil, unread(w[at:])
	}
	more, err := r.supply("give", things[0], w[at+1:])
	return append(ops, more...), err
}

// replaces returns a test of whether an operation puts another kind of thing in the place of some.
func replaces(things referent) func(operation.Operation) bool {
	return func(op operation.Operation) bool {
		replace, ok := op.(operation.Replace)
		return ok && replace.With.Name != things.all[0].Name
	}
}

// A refusal is an error after which no other reading is tried.
type refusal struct{ error }

func (e refusal) Unwrap() error { return e.error }

func isComparative(word string) bool {
	return len(word) > 2 && word[len(word)-2:] == "er" && words{word}.is(append(excesses, "roomier")...) != ""
}

// fragment reads a command with no verb: "a metre wider", "lamp on the desk", "a bigger table", "another chair".
func (r *reader) fragment(verb string, w words) (operation.List, error) {
	if verb != "" && !lexicon.Lookup(w[0]).Is(lexicon.Noun, lexicon.Adjective, lexicon.Adverb) {
		return nil, nil
	}
	n, _ := syntax.ReadNoun(w)
	indefinite := n != nil && (n.Determiner == "a" || n.Count > 0) && n.Name != "" && n.Head.Known() || w.startsWithAny("another") || w.startsWith("one", "more")
	ops, err := r.try(
		func() (operation.List, error) { return r.outfitted(w) },
		func() (operation.List, error) {
			if indefinite || !r.refers(w) {
				return nil, nil
			}
			return r.each(w, true, func(things referent, rest words) (operation.List, error) {
				if rest.drop("with") {
					return r.supply("give", things, rest)
				}
				renamed := rest.startsWithAny(":", "to", "into")
				if rest.drop(":", ","); len(rest) == 0 {
					return nil, nil
				}
				ops, err := r.become(things, rest)
				if !renamed && slices.ContainsFunc(ops, replaces(things)) { // Only a verb or an arrow takes a thing away.
					return nil, nil
				}
				return ops, err
			})
		},
		func() (operation.List, error) { return r.variant(w, !indefinite) },
		func() (operation.List, error) {
			it := r.it(false)
			if it.err != nil || w.is("around") != "" || it.guessed && !it.is(scenegraph.TargetRoom) || w.startsWithAny("another", "one") {
				return nil, nil
			}
			ops, _ := r.try(func() (operation.List, error) { return r.restyle(it, w) }, func() (operation.List, error) { return r.move(it, w) }, func() (operation.List, error) {
				if w.placeAt() > 0 {
					return r.turn(it, w)
				}
				return r.put("put", it, w)
			})
			return ops, nil
		},
		func() (operation.List, error) {
			if bare := n != nil && n.Determiner == "" && (n.Head.Concept() != nil && n.Plural || isNoun(n.Head.Text)) && lexicon.Lookup(w[0]).Known(); verb != "" || !indefinite && (!bare || r.refers(w)) || w.has("is", "are", "was", "were", "should") {
				return nil, nil
			}
			return r.add("add", w)
		},
	)
	return ops, err
}
