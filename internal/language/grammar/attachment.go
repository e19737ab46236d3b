package grammar

import (
	"cmp"
	"slices"

	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

func (r *reader) prepositional(p syntax.Phrase) {
	w := whereaboutsOf(p)
	afterPurpose := r.manner.Value(lexicon.Verb) == lexicon.MeansPurpose && len(r.subjects) > 0
	switch {
	case slices.Contains([]string{lexicon.MeansHave, lexicon.MeansHold, lexicon.MeansLack, lexicon.MeansPurpose, lexicon.MeansMade, lexicon.MeansOf}, w.means):
		r.adjoin(p)
		return
	case p.Word.Text == "to" && p.Noun != nil && p.Noun.Determiner == "a" && r.before().Kind == syntax.Nominal && r.before().Noun.Count > 0 && r.likeliest(p.Noun) != nil: // eight chairs to a table
		p.Noun.Determiner = "each"
		if r.forEach(p.Noun) {
			return
		}
	case p.Word.Text == "to" && (r.before().Kind == syntax.Verbal && r.before().Means() == lexicon.MeansAct || p.Noun.Is(lexicon.Being, lexicon.Large) && r.actor.first().is(lexicon.Being) && !r.manner.Manner()): // reading to a child
		w.means, w.acts = string(scenegraph.Near), true
	case r.land != nil && r.before().Noun != nil && slices.Contains(r.land.spans, r.before().Noun.Span) && len(r.innermost().things) == 0 && p.Noun != nil && p.Noun.Head.Text == "background":
		return // That is where the wider site is.
	case p.Word.Text == "in" && r.before().Noun.Is(lexicon.Room) && r.room != nil && p.Noun != nil && isBare(p.Noun) && p.Noun.AsQualities().Color != "" && (p.Noun.Head.Text == "" || p.Noun.Is(lexicon.Color)): // a kitchen in white
		r.heard[p.Noun] = true
		r.describeRoom(p.Noun.AsQualities())
		return
	case p.Noun == nil && !p.Word.Is(lexicon.Alone, lexicon.Mutual):
		return
	case p.Noun == nil && r.before().Noun.Is(lexicon.Setting, lexicon.Place) && p.Means() == string(scenegraph.Under): // grass underneath
		return
	case p.Noun == nil && r.before().Kind == syntax.Prepositional && r.before().Noun.Is(lexicon.Shelving) && r.before().Noun.Definite() && p.Means() == string(scenegraph.Under):
		return // "The shelf below" only says which shelf.
	case afterPurpose && r.before().Kind == syntax.Verbal && p.Noun != nil && !p.Noun.Definite(), // dedicated to crafts
		r.speaks && r.before().Kind == syntax.Verbal && p.Noun.Is(lexicon.Project): // I am working on a game.
		r.attach(&link{means: lexicon.MeansPurpose}, p.Object(), nil)
		return
	case afterPurpose && r.before().Noun.Is(lexicon.Luminous, lexicon.Light) && !w.anchor().Is(lexicon.Place):
		if w.kind() == scenegraph.On || w.kind() == scenegraph.Above { // It casts light on a table, and is not on it.
			w.means = lexicon.MeansPassing
		}
	}
	if len(r.subjects) > 0 && r.isFronted() {
		r.restart()
	}
	r.place(w)
}

// isFronted reports whether the prepositional phrase being read opens a clause: "and on the desk is a lamp".
func (r *reader) isFronted() bool {
	sep, i := r.before(), r.at
	for r.sentence.At(i).Kind == syntax.Prepositional && r.sentence.At(i).Means() != lexicon.MeansHave && i < r.at+mostListed {
		i++
	}
	next := r.sentence.At(i)
	inverts := next.Finite && r.sentence.At(i+1).Kind == syntax.Nominal && next.Word.Manner()
	switch {
	case r.sentence[r.at-1].Noun != nil && r.sentence[r.at-1].Noun.Pronoun == "which":
		return true
	case sep.Kind != syntax.Separator: // A mark may be missing.
		return i == r.at && (inverts && (r.tensed || sep.Kind == syntax.Prepositional) || next.Means() == "there" && sep.Kind == syntax.Prepositional)
	case next.Kind == syntax.Separator && next.Word.Text == "" && sep.Word.Text != "":
		next = r.sentence.At(i + 1)
	}
	return inverts || next.Kind == syntax.Nominal || next.Means() == "there"
}

// place reads where something is: the subject to come, or the open phrase that fits best.
func (r *reader) place(w whereabouts) {
	if len(r.subjects) == 0 {
		if len(r.fronted) == mostListed {
			r.restart()
		}
		r.front(w)
		return
	}
	r.open = r.open[:r.bearer(w)+1]
	r.placeOpen(w)
}

// front keeps a place for the subject to come.
func (r *reader) front(w whereabouts) {
	switch n := w.anchor(); {
	case w.kind() == scenegraph.Between:
		r.locate(nil, &w)
	case n != nil && n.Pronoun == "which":
		w.found = new(r.refer(n, use{}))
		r.mention(w.found.things, asTarget, false)
	case n != nil && n.Head.Text != "" && !n.Is(lexicon.Region, lexicon.Group) && w.region() == "": // It is named now, so that "it" can mean it.
		w.found = new(r.refer(w.noun, use{target: true, kind: w.kind()}))
		r.mention(w.found.things, asTarget, false)
	}
	// In "on the table by the window", the second place is the table's.
	if last := len(r.fronted) - 1; last >= 0 && r.before().Kind == syntax.Prepositional {
		if by := r.fronted[last].found; by != nil && by.fresh && !by.things[0].is(lexicon.Opening) {
			r.locate(by.things, &w)
			return
		}
	}
	r.fronted = append(r.fronted, w)
}

// placeOpen places the innermost open phrase, with the earlier ones of its list that share its place.
func (r *reader) placeOpen(w whereabouts) {
	f := r.innermost()
	subjects := r.sharers(f, w)
	if len(subjects) == 0 && w.noun == nil {
		return
	}
	manner := r.manner
	if r.outOfReach(subjects) {
		r.manner = lexicon.Word{}
	}
	found := r.locate(subjects, &w)
	r.manner = manner
	r.push(frame{things: found.things, fresh: found.fresh, link: &link{host: subjects, where: &w}})
}

// outOfReach reports whether the last verb has no say in how subjects are placed. Neither the cat
// nor the piano leans on the rug in "a cat leans against a piano, on a rug".
func (r *reader) outOfReach(subjects group) bool {
	if len(r.actor) == 0 {
		return false
	}
	acts := subjects.has(r.actor[0].thing)
	switch r.manner.Value(lexicon.Verb) {
	case lexicon.MeansLean:
		leans := r.find(r.actor[0], func(f fact) bool { return f.kind == scenegraph.LeaningOn }) != nil
		resumed := r.before().Kind == syntax.Verbal || r.before().Kind == syntax.Separator && plainAnd(r.before())
		return !acts || leans && !resumed
	case lexicon.MeansHang, lexicon.MeansMount: // A hook may hang with its coat, but no sofa with its picture.
		return !acts && subjects.first().is(lexicon.Furniture, lexicon.Large) && !subjects.first().is(lexicon.Shelving)
	}
	return false
}

// sharers returns the things of f, after those listed with it that share its place: both things in
// "a vase and a candle on the table", and in "a desk and chair by the door".
func (r *reader) sharers(f frame, w whereabouts) group {
	all, anchor := f.things, w.anchor()
	held := f.link != nil && f.link.means != lexicon.MeansHave // The others have their place on the holder.
	if all.first().copy > 0 || !r.listedWithAnd() || !f.bare && (held || anchor == nil || anchor.Pronoun != "") {
		return all
	}
	if r.whole != nil && anchor.Is(lexicon.Room) && w.region() == "" { // a piano and a harp in the lounge
		for _, g := range slices.Backward(f.list) {
			if len(g) == 0 || g[0].told {
				break
			}
			all = append(slices.Clip(g), all...)
		}
		return all
	}
	if last := len(f.list) - 1; w.region() != "" && sideOf(w.noun) == bothSides && last >= 0 && f.things.copies() == 1 && f.list[last].copies() == 1 && f.link == nil && r.unplacedAlike(f.list[last], f.things) && anchor.Determiner == "a" { // a cup and a jug either side of a pot
		return append(slices.Clip(f.list[last]), all...)
	}
	upon := (supporting(w.kind()) || w.kind() == scenegraph.Under && f.things.small() && anchor.Is(lexicon.Furniture)) && !anchor.Is(lexicon.Place, lexicon.Room, lexicon.Region) && !beside(w.region())
	pair := len(f.list) == 1 && f.link == nil && r.at == len(r.sentence) && len(r.things) == 2 && anchor != nil && anchor.Determiner == "a" && r.room == nil // a cup and a jug next to a pot
	for _, g := range slices.Backward(f.list) {
		movable := g.small() || g.first().is(lexicon.Being)
		if kind, _ := ending(cmp.Or(anchor, &syntax.Noun{}), places.FindFeature); upon && len(g) > 0 && !r.placed(g[0]) && (plot{feature: kind}).holds(g[0].name) { // a table and chairs on a patio
			all = append(slices.Clip(g), all...)
			continue
		}
		if !r.unplacedAlike(g, f.things) || !f.bare && !pair && w.kind() != scenegraph.Around && (!upon || !movable) {
			break
		}
		if all = append(slices.Clip(g), all...); !upon {
			break
		}
	}
	return all
}

// unplacedAlike reports whether g has no place yet, and could go where like goes.
func (r *reader) unplacedAlike(g, like group) bool {
	if len(g) == 0 || len(like) == 0 || r.placed(g[0]) {
		return false
	}
	both := func(tag lexicon.Tag) bool { return g[0].is(tag) == like[0].is(tag) }
	return both(lexicon.Being) && g[0].is(lexicon.Being) || g.small() == like.small() && both(lexicon.Picture) && (g.small() || both(lexicon.Seat) || !like.plural())
}

// listedWithAnd reports whether the last noun phrase came after "and".
func (r *reader) listedWithAnd() bool {
	for i := r.at - 2; i > 0 && i > r.at-5; i-- {
		if r.sentence[i].Kind == syntax.Nominal {
			return r.sentence[i-1].Word.Value(lexicon.Joiner) == "and"
		}
	}
	return false
}

// fellows returns g after the phrase listed before it, for "a cup and a plate side by side".
func (r *reader) fellows(g group) group {
	for i, f := range slices.Backward(r.open) {
		if len(f.list) > 0 && slices.Equal(f.things, g) {
			r.open[i].things = append(slices.Clip(f.list[len(f.list)-1]), g...) // What follows places both.
			r.open[i].list = nil
			return r.open[i].things
		}
	}
	return g
}

// bearer returns the index of the open phrase that w most likely places.
func (r *reader) bearer(w whereabouts) int {
	switch r.before().Kind {
	case syntax.Verbal:
		last := len(r.open) - 1
		if f := r.open[last]; last > 0 && !r.before().Finite && r.before().Word.Manner() && isSeating(f) && !r.placesCompanion(f, w) {
			return last - 1 // a table with two chairs placed in a corner
		}
		return last
	case syntax.Separator:
		return r.lastTopic()
	}
	for i := len(r.open) - 1; i > 0; i-- {
		f := r.open[i]
		if len(f.things) > 0 && (f.link.where == nil && r.placesCompanion(f, w) || f.link.where != nil && placesTarget(f, w)) {
			return i
		}
	}
	return 0
}

// placesCompanion decides between the lamp and the desk in "a desk with a lamp by the door".
func (r *reader) placesCompanion(f frame, w whereabouts) bool {
	t, host, anchor := f.things[0], f.link.host.first(), w.anchor()
	switch {
	case host.thing == nil || anchor == nil || anchor.Pronoun != "":
		return true
	case host.is(lexicon.Being) && (f.link.means != lexicon.MeansHave || t.is(lexicon.Wearable)): // a dog wearing a hat on a skateboard
		return false
	case host.is(lexicon.Person) && t.small() && anchor.Is(lexicon.Seat): // a girl with a doll on a bed
		return false
	case madeFor(host.thing, t.thing) && beside(w.kind()): // a paddock with horses next to a barn
		return false
	case host.is(lexicon.Picture) && supporting(w.kind()) && !anchor.Is(lexicon.Place):
		return true
	case host.is(lexicon.Opening) && t.is(lexicon.Picture): // a window with curtains behind the sofa
		return false
	case host.small() && host.is(lexicon.Container) && t.small() && beside(w.kind()): // a bowl with apples next to a cup
		return false
	case host.small(): // a vase with roses on a table
		return !t.small() || namesSmall(anchor) || r.placed(host) && r.find(host, fact.supports) != nil
	case !host.bears():
		return true
	case isSeating(f): // a table with chairs in the corner
		return !w.roomy() && !anchor.Is(lexicon.Covering, lexicon.Pendant) && w.region() != scenegraph.Corner && w.region() != scenegraph.CenterAligned
	case !t.small() || t.is(lexicon.Picture) || t.is(lexicon.Plant) && f.link.means == lexicon.MeansHave:
		return true
	}
	furnishing := anchor.Is(lexicon.Covering) || anchor.Is(lexicon.Furniture) && !supporting(w.kind()) && r.likeliest(anchor) != host.thing
	laidOut := r.verbed && len(f.list) > 0 && anchor.Is(lexicon.Region) // The desk has a laptop in the middle and a lamp in the corner.
	return (!w.roomy() || laidOut) && !furnishing
}

// isSeating reports whether f names the seats that an earlier thing comes "with", or is surrounded by.
func isSeating(f frame) bool {
	return f.link != nil && (f.link.means == lexicon.MeansHave || f.link.means == string(scenegraph.Around)) && f.things.first().is(lexicon.Seat)
}

// placesTarget decides between the table and the cup in "a cup on a table by the door".
func placesTarget(f frame, w whereabouts) bool {
	t, host, anchor := f.things[0], f.link.host.first(), w.anchor()
	switch {
	case t.is(lexicon.Opening) || w.mutual || anchor != nil && anchor.Pronoun == "each other":
		return false
	case host.thing == nil:
		return f.fresh
	case t.lies() && anchor != nil && (anchor.Is(lexicon.Being) || tangible(anchor) && namesSmall(anchor) || t.holds(anchor.Name)): // a duck on a pond next to a boat
		return false
	case f.link.where.acts && host.is(lexicon.Being) && (anchor.Is(lexicon.Seat, lexicon.Covering, lexicon.Large, lexicon.Place) || w.means == lexicon.MeansAt): // a man feeding pigeons on a bench
		return false
	case !f.fresh: // It has its place already, unless it carries the subject.
		return w.roomy() && host.small() && supporting(f.link.where.kind())
	case supporting(w.kind()) && !supporting(f.link.where.kind()): // next to a dog in a basket
		return true
	case f.link.where.kind() == scenegraph.Under && beside(w.kind()), // a bench under a tree next to a bin
		t.is(lexicon.Large) && w.kind() == scenegraph.Above,
		host.is(lexicon.Being) && (t.small() || anchor.Is(lexicon.Being)) && f.link.where.kind() == scenegraph.On && beside(w.kind()): // a bird on a plate next to a fork
		return false
	case anchor != nil && anchor.Pronoun == "" && !anchor.Is(lexicon.Region, lexicon.Picture) && tangible(anchor) && namesSmall(anchor):
		return t.small() || !host.small() && (!t.is(lexicon.Seat) || !host.is(lexicon.Being)) // a cup on a table next to a plate
	}
	return !t.is(lexicon.Covering, lexicon.Picture) || host.small() || w.roomy() || w.region() != ""
}

// lastTopic returns the index of the open phrase that goes on after "and" or a comma: the innermost
// that is no object of a preposition, or after a comma the subject.
func (r *reader) lastTopic() int {
	for i := len(r.open) - 1; i > 0 && !r.before().Comma; i-- {
		if f := r.open[i]; f.link.where == nil && len(f.things) > 0 {
			return i
		}
	}
	return 0
}
