package command

import (
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/language/lexicon"
	"setpiece/operation"
)

// Repeats reports whether an edit only says to do the one before again.
func Repeats(text string) bool { return trim(split(text)).is("again") != "" }

// Undoes reports whether an edit only says to take the one before back.
func Undoes(text string) bool { return trim(split(text)).is("take back") != "" }

// echo reads a command that leans on the one before: "again", "the same for the rug", "the chairs too".
func (r *reader) echo(w words) (operation.List, error) {
	before := *r
	before.previous = nil
	if w.is("again") != "" || r.previous.has("different") && (w.String() == "another" || w.String() == "another one") {
		if r.previous == nil {
			return nil, refusal{fault.Inputf("there is no edit in words to repeat; say what to change")}
		}
		return before.command(r.previous)
	}
	said := w.take("likewise") != "" || r.additive
	found := r.lists(w, mostListed)
	if !said || r.previous == nil || len(found) == 0 || found[0].left > 0 || r.introduces(w) {
		return nil, nil
	}
	rest := r.previous
	if verb := takeVerb(&rest); verb == "" || r.introduces(rest) && verb != "remove" {
		return nil, nil
	}
	verb := r.previous[:len(r.previous)-len(rest)]
	var readings []reading
	for _, old := range slices.Backward(r.lists(rest, mostListed)) {
		readings = append(readings, func() (operation.List, error) { return before.command(join(verb, w, rest[len(rest)-old.left:])) })
	}
	if readings == nil { // It is gone.
		return before.command(join(verb, w))
	}
	return r.try(readings...)
}

// fused returns "remove the mug" and "put a vase in its place" as the one command that they are, or nil.
func (r *reader) fused(first, second words) words {
	if taken, goal := first, second; takeVerb(&taken) == "take" && slices.Contains(placing, takeVerb(&goal)) && goal.startsWithAny("it", "them") { // Take the mug and put it there.
		if found := r.references(taken, mostPlaces); len(found) > 0 && found[0].left == 0 && !r.introduces(taken) {
			return join(second[:len(second)-len(goal)], taken, goal[1:])
		}
	}
	if verb, spared := first.peek(verbs...), second; (verb == "remove" || verb == "clear") && spared.drop("keep", "leave") { // Clear the desk, but keep the lamp.
		if spared, _ = spared.before("untouched"); spared.startsWithAny("the") && spared.placeAt() == len(spared) && !spared.has("rest") {
			return join(first, words{"except"}, spared)
		}
	}
	second, refills := second.before("in its place")
	if verb := takeVerb(&second); !refills || verb != "put" && verb != "add" && verb != "hang" || !second.startsWithAny("a", "an", "some") && second.peek("only") == "" && !startsWithCount(second) {
		return nil
	}
	if verb := takeVerb(&first); verb != "remove" {
		return nil
	}
	return join(words{"replace"}, first, words{"with"}, second)
}

func startsWithCount(w words) bool { return w.count() > 0 }

// punctuate supplies what haste leaves out between commands: "teapot red mugs blue", "no cat no dog",
// "it is ugly, should be white".
func (r *reader) punctuate(w words) (all words) {
	for i, word := range w {
		switch named := i > 0 && r.has(w[i-1], false); {
		case word == "no" && named,
			i > 1 && i+1 < len(w) && r.has(w[i-2], false) && lexicon.Lookup(w[i-1]).Is(lexicon.Color) && lexicon.Lookup(w[i+1]).Is(lexicon.Color) && r.has(word, false):
			all = append(all, ",")
		case word == "should" && i > 0 && w[i-1] == "," && w[:i].has("is", "'s", "looks"):
			all = append(all, "it")
		case word == "and" && w[i+1:].startsWithAny("onto", "into") && w[:i].has("off", "out"):
			continue
		}
		all = append(all, word)
	}
	return all
}

// spellOut gives each quality of "the red and blue cubes" the noun, if the scene has one of each.
func (r *reader) spellOut(w words) words {
	for i := 0; i+4 < len(w); i++ {
		noun := lexicon.Lookup(w[i+4])
		if w[i] != "the" || w[i+2] != "and" || !noun.Plural || !lexicon.Lookup(w[i+1]).Is(lexicon.Adjective, lexicon.Ordinal) || !lexicon.Lookup(w[i+3]).Is(lexicon.Adjective, lexicon.Ordinal) {
			continue
		}
		a, b := words{"the", w[i+1], noun.Lemma}, words{"the", w[i+3], noun.Lemma}
		if one, other := r.references(a, 0), r.references(b, 0); len(one) > 0 && len(other) > 0 && one[0].err == nil && other[0].err == nil && !slices.Equal(one[0].all, other[0].all) {
			w = join(w[:i], a, words{"and"}, b, w[i+5:])
		}
	}
	return w
}

// respelt reads a command once more, with each word that is not known taken for a slip of the hand.
func (r *reader) respelt(w words) (operation.List, error) {
	const shortest = 4 // letters, as shorter words are too like each other
	things, _ := r.scene.Select(operation.Selector{All: true})
	var names, others []string
	for _, t := range things {
		names = append(names, strings.Fields(t.Name)...)
	}
	for _, list := range phrases() {
		for _, phrase := range list {
			others = append(others, phrase...)
		}
	}
	slices.Sort(others)
	mended := slices.Clone(w)
	for i, word := range w {
		if len(word) < shortest || lexicon.Lookup(word).Known() || slices.Contains(others, word) || slices.Contains(names, word) || strings.ContainsAny(word, "0123456789") {
			continue
		}
		meant, ok := suggest.Closest(word, slices.Concat(names, others))
		if !ok || meant[0] != word[0] || len(meant) < shortest {
			meant = lexicon.Correct(word)
		}
		if meant != "" {
			mended[i] = meant
			r.note(diagnostic.New(diagnostic.Assumed, "%.60q was taken for %q", word, meant))
		}
	}
	if slices.Equal(mended, w) {
		return nil, nil
	}
	ops, _ := r.command(opening(mended))
	return ops, nil
}
