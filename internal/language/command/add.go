package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// introduces reports whether words start with a new thing: "a cup", but not "the cup" or "two of the cups".
func (r *reader) introduces(w words) bool {
	if rest := w; r.share(&rest) != nil && (rest.startsWithAny("the", "those", "these", "them", "my") || w.startsWithAny("half")) && r.refers(rest) {
		return false
	}
	n, _ := syntax.ReadNoun(w)
	if rest := w; rest.count() > 0 || w.startsWithAny("a", "an", "another", "some", "more") {
		return true
	}
	return !r.refers(w) && (n == nil || !n.Definite())
}

// takesOld reports whether "a book" or "one cushion" is one that the scene has. It is after a verb that
// only moves, if it is singled out by "one", and if it is dropped from furniture to the floor.
func (r *reader) takesOld(said, w words) bool {
	found, at := r.references(w, 0), w.placeAt()
	if len(found) == 0 || found[0].err != nil || found[0].noun == nil || found[0].noun.Another || w[:at].has("more", "another", "new", "extra", "second", "third") {
		return false
	}
	kind, _ := r.scene.Select(operation.Selector{Name: found[0].noun.Name, All: true})
	thrown := said.peek("throw") != "" && w[at:].has("floor", "ground") && found[0].all[0].On != ""
	return said.peek("shift") != "" || len(kind) > 1 && (w[0] == "one" || thrown)
}

// supply reads "give the cat a hat", "fill the bowl with apples" and "surround the table with chairs".
func (r *reader) supply(verb string, things referent, w words) (operation.List, error) {
	if verb == "give" {
		if things.is(scenegraph.TargetRoom) {
			return r.command(join(words{"want"}, w))
		}
		if ops, _ := r.turn(things, w); ops != nil && w.has("turn") {
			return ops, nil
		}
		if ops, err := r.restyle(things, w); err == nil {
			return ops, nil
		}
	} else if !w.drop("with", "in") {
		return nil, fault.Inputf(`it does not say with what; say it as in "fill the bowl with apples"`)
	}
	if len(w) == 0 {
		return nil, unread(words{verb})
	}
	if n, _ := syntax.ReadNoun(w); verb != "give" && n != nil && n.Plural && n.Count == 0 && n.Determiner == "" {
		amount := "several"
		if concept.For(things.all[0].Name).Has(concept.Shelving) && concept.For(n.Name).Has(concept.Shelved) {
			amount = "dozens of"
		}
		w = join(strings.Fields(amount), w)
	}
	where := words{"around"}
	if verb != "surround" {
		where = suits(newThing(w), things.all[0])
	}
	if at := w.placeAt(); at < len(w) { // The desk needs a lamp on it.
		w, where = w[:at], w[at:]
		if where.has("it", "them") {
			where = where[:len(where)-1]
		} else if where.startsWith("on", "top") {
			where = append(where[:2:2], "of")
		}
	}
	r.topic = things.all
	if n, _ := syntax.ReadNoun(w); len(things.all) > 1 && n != nil && !n.Plural {
		return r.add("add", join(w, where, words{"each", "of", "them"}))
	}
	return r.add("add", join(w, where, words{map[bool]string{true: "them", false: "it"}[len(things.all) > 1]}))
}

// forEveryone reads "give everyone a plate" and "add plates, one per chair" as one for each seat, or for each of what is named.
func (r *reader) forEveryone(w words) words {
	rest, hosts := w, words(nil)
	if before, after, found := w.cut("per"); found && len(before) > 2 && before[len(before)-1] == "one" {
		rest, hosts = trim(before[:len(before)-1]), after
	}
	verb := takeVerb(&rest)
	if all := verb == "give" && rest.take("everyone") != ""; all && hosts == nil {
		for _, name := range []string{"person", "chair", "stool"} {
			if hosts == nil && r.has(name, false) {
				hosts = words{name}
			}
		}
	} else if !all && verb != "add" && verb != "want" && verb != "put" {
		return w
	}
	if hosts == nil || len(rest) == 0 || rest.placeAt() < len(rest) {
		return w
	}
	if n, _ := syntax.ReadNoun(rest); n != nil && n.Plural && n.Count == 0 {
		rest = join(words{"a"}, n.Words)
	}
	return join(words{"add"}, rest, words{"for", "each"}, hosts)
}

// lays returns the words that put one of a thing on the table for each of some seats, or nil if they are
// no such seats or it is nothing to eat or drink from.
func (r *reader) lays(said words, seats referent) words {
	c := concept.For(newThing(said).Name)
	if !said.startsWithAny("a", "an", "one") || !concept.For(seats.all[0].Name).Has(concept.DrawnUp) || !slices.Contains(c.On, "table") && !c.Has(concept.Container) {
		return nil
	}
	all, _ := r.scene.Select(operation.Selector{All: true})
	tables := list.Keep(all, func(t Thing) bool {
		return concept.For(t.Name).Has(concept.SatAt | concept.SatRound | concept.WorkedAt)
	})
	if len(tables) == 0 {
		return nil
	}
	table := slices.MinFunc(tables, func(a, b Thing) int {
		return cmp.Compare(a.At.Distance(seats.all[0].At), b.At.Distance(seats.all[0].At))
	})
	return join(words{strconv.Itoa(len(seats.all))}, said[1:], words{"on", "the"}, split(table.Name))
}

// newThing returns what is known of the thing that some words bring in.
func newThing(w words) Thing {
	n, _ := syntax.ReadNoun(w)
	if n == nil {
		return Thing{}
	}
	return Thing{Name: n.Name, Size: concept.For(n.Name).Size}
}

// sameKind gives "two more chairs" the name that the scene's chairs have, such as "dining chair".
func (r *reader) sameKind(w words) words {
	at := slices.IndexFunc(w, func(word string) bool { return word == "more" || word == "another" || word == "extra" }) + 1
	if at == 0 || at == len(w) || at > w.placeAt() || at+1 < len(w) && w[at+1:].placeAt() > 0 {
		return w
	}
	things, err := r.scene.Select(operation.Selector{Name: lexicon.Lookup(w[at]).Lemma, All: true})
	if err != nil {
		return w
	}
	name := split(things[len(things)/2].Name)
	if len(name) < 2 || name[len(name)-1] != lexicon.Lookup(w[at]).Lemma {
		return w
	}
	return join(w[:at], name[:len(name)-1], w[at:])
}

// add reads new things, and where they go.
func (r *reader) add(verb string, w words) (operation.List, error) {
	if w = draped(newThing(w), w); r.has(newThing(w).Name, false) { // a second monitor next to the first
		r.noun = newThing(w).Name
	}
	if rest := w; rest.drop("another") || rest.count() > 0 && rest.drop("more") || rest.drop("one") { // another one, two more
		if rest.drop("one", "ones"); rest.startsWith("of", "those") || rest.startsWith("of", "them") || rest.startsWith("of", "these") {
			rest = rest[2:]
		}
		if it := r.it(false); rest.placeAt() == 0 && !it.guessed && it.err == nil {
			w = join(w[:len(w)-len(rest)].without("one", "ones", "of", "those", "them", "these"), split(it.all[0].Name), rest)
		}
	}
	w = r.sameKind(w)
	if len(w) > 1 && w[0] == "another" { // The passage has no first one.
		w = join(words{"a"}, w[1:])
	}
	if i := slices.Index(w, "one"); i > 1 && w.startsWithAny("a", "an") && w[i+1:].placeAt() == 0 && !w[:i].has("the") { // a blue one
		if it := r.it(false); !it.guessed && it.err == nil {
			w = join(w[:i], split(it.all[0].Name), w[i+1:])
		}
	}
	// "Add a lamp to the desk" puts it there, and "to the room" says nothing.
	for i := 1; i < len(w)-1; i++ {
		rest := w[i+1:]
		if found := r.references(rest, 0); len(found) > 0 && found[0].is(scenegraph.TargetRoom) && w[i:].startsWithAny("to", "in", "into", "for") && (!found[0].guessed || !w[:i].has("with")) {
			w = join(w[:i], rest[len(rest)-found[0].left:])
		} else if w[i] == "for" && len(found) > 0 && found[0].err == nil && r.lays(w[:i], found[0]) != nil && found[0].left == 0 {
			w = r.lays(w[:i], found[0]) // a plate for each chair
			break
		} else if (w[i] == "to" || w[i] == "for" && len(found) > 0) && !lexicon.Lookup(w[i-1]+" to").Is(lexicon.Preposition) {
			w = join(w[:i], r.destination(newThing(w), rest), rest)
		}
	}
	if last := len(w) - 1; last > 0 && w[last:].startsWithAny("in", "down", "up", "there") {
		w = w[:last]
	}
	if at := w.placeAt(); manners[verb] != "" && at < len(w) {
		w = join(w[:at], words{manners[verb]}, w[at:])
	} else if verb == "hang" && r.scene.Indoors() && !concept.For(newThing(w).Name).Has(concept.Ceiling|concept.Luminous) {
		w = append(w, "on", "the", "wall")
	}
	objects, relations, err := r.newPassage(w).read(w)
	if err != nil {
		return nil, err
	}
	if n, _ := syntax.ReadNoun(w); len(objects) == 0 && n.Is(lexicon.Room) {
		return nil, errNoSuchPlace
	} else if len(objects) == 0 {
		return nil, fault.Inputf(`it names nothing new; say "add a lamp" or "add another chair"`)
	}
	if slices.Contains([]string{"stack", "row", "pile", "scattered"}, verb) && objects[0].Count > 1 {
		objects[0].Arrangement = scenegraph.Arrangement(verb)
	}
	if verb == "centre" {
		relations = centred(relations)
	}
	return one(operation.Add{Objects: objects, Relations: relations})
}
