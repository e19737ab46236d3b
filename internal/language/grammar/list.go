package grammar

import (
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// continues reports whether n is one more in the list that open phrase i belongs to.
func (r *reader) continues(i int, n *syntax.Noun) bool {
	f, sep := r.open[i], r.before()
	bare := n.Determiner == "" && n.Count == 0
	switch means := f.link.means; {
	case means == lexicon.MeansLack: // no rug or lamp
		goesOn := bare || r.endsWithOr() || f.link.whole && (plainAnd(sep) || n.Definite() && r.likeliest(n) == nil) && sep.Word.Text != "but"
		return sep.Word.Value(lexicon.Joiner) == "or" || goesOn && !n.Only && !r.placesItself(r.at)
	case means == lexicon.MeansPurpose || means == lexicon.MeansMade: // for books and toys
		return bare && (plainAnd(sep) || !r.placesItself(r.at)) || !tangible(n) && !n.Is(lexicon.Room, lexicon.Region)
	case f.link.where != nil:
		return r.continuesTargets(f, n)
	case len(f.link.host) == 0 || n.Pronoun == "one" && (n.Color == "" || !plainAnd(sep) || f.things.first().thing == nil || f.things[0].Color == ""):
		return false
	case !tangible(n) || n.Is(lexicon.Fitting) && !n.Is(lexicon.Opening) && !r.placesItself(r.at):
		return !n.Is(lexicon.Room, lexicon.Place, lexicon.Region)
	case r.yieldsToOuterList(i, n), len(f.things) == 0 && n.Is(lexicon.Being, lexicon.Large) && !r.placesItself(r.at): // a chair with four legs and a cat
		return false
	}
	return r.continuesCompanions(f, n)
}

// endsWithOr reports whether the phrase being read is in the middle of a list whose last comes after "or".
func (r *reader) endsWithOr() bool {
	for i := r.at; i < r.at+mostListed && r.sentence.At(i).Kind == syntax.Separator && r.sentence.At(i+1).Kind == syntax.Nominal; i += 2 {
		if joiner := r.sentence[i].Word; joiner.Text != "" {
			return joiner.Value(lexicon.Joiner) == "or"
		}
	}
	return false
}

func plainAnd(sep syntax.Phrase) bool { return sep.Word.Text != "" && !sep.Comma }

// continuesTargets decides "next to a sofa and a chair". Nothing is on two things at once.
func (r *reader) continuesTargets(f frame, n *syntax.Noun) bool {
	where := f.link.where
	listing := where.part != "" || where.kind() == scenegraph.Around
	switch {
	case len(f.things) == 0 || supporting(where.kind()) || r.placesItself(r.at) || n.Pronoun != "" && len(n.Words) == 0:
		return false
	case !plainAnd(r.before()) && (!listing || len(f.list) == 0 && r.sentence.At(r.at).Kind != syntax.Separator):
		return false
	case n.Definite():
		return !f.fresh
	}
	alike := f.fresh && f.things.small() == namesSmall(n) && (where.noun == nil || !where.noun.Definite())
	if lone := r.room == nil && len(r.subjects) == 1 && r.at == len(r.sentence); alike && lone && r.innermost().link == f.link { // a cat next to a ball and a bowl
		return true
	}
	return alike && r.manner.Text != "" && (listing || r.tensed && len(r.subjects) == 1 && r.before().Word.Text == "and" && r.innermost().link == f.link)
}

// yieldsToOuterList decides "a board with a loaf, and two bowls" within a list of what a table holds.
func (r *reader) yieldsToOuterList(i int, n *syntax.Noun) bool {
	f, outer := r.open[i], r.open[max(0, i-1)]
	host := f.link.host[0]
	if vessel, other := host.head.Concept(), n.Head.Concept(); host.small() && host.is(lexicon.Container) && n.Is(lexicon.Container) && !f.things.first().is(lexicon.Container) &&
		vessel != nil && other != nil && other.Size.Z > vessel.Size.Z && !host.is(lexicon.Surface) && f.link.means == lexicon.MeansHave { // a bowl with plums and two mugs
		return true
	}
	if !host.small() || outer.link == nil && len(r.fronted) == 0 {
		return false
	}
	return r.before().Comma && len(outer.list) > 0 && len(f.list) == 0 || host.is(lexicon.Container) && n.Is(lexicon.Container) || !host.bears() && len(f.things) == 0
}

// continuesCompanions decides whether n is one more thing that the host has or holds.
func (r *reader) continuesCompanions(f frame, n *syntax.Noun) bool {
	sep := r.before()
	small := namesSmall(n) && (!n.Is(lexicon.Picture) || f.things.small())
	if plainAnd(sep) && isBare(n) && !small && len(f.things) > 0 && !f.things.small() { // with a desk and chair in the corner
		return true
	}
	if r.placesItself(r.at) {
		if beside(scenegraph.RelationType(f.link.means)) && !plainAnd(sep) {
			return false
		}
		next := r.sentence.At(r.at)
		if next.Kind == syntax.Verbal {
			next = r.sentence.At(r.at + 1)
		}
		w := whereaboutsOf(next)
		switch anchor := w.anchor(); {
		case anchor == nil || anchor.Pronoun != "" || anchor.Definite() && r.likeliest(anchor) == f.link.host[0].thing, anchor.Is(lexicon.Region) && !w.roomy() && small:
			return plainAnd(sep) || small || len(f.list) > 0
		case f.link.means == lexicon.MeansHave:
			return small && f.things.small() && namesSmall(anchor)
		}
		return small && !n.Is(lexicon.Picture) && (plainAnd(sep) || namesSmall(w.anchor()))
	}
	alike := len(f.things) > 0 && f.things.small() == small
	// Does a comma go on with what the desk has, or with what the room has?
	inRoomList := len(r.open[0].list) > 0 && len(r.fronted) == 0 || r.room != nil && r.tensed && !r.verbed
	switch {
	case !inRoomList:
		return true
	case plainAnd(sep):
		host := f.link.host[0]
		return small || alike || f.link.each || n.Is(lexicon.Seat) && n.Is(lexicon.Upright) && host.is(lexicon.Surface) && !host.is(lexicon.Seat)
	}
	return small && alike && !r.listClosed(f)
}

// listClosed reports whether the last phrase of a list came after "and".
func (r *reader) listClosed(f frame) bool {
	for i := r.at - 3; len(f.list) > 0 && i >= 0 && i > r.at-mostListed; i-- {
		if p := r.sentence[i]; p.Kind == syntax.Separator {
			return p.Word.Text != ""
		}
	}
	return false
}

// spellOut withdraws the "three toys" of "three toys: a ball, a kite and a drum", whose list goes on in their place.
func (r *reader) spellOut(t *thing) {
	r.withdraw(t)
	l, tensed := r.innermost().link, r.tensed
	if r.expected = l; l == nil {
		r.clause = clause{fronted: r.fronted, tensed: tensed}
	} else {
		r.open = r.open[:len(r.open)-1]
	}
}
