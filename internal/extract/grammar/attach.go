package grammar

import (
	"slices"
	"strings"

	"setpiece/internal/extract/lexicon"
	"setpiece/internal/extract/syntax"
	"setpiece/scenegraph"
)

func (r *reader) prepositional(p syntax.Phrase) {
	object := syntax.Phrase{Kind: syntax.Nominal, Noun: p.Noun, Text: strings.TrimPrefix(p.Text, p.Word.Text+" ")}
	switch means := p.Means(); means {
	case lexicon.MeansHave, lexicon.MeansLack, lexicon.MeansPurpose, lexicon.MeansMade, lexicon.MeansOf:
		if means == lexicon.MeansOf {
			means = lexicon.MeansMade
		}
		l := &link{host: r.owner(p.Noun), means: means, each: r.each}
		switch acts := r.before().Kind == syntax.Verbal && r.before().Means() == lexicon.MeansAct && len(l.host) > 0; {
		case acts && (means == lexicon.MeansHave || p.Word.Text == "for" && l.host[0].is(lexicon.Being)): // plays with, reaches for
			l.means = string(scenegraph.Near)
		case means == lexicon.MeansHave && strings.HasSuffix(p.Word.Text, " with") && p.Word.Text != "complete with": // along with
			l.means = lexicon.MeansPassing
		}
		if p.Noun == nil {
			r.expected = l
			return
		}
		r.attach(l, object, nil)
	default:
		w := whereaboutsOf(p)
		if p.Noun == nil && !p.Word.Is(lexicon.Alone, lexicon.Mutual) {
			return
		}
		if r.manner.Value(lexicon.Verb) == lexicon.MeansPurpose && r.before().Kind != syntax.Separator && len(r.subjects) > 0 {
			if r.before().Kind == syntax.Verbal && p.Noun != nil && !p.Noun.Definite() { // dedicated to crafts
				r.attach(&link{means: lexicon.MeansPurpose}, object, nil)
				return
			}
			if kind := w.kind(); (kind == scenegraph.On || kind == scenegraph.Above) && !w.anchor().Is(lexicon.Place) && r.before().Noun.Is(lexicon.Luminous, lexicon.Light) {
				w.means = lexicon.MeansPassing // It casts light on a table, and is not on it.
			}
		}
		if len(r.subjects) > 0 && r.isFronted() {
			r.restart()
		}
		r.place(w)
	}
}

// isFronted reports whether the prepositional phrase being read opens a clause: "and on the desk is a lamp".
func (r *reader) isFronted() bool {
	sep, i := r.before(), r.at
	for r.sentence.At(i).Kind == syntax.Prepositional && r.sentence.At(i).Means() != lexicon.MeansHave && i < r.at+mostListed {
		i++
	}
	next := r.sentence.At(i)
	inverts := next.Finite && r.sentence.At(i+1).Kind == syntax.Nominal && isManner(next.Means())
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

func isManner(means string) bool {
	return slices.Contains([]string{lexicon.MeansBe, lexicon.MeansLie, lexicon.MeansHang, lexicon.MeansMount, lexicon.MeansLean, lexicon.MeansCentre}, means)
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
	if n := w.anchor(); n != nil && n.Pronoun == "" && !n.Is(lexicon.Region) && w.kind() != scenegraph.Between && !w.mutual && n.Head.Text != "" && !n.Is(lexicon.Group) {
		if w.region() == "" { // It is named now, so that "it" can mean it.
			w.found = new(r.refer(w.noun, use{target: true, kind: w.kind()}))
			r.mention(w.found.things, asTarget, false)
		}
	}
	if w.kind() == scenegraph.Between {
		r.locate(nil, &w)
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
	found := r.locate(subjects, &w)
	r.push(frame{things: found.things, fresh: found.fresh, link: &link{host: subjects, where: &w}})
}

// sharers returns the things of f, after those listed with it that share its place: both things in
// "a vase and a candle on the table", and in "a desk and chair by the door".
func (r *reader) sharers(f frame, w whereabouts) group {
	all, anchor := f.things, w.anchor()
	if all.first().copy > 0 || !r.listedWithAnd() || !f.bare && (anchor == nil || anchor.Pronoun != "" || f.link != nil && f.link.means != lexicon.MeansHave) {
		return all
	}
	upon := (fact{kind: w.kind()}).supports() && !anchor.Is(lexicon.Place, lexicon.Room, lexicon.Region) && (w.region() == "" || !beside(w.region()))
	for _, g := range slices.Backward(f.list) {
		if !r.unplacedAlike(g, f.things) || !f.bare && (!upon || !g.small()) {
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
	return len(g) > 0 && len(like) > 0 && !r.placed(g[0]) && g.small() == like.small() && g[0].is(lexicon.Picture) == like[0].is(lexicon.Picture)
}

// listedWithAnd reports whether the last noun phrase came after "and".
func (r *reader) listedWithAnd() bool {
	for i := r.at - 2; i > 0 && i > r.at-5; i-- {
		if r.sentence[i].Kind == syntax.Nominal {
			return r.sentence[i-1].Word.Text == "and"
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
		return len(r.open) - 1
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
	case host.thing == nil || host.small() || !host.bears() || anchor == nil || anchor.Pronoun != "":
		return true
	case t.is(lexicon.Seat) && f.link.means == lexicon.MeansHave: // a table with chairs in the corner
		return w.region() != scenegraph.Corner && w.region() != scenegraph.CenterAligned
	case !t.small() || t.is(lexicon.Picture) || t.is(lexicon.Plant) && f.link.means == lexicon.MeansHave:
		return true
	}
	furnishing := anchor.Is(lexicon.Covering) || anchor.Is(lexicon.Furniture) && !(fact{kind: w.kind()}).supports() && r.likeliest(anchor) != host.thing
	return !w.roomy() && !furnishing
}

// placesTarget decides between the table and the cup in "a cup on a table by the door".
func placesTarget(f frame, w whereabouts) bool {
	t, host, anchor := f.things[0], f.link.host.first(), w.anchor()
	switch {
	case t.is(lexicon.Opening) || w.mutual || anchor != nil && anchor.Pronoun == "each other":
		return false
	case host.thing == nil:
		return f.fresh
	case !f.fresh: // It has its place already, unless it carries the subject.
		return w.roomy() && host.small() && (fact{kind: f.link.where.kind()}).supports()
	case anchor != nil && anchor.Pronoun == "" && !anchor.Is(lexicon.Region, lexicon.Picture) && tangible(anchor) && isSmall(anchor.Head, anchor.Traits):
		return t.small() || !host.small() && (!t.is(lexicon.Seat) || !host.is(lexicon.Being)) // a cup on a table next to a plate
	}
	return !t.is(lexicon.Covering, lexicon.Picture) || host.small() || w.roomy() || w.region() != ""
}

// lastTopic returns the index of the innermost open phrase that is not the object of a preposition.
func (r *reader) lastTopic() int {
	if r.before().Comma && r.tensed && r.manner.Text != "" {
		return 0
	}
	for i := len(r.open) - 1; i > 0; i-- {
		if f := r.open[i]; f.link.where == nil && len(f.things) > 0 && !r.before().Comma {
			return i
		}
	}
	return 0
}

// owner returns the open phrase that has n, and closes those within it.
func (r *reader) owner(n *syntax.Noun) group {
	if len(r.open) == 0 {
		return nil
	}
	i := len(r.open) - 1
	for ; i > 0 && r.before().Kind != syntax.Verbal; i-- {
		f := r.open[i]
		t := f.things.first()
		if t.thing == nil || r.before().Kind == syntax.Separator || t.is(lexicon.Opening) && (n == nil || tangible(n)) {
			continue
		}
		if n != nil && n.Owner != nil && r.open[0].things.first().is(lexicon.Being) { // with his camera
			continue
		}
		if f.link.where == nil || f.fresh && (n == nil || !t.small() || isSmall(n.Head, n.Traits)) || t.bears() && f.link.where.kind() == scenegraph.On && r.open[0].things.small() && !r.open[0].things[0].bears() {
			break
		}
	}
	// In "a laptop on a desk, with a mouse", the desk has the mouse.
	if t := r.open[i].things.first(); i+1 < len(r.open) && n != nil && tangible(n) && !n.Is(lexicon.Fitting) && t.thing != nil && t.small() && !t.bears() && !t.is(lexicon.Being, lexicon.Plant) {
		if next := r.open[i+1]; next.link.where != nil && next.link.where.kind() == scenegraph.On && next.things.first().is(lexicon.Surface) {
			i++
		}
	}
	r.open = r.open[:i+1]
	return r.open[i].things
}

// hostOf returns what the subjects came "with".
func (r *reader) hostOf(subjects group) group {
	for _, f := range slices.Backward(r.open) {
		if f.link != nil && f.link.where == nil && len(f.things) > 0 && subjects.has(f.things[0].thing) {
			return f.link.host
		}
	}
	return nil
}

// attach reads a noun phrase that hangs on an earlier one.
func (r *reader) attach(l *link, p syntax.Phrase, list []group) {
	n, f := p.Noun, frame{link: l, bare: isBare(p.Noun), list: list}
	switch {
	case l.where != nil:
		w := *l.where
		w.noun, w.found = n, nil
		found := r.locate(l.host, &w)
		f.things, f.fresh = found.things, found.fresh
	case l.means == lexicon.MeansLack || n.Negated:
		f.link = &link{means: lexicon.MeansLack}
	case l.means == lexicon.MeansPurpose:
		if n.Is(lexicon.Room) && r.room == nil {
			r.enter(n)
		}
		r.skip(p.Text)
	case l.means == lexicon.MeansMade:
		r.describe(l.host, n, p.Text)
	case len(l.host) == 0: // The room has it.
		if n.Head.Text == "" && n.Pronoun == "" {
			r.measureRoom(n.Measures)
			return
		}
		if r.tensed, r.manner = true, (lexicon.Word{}); len(r.subjects) == 1 && len(r.subjects[0]) == 0 {
			r.subjects = nil
		}
		r.subject(n)
		return
	case r.isFeature(l, n):
		r.describe(l.host, n, p.Text)
	default:
		found := r.refer(n, use{subject: l.host})
		r.mention(found.things, asCompanion, false)
		r.accompany(l, found)
		f.things, f.fresh = found.things, true
	}
	if len(r.open) == 0 {
		r.subjects, r.open = []group{nil}, []frame{{}}
	}
	r.push(f)
}

// isFeature reports whether n is part of its host, and no object of its own.
func (r *reader) isFeature(l *link, n *syntax.Noun) bool {
	host := l.host[0]
	switch {
	case n.Pronoun != "" || n.Is(lexicon.Place, lexicon.Room, lexicon.Setting) && !n.Is(lexicon.Stuff) || n.Definite() && n.Owner == nil && r.likeliest(n) != nil:
		return false
	case n.Is(lexicon.Abstract) && mentionsThing(n):
		return false
	case !tangible(n) || n.Integral || n.Is(lexicon.Part) && !n.Is(lexicon.Portion):
		return true
	case host.is(lexicon.Plant) && n.Is(lexicon.Bloom), host.is(lexicon.Picture, lexicon.Fitting) && n.Is(lexicon.Picture):
		return true
	case l.means != lexicon.MeansHave:
		return false
	case host.is(lexicon.Picture) && !r.placesItself(r.at) && (r.manner.Value(lexicon.Verb) == lexicon.MeansHave || n.Is(lexicon.Large)): // It shows a ship.
		return true
	case n.Is(lexicon.Opening) && !r.placesItself(r.at) && !host.is(lexicon.Being):
		return true
	}
	return n.Is(lexicon.Fitting) && n.Of == nil && !r.placesItself(r.at) && (!n.Is(lexicon.Container) || !n.Is(lexicon.Upright)) ||
		n.Is(lexicon.Container) && n.Is(lexicon.Furniture) && n.Head.Value(lexicon.Same) == "sink" && !r.placesItself(r.at)
}

// accompany states where things are that their host has, holds or wears.
func (r *reader) accompany(l *link, found referent) {
	for _, t := range found.things {
		for _, host := range l.host {
			if l.part == bothSides && t.vague && t.Arrangement == "" {
				t.count, t.vague = 2, false
			}
			if l.each && found.fresh && len(l.host) == 1 {
				t.count, t.vague = times(t.count, host.copies()), false
			}
			f := fact{subject: t, kind: scenegraph.Type(l.means), target: host, part: l.part, assumed: !beside(scenegraph.Type(l.means))}
			switch {
			case l.means == lexicon.MeansPassing:
				if under := r.find(host, fact.supports); under != nil && t.small() && host.small() {
					f.kind, f.target, f.place = under.kind, under.target, under.place
				} else {
					continue
				}
			case l.means == lexicon.MeansHave && (!t.small() && !host.is(lexicon.Covering) || t.is(lexicon.Picture) && !host.bears() || !host.bears() && (!host.is(lexicon.Being) || !t.is(lexicon.Wearable))):
				f.kind = scenegraph.Near
				if t.is(lexicon.Seat) && t.count > 2 && host.is(lexicon.Surface) && !host.is(lexicon.Seat) && lastWord(host.name) == "table" {
					f.kind = scenegraph.Around
				}
			case l.means == lexicon.MeansHave || l.means == lexicon.MeansHold:
				if f.kind = holding(host.thing, t.thing); t.is(lexicon.Seat) && !host.is(lexicon.Covering, lexicon.Being) {
					f.kind = scenegraph.Near
				}
			}
			r.state(f)
			if t.count == 1 {
				break
			}
		}
	}
}

// holding returns how a host bears a thing.
func holding(host, t *thing) scenegraph.Type {
	switch {
	case host.is(lexicon.Being):
		return scenegraph.AttachedTo
	case host.is(lexicon.Container) && !host.is(lexicon.Surface) && (host.small() || !t.is(lexicon.Plant)):
		return scenegraph.In
	}
	return scenegraph.On
}
