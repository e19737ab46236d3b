package command

import (
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// comparatives gives, for a verb such as "shrink", the word that says the same after "make".
var comparatives = map[string]string{
	"enlarge": "bigger", "shrink": "smaller", "widen": "wider", "narrow": "narrower", "lengthen": "longer", "shorten": "shorter",
	"deepen": "deeper", "darken": "darker", "lighten": "lighter", "double": "twice", "triple": "thrice", "halve": "half",
}

// The meanings of verbs in words.toml: those that say where a thing is to be, those that may serve
// twice in a clause, and all of them.
var (
	placing    = []string{"put", "drop", "stand", "lay", "lean", "hang", "centre", "stack", "row", "pile", "scattered", "spread", "gather"}
	repeatable = append([]string{"add", "want", "make", "paint", "turn", "replace", "swap"}, placing...)
	verbs      = append([]string{
		"give", "fill", "cover", "surround", "copy", "remove", "keep", "take", "clear", "raise", "lower", "face", "straighten", "flip", "overturn", "topple", "undo", "tidy", "match", "open", "close",
		"enlarge", "shrink", "widen", "narrow", "lengthen", "shorten", "deepen", "darken", "lighten", "double", "triple", "halve",
	}, repeatable...)
)

// takeVerb takes a verb, also in the form that follows "how about" and "would you mind".
func takeVerb(w *words) string {
	rest := *w
	verb := rest.take(verbs...)
	if verb != "" && verb != "want" {
		*w = rest
		return verb
	}
	if len(rest) > 1 && lexicon.Lookup(rest[0]).Form == lexicon.Ing && !isNoun(rest[1]) {
		stem := strings.TrimSuffix(rest[0], "ing")
		for _, plain := range []string{stem, stem + "e", stem[:len(stem)-1]} {
			after := join(words{plain}, rest[1:])
			if second := after.take(verbs...); second != "" {
				*w = rest[len(rest)-len(after):]
				return second
			}
		}
	}
	for i := 2; verb == "" && i < len(rest); i++ { // Knock the vase over.
		if whole := (words{rest[0], rest[i]}); rest[1:].startsWithAny("the", "it", "them", "all", "both", "that", "those") && whole.is(verbs...) != "" {
			*w = join(rest[1:i], rest[i+1:])
			return whole.is(verbs...)
		}
	}
	*w = rest
	return verb
}

// imperative reads a command that starts with a verb, whose words are said.
func (r *reader) imperative(verb string, said, w words) (operation.List, error) {
	switch {
	case verb == "":
		return nil, nil
	case verb == "undo":
		return nil, fault.Inputf("that is no change to the scene; use --undo, without a text")
	case verb == "want", verb == "add":
		return r.want(verb, said, w)
	case verb == "clear":
		return r.clear(w)
	case verb == "tidy" && len(w.after("neatly")) == 0:
		return r.tidy(scenery(scenegraph.TargetRoom), nil)
	case verb == "remove" && said.peek("not so many") != "" && startsWithCount(w): // We do not need two lamps.
		if w.count(); r.plural(w) {
			return r.counted("", join(words{"one", "fewer"}, w))
		}
		return r.imperative(verb, nil, w)
	case slices.Contains(placing, verb) && r.introduces(w) && !r.takesOld(said, w):
		return r.add(verb, w)
	case verb == "make" && w.startsWithAny("another"), verb == "make" && said.has("make") && w.startsWithAny("a", "an") && !r.refers(w):
		return r.add("add", w)
	}
	if ops, err := r.walls(verb, w); ops != nil || err != nil {
		return ops, err
	}
	if w.startsWithAny("out", "in", "back", "over", "up", "down", "away", "forward") && w[1:].peek("same", "it", "them") != "" || w.startsWith("out", "one") { // Pull out the chair.
		w = join(w[1:], w[:1])
	}
	attribute, w := takeAttribute(w)
	lastFirst := slices.Contains(placing, verb) || verb == "make" || verb == "copy"
	return r.each(w, lastFirst, func(things referent, rest words) (operation.List, error) {
		attribute, verb := attribute, verb
		if things.located && len(rest) == 0 && len(things.source) == 0 && slices.Contains(placing, verb) {
			return nil, nil // The place says where they are to go.
		}
		if after := rest; attribute == "" {
			after.drop("'s")
			if attribute = after.take(attributes...); attribute != "" {
				rest = after
			}
		}
		if len(said) == 1 && len(rest) > 0 { // Throw the broom away.
			whole := join(said, rest)
			parted := whole.take(verbs...)
			goesOn := slices.Contains([]string{"replace", "enlarge", "shrink", "row", "stack", "pile", "spread"}, parted) // Scale it up by half.
			if len(whole) < len(rest) && parted != "want" && parted != "add" && (len(whole) == 0 || goesOn) {
				verb, rest = parted, whole
			}
		}
		if attribute != "" {
			return r.attribute(verb, attribute, things, rest)
		}
		return r.act(verb, things, rest)
	})
}

// act reads the rest of a command whose things are known.
func (r *reader) act(verb string, things referent, w words) (operation.List, error) {
	if rest := w; rest.drop("to") && len(things.all) > 1 && (verb == "enlarge" || verb == "shrink") { // Bump the chairs up to five.
		if n := rest.count(); n > 0 && len(rest) == 0 {
			return r.toCount(things.all, n)
		}
	}
	if comparative := comparatives[verb]; comparative != "" {
		return r.compare(comparative, things, w)
	}
	switch verb {
	case "make":
		return r.become(things, w)
	case "paint":
		return r.restyle(things, w)
	case "match":
		return r.try(func() (operation.List, error) { return r.restyle(things, join(words{"match"}, w.after("instead"))) }, func() (operation.List, error) { return r.restyle(things, w) })
	case "tidy":
		return r.tidy(things, w)
	case "raise", "lower":
		return r.raise(things, verb == "raise", w)
	case "keep":
		return r.keep(things, w)
	case "remove":
		return r.remove(things, w)
	case "take":
		return r.takeOff(things, w)
	case "give", "fill", "cover", "surround":
		return r.supply(verb, things, w)
	case "copy":
		return r.copy(things, w)
	case "swap":
		return r.swap(things, w)
	case "replace":
		return r.replace(things, w)
	case "turn":
		return r.try(func() (operation.List, error) { return r.turn(things, w) }, func() (operation.List, error) { return r.become(things, w) })
	case "face":
		w.drop("to")
		return r.face(things, w)
	case "straighten":
		return plainly(w, operation.Turn{Things: things.ids(), Square: true})
	case "flip", "overturn":
		if verb == "flip" && len(w) == 0 && concept.For(things.all[0].Name).Has(concept.Furniture) {
			w = words{"around"}
		}
		if len(w) > 0 && w.is("upside-down") == "" {
			return r.act("turn", things, w)
		}
		return one(operation.Tip{Things: things.ids(), Posture: scenegraph.UpsideDown})
	case "topple":
		w.take("lying")
		return plainly(w, operation.Tip{Things: things.ids(), Posture: scenegraph.Lying})
	}
	return r.put(verb, things, w)
}

// plainly returns an operation, if no words are left that might say more.
func plainly(w words, op operation.Operation) (operation.List, error) {
	if len(w.after("neatly")) > 0 {
		return nil, unread(w)
	}
	return one(op)
}

func (r *reader) remove(things referent, w words) (operation.List, error) {
	if len(w) > 0 && w.is("gone") == "" {
		return nil, unread(w)
	}
	if things.guessed {
		return nil, errNoAntecedent
	}
	return one(operation.Remove{Things: append(things.ids(), ids(things.contents)...)})
}

// takeOff reads "take the cup off the table", "take the cup to the sink" and "take the cat away".
func (r *reader) takeOff(things referent, w words) (operation.List, error) {
	switch {
	case len(things.source) > 0 && len(w) == 0 && !things.all[0].Fixed && (things.source[0].ID == corner || strings.HasPrefix(things.source[0].ID, scenegraph.TargetWall)):
		return one(operation.Approach{Things: things.ids(), Target: operation.IDs(scenegraph.TargetRoom), Steps: 0.5})
	case len(things.source) > 0 && len(w) == 0 && !things.all[0].Fixed && things.source[0].ID != scenegraph.TargetGround:
		source := things.source[0]
		below := operation.IDs(scenegraph.TargetGround)
		if source.On != "" {
			below = operation.IDs(source.On)
		}
		relations := []operation.Relation{{Subject: things.ids(), Type: scenegraph.On, Target: below}}
		if len(things.source) == 1 {
			relations = append(relations, operation.Relation{Subject: things.ids(), Type: scenegraph.Near, Target: operation.IDs(source.ID)})
		}
		return one(operation.Relate{Relations: relations})
	case len(w) == 0 || w.is("gone") != "" || w.String() == "off":
		return r.remove(things, nil)
	}
	return r.put("put", things, w)
}

// clear reads "clear the table" and "clear the books off the table".
func (r *reader) clear(w words) (operation.List, error) {
	return r.each(w, false, func(things referent, rest words) (operation.List, error) {
		if len(things.source) > 0 || things.sweeping {
			return r.remove(things, rest)
		}
		rest.drop("off", "out")
		if rest.startsWithAny("onto", "into") { // Empty the bowl onto the table.
			return r.imperative("put", nil, join(words{"everything", "from"}, w[:len(w)-things.left], rest))
		}
		if things.is(scenegraph.TargetRoom) {
			return r.imperative("remove", nil, join(words{"everything"}, rest))
		}
		return r.imperative("remove", nil, join(words{"everything", "from"}, w[:len(w)-things.left], rest))
	})
}

// keep reads "keep only the table", which spares what stands on that.
func (r *reader) keep(things referent, w words) (operation.List, error) {
	if len(w) > 0 {
		return nil, unread(w)
	}
	s := operation.Selector{All: true, Except: things.ids()}
	if things.noun != nil && (things.noun.Count > 0 || things.partial) { // Keep only two chairs.
		s.Name = things.noun.Name
	}
	others, err := r.scene.Select(s)
	if err != nil {
		return nil, err
	}
	return one(operation.Remove{Things: ids(others)})
}

// copy reads "copy the chair", with "twice", "3 times" or a place for the copy.
func (r *reader) copy(things referent, w words) (operation.List, error) {
	op := operation.Copy{Things: things.ids()}
	if rest := w; rest.take("twice") != "" {
		op.Copies, w = 2, rest
	} else if n := rest.count(); n > 0 && rest.after("more").peek("times") != "" {
		op.Copies, w = n, rest.after("more", "times")
	}
	if w.drop("once"); len(w) == 0 {
		return one(op)
	}
	things.selectors = operation.Things{{Last: true}}
	placed, err := r.put("put", things, w)
	return append(operation.List{op}, placed...), err
}

// swap reads "swap the two chairs" and "swap the cat with the dog", or else a replacement.
func (r *reader) swap(things referent, w words) (operation.List, error) {
	rest := w
	if rest.take("instead") == "" {
		if rest.drop("places", "positions", "around", "round", "over"); len(rest) > 0 {
			return nil, unread(w)
		}
		if len(things.all) == 1 {
			return one(operation.Remodel{Things: things.ids()})
		}
		return one(operation.Swap{Things: things.ids()})
	}
	if r.introduces(rest) {
		return r.replace(things, w)
	}
	return r.each(rest, false, func(other referent, rest words) (operation.List, error) {
		return plainly(rest, operation.Swap{Things: append(things.ids(), other.ids()...)})
	})
}
