package grammar

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// shareIn returns how far the first of some words that says so has something open.
func shareIn(words []string) (share float64, said bool) {
	for _, text := range words {
		if word := lexicon.Lookup(text); word.Is(lexicon.Openness) {
			share, _ = strconv.ParseFloat(word.Value(lexicon.Openness), 64) // The lexicon has checked it.
			return share, true
		}
	}
	return 0, false
}

func motionOf(n *syntax.Noun) concept.Motion {
	if n == nil || n.Head.Text == "" {
		return ""
	}
	words := strings.Fields(n.Head.Lemma)
	return concept.PartOfAnything(words[len(words)-1]).Moves
}

func (t *thing) opens() bool { return t != nil && concept.For(t.name).Opens }

// jointOf reads "the open top drawer", "the fridge's open door" and "in a drawer of the desk": a part that moves, as the thing that has it.
func (r *reader) jointOf(n *syntax.Noun, u use) (referent, bool) {
	_, said := shareIn(n.Words)
	drawer := motionOf(n) == concept.Slides
	if motionOf(n) == "" || !said && (!drawer || !u.target || u.kind != scenegraph.In) {
		return referent{}, false
	}
	whole, words := cmp.Or(n.Of, n.Owner), strings.Fields(n.Name)
	if whole == nil && len(words) > 1 && concept.For(strings.Join(words[:len(words)-1], " ")).Opens {
		whole = the(strings.Join(words[:len(words)-1], " "))
	}
	cased := func(t *thing) bool {
		lidded := concept.PartOfAnything(n.Head.Lemma).Level == concept.Highest
		return t.opens() && !t.is(lexicon.Opening) && !u.subject.has(t) && (!drawer || !t.small()) && (!lidded || !concept.For(t.name).Has(concept.Worktop))
	}
	var found referent
	switch last := r.recent(cased); {
	case whole != nil && (whole.Is(lexicon.Room) || whole.Pronoun == "it" && last == nil):
		return referent{}, false
	case whole != nil && (whole.Pronoun != "it" || last == nil):
		found = r.refer(whole, u)
	case last != nil && n.Definite() && (whole != nil || !n.Is(lexicon.Opening) || r.room == nil && r.likeliest(the(n.Head.Lemma)) == nil):
		found = referent{things: group{{thing: last}}}
	case drawer:
		alone := the(n.Head.Lemma)
		alone.Span, alone.Traits = n.Span, syntax.Traits{Color: n.Color, Material: n.Material}
		found = r.introduce(alone)
	default:
		return referent{}, false
	}
	if r.setOpen(found.things, n); u.target {
		found.part = jointName(n, found.things.first().thing)
	}
	return found, !found.empty()
}

// jointName returns the words of a phrase that say which joint it means.
func jointName(n *syntax.Noun, whole *thing) string {
	all := strings.Fields(strings.Join(n.Words, " "))
	noun := all[len(all)-1]
	if n.Plural {
		noun += "s"
	}
	which := slices.DeleteFunc(all[:len(all)-1], func(word string) bool {
		if kind := concept.For(word); kind.Opens { // the freezer door, of a fridge
			return whole == nil || n.Owner == nil && n.Of == nil || kind == concept.For(whole.name)
		}
		return !lexicon.Lookup(word).Is(lexicon.Region, lexicon.Ordinal, lexicon.Level, lexicon.Side) && concept.PartOfAnything(word) == concept.Part{}
	})
	return strings.Join(append(which, noun), " ")
}

// setOpen notes how far a phrase says that a part of some things is open, and reports whether it does.
func (r *reader) setOpen(things group, n *syntax.Noun) bool {
	share, said := shareIn(n.Words)
	if !said || motionOf(n) == "" || len(things) == 0 {
		return false
	}
	for _, t := range things {
		if t.open = maps.Clone(t.open); t.open == nil {
			t.open = scenegraph.Shares{}
		}
		t.open[jointName(n, t.thing)] = share
	}
	return true
}

// shares returns what is open of a thing. "An open book" is a kind of book, and has no joint.
func (t *thing) shares() *scenegraph.Shares {
	shares := scenegraph.Shares{}
	if share, said := shareIn(t.words); said && t.opens() && share > 0 {
		shares[scenegraph.OpenMain] = share
	} else if said && t.opens() {
		shares[scenegraph.OpenAll] = 0
	}
	if maps.Copy(shares, t.open); len(shares) == 0 {
		return nil
	}
	return &shares
}

// mass returns the kilograms that a word such as "5-kg" gives a thing, or zero.
func (t *thing) mass() float64 {
	for _, word := range t.words {
		number, unit, _ := strings.Cut(word, "-")
		if amount, err := strconv.ParseFloat(number, 64); err == nil && amount > 0 && amount < 1e6 {
			if kilograms, _ := strconv.ParseFloat(lexicon.Lookup(unit).Value(lexicon.Weight), 64); kilograms > 0 {
				return amount * kilograms
			}
		}
	}
	return 0
}
