package grammar

import (
	"cmp"
	"strings"

	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// partOf reads "the leg of the chair", "its seat", "the desk surface" and "the top shelf".
func (r *reader) partOf(n *syntax.Noun, u use) (referent, bool) {
	if n.Is(lexicon.Portion, lexicon.Fitting) && n.Of != nil && n.Of.Determiner == "" && n.Of.Pronoun == "" { // a head of lettuce, a glass of water
		return referent{}, false
	}
	whole := r.wholeOf(n)
	switch {
	case whole == nil:
		return r.impliedWhole(n, u)
	case n.Is(lexicon.Opening) && !whole.Is(lexicon.Large, lexicon.Furniture): // the kitchen door
		return referent{}, false
	case n.Is(lexicon.Part) && n.Determiner == "a" && !u.target && n.Of == nil && n.Owner == nil: // A log burner is no part of a log.
		return referent{}, false
	case n.Is(lexicon.Part, lexicon.Region):
	case n.Is(lexicon.Fitting) && n.Is(lexicon.Shelving) && n.Owner != nil && (whole.Pronoun == "it" || r.likeliest(whole) != nil): // the cart's top shelf
	case n.Is(lexicon.Furniture) && !n.Is(lexicon.Shelving, lexicon.Fitting) || n.Head.Lemma == "stand": // a cello on its stand
		return referent{}, false
	case u.target && n.Determiner == "the" && n.Of != nil && n.Of.Determiner != "" && tangible(n.Of) && !n.Is(lexicon.Picture, lexicon.Likeness, lexicon.Container) && r.likeliest(n) == nil: // the keyboard of a laptop
	case u.target && (n.Is(lexicon.Fitting) || whole.Pronoun == "it" && !n.Head.Known() && u.kind != scenegraph.In):
	case !u.target || !n.Definite() || n.Of != nil || n.Owner != nil || !namesSmall(n) || !whole.Is(lexicon.Seat) || r.likeliest(n) != nil:
		return referent{}, false // All else is a thing of its own, but for the likes of "the sofa cushion".
	}
	if n.Head.Value(lexicon.Region) == string(scenegraph.On) {
		u.target, u.kind = true, scenegraph.On
	}
	found := r.refer(whole, u)
	found.part = partName(n)
	return found, !found.empty()
}

// partName returns a part as a relation names it. The surface that things go on anyway has no name.
func partName(n *syntax.Noun) string {
	if n.Head.Value(lexicon.Part) != "" || n.Head.Lemma == "surface" || n.Is(lexicon.Surface) && !n.Is(lexicon.Seat) {
		return ""
	}
	if len(n.Words) > 1 {
		if which := lexicon.Lookup(n.Words[len(n.Words)-2]); which.Is(lexicon.Region, lexicon.Ordinal, lexicon.Level) {
			return which.Text + " " + n.Head.Lemma
		}
	}
	return n.Head.Lemma
}

// wholeOf returns the phrase that names what n is a part of, or nil.
func (r *reader) wholeOf(n *syntax.Noun) *syntax.Noun {
	if whole := cmp.Or(n.Of, n.Owner); whole != nil || len(n.Words) < 2 {
		return whole
	}
	whole := the(n.Words[len(n.Words)-2])
	switch {
	case !whole.Is(lexicon.Noun) || whole.Is(lexicon.Adjective):
		return nil
	case whole.Is(lexicon.Room, lexicon.Place, lexicon.Large), whole.Is(lexicon.Furniture) && !n.Is(lexicon.Fitting), r.likeliest(whole) != nil:
		return whole
	}
	return nil
}

// the returns the phrase "the " + noun.
func the(noun string) *syntax.Noun {
	head := lexicon.Lookup(noun)
	return &syntax.Noun{Determiner: "the", Head: head, Name: head.Lemma, Words: []string{head.Lemma}}
}

// impliedWhole finds the owner of a part that is named alone, as the target of a relation.
func (r *reader) impliedWhole(n *syntax.Noun, u use) (referent, bool) {
	if !u.target || !n.Is(lexicon.Part, lexicon.Fitting) || n.Is(lexicon.Opening) {
		return referent{}, false
	}
	if t := r.recent(func(t *thing) bool { return strings.HasSuffix(t.name, " "+n.Head.Lemma) && !u.subject.has(t) }); t != nil && n.Definite() && len(n.Words) == 1 && !n.Is(lexicon.Fitting) { // the arm, of a robot arm
		return referent{things: group{{thing: t}}}, true
	}
	part, usual := partName(n), n.Head.Value(lexicon.Part)
	var owns func(*thing) bool
	switch {
	case usual != "" && r.likeliest(the(usual)) != nil:
		owns = func(t *thing) bool { return strings.HasSuffix(t.name, usual) }
	case usual != "" && the(usual).Is(lexicon.Surface), n.Is(lexicon.Surface) && n.Definite() && r.likeliest(n) == nil: // the countertop
		owns = isTable
	case n.Is(lexicon.Shelving) && part != n.Head.Lemma:
		owns = func(t *thing) bool { return t.is(lexicon.Shelving) || t.bears() && !t.small() && r.likeliest(n) == nil }
	case n.Is(lexicon.Part) && n.Definite() && usual == "":
		owns = func(t *thing) bool { return !t.small() && !t.is(lexicon.Opening, lexicon.Covering) }
	default:
		owns = func(*thing) bool { return false }
	}
	switch t := r.recent(func(t *thing) bool { return !u.subject.has(t) && owns(t) }); {
	case t != nil:
		return referent{things: group{{thing: t}}, part: part}, true
	case usual != "":
		return r.refer(the(usual), u), true
	case n.Is(lexicon.Part) && u.kind == scenegraph.On && len(u.subject) > 0 && !n.Plural: // a bird on a branch
		return r.introduce(n), true
	}
	return referent{}, false
}
