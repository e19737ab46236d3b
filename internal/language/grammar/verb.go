package grammar

import (
	"slices"

	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

func (r *reader) verbal(p syntax.Phrase) {
	means := p.Means()
	order := len(r.subjects) == 0 || len(r.open[0].things) == 0 || p.Plural && !r.innermost().things.plural()
	if means == lexicon.MeansCopy && (p.Passive || order) { // but not "a rug repeats the pattern"
		r.at--
		r.copyAll()
		return
	}
	if asker := r.innermost().things.first(); p.Word.Is(lexicon.Wishes) && asker.is(lexicon.Person) && r.before().Kind == syntax.Nominal && r.before().Noun.Definite() && len(asker.facts) == 0 {
		r.withdraw(asker.thing) // My son wants a robot.
		r.restart()
	}
	if len(r.subjects) > 0 && r.orders(p) {
		r.restart()
	}
	r.chooseActor(p)
	p = r.heed(p)
	means = p.Means()
	r.expected, r.relative = nil, false
	if inverts := len(r.subjects) == 0 && len(r.fronted) > 0 && p.Means() == lexicon.MeansBe; !inverts || r.manner.Form == lexicon.NoVerb {
		r.manner = p.Word // but "Hanging above it is a lamp" keeps its manner
	}
	actor := r.innermost().things
	next := r.sentence.At(r.at)
	r.actor = actor
	switch {
	case p.Negated && next.Kind == syntax.Prepositional:
		r.sentence[r.at].Negated = true
	case p.Negated && next.Noun == nil && next.Kind != syntax.Verbal && len(actor) > 0 && !p.Word.Is(lexicon.Inverse) && means != lexicon.MeansHave:
		r.dissent(actor)
	case means == lexicon.MeansLack && !p.Finite && !p.Passive && next.Noun == nil && len(actor) > 0: // with one slice missing
		r.leave(unread, p.Span)
	case p.Negated || means == lexicon.MeansLack:
		r.expected = &link{host: actor, means: lexicon.MeansLack, whole: true}
	case p.Passive && r.passive(p):
	case p.Word.Manner():
		r.manners(p, actor)
	case means == lexicon.MeansTurn:
		r.turn(actor)
	case r.speaks && len(actor) == 0 && (means == lexicon.MeansPurpose || means == lexicon.MeansAct) && next.Kind == syntax.Nominal: // I am making a den.
		r.expected = &link{means: lexicon.MeansHave}
	case len(r.subjects) == 0 && (p.Finite || p.Word.Is(lexicon.Inverse)): // an order: "Create a room"
		r.tensed = true
	case p.Word.Is(lexicon.Inverse), means == lexicon.MeansMade:
		r.expected = &link{host: actor, means: means, each: r.each, full: p.Word.Is(lexicon.Fills)}
	case means == lexicon.MeansPurpose && next.Kind == syntax.Nominal && next.Noun.Head.Concept() != nil && each(r.sentence.At(r.at+1).Noun): // allowing two chairs per table
		r.expected = &link{host: actor, means: lexicon.MeansHave}
	case means == lexicon.MeansPurpose && !r.actsOnThing(p):
		r.leave(mood, p.Span)
		r.expected = &link{means: means}
	case next.Kind == syntax.Nominal:
		r.at++
		r.transitive(p, next, actor)
	case means == string(scenegraph.Facing) && next.Kind == syntax.Prepositional && (next.Means() == means || next.Means() == lexicon.MeansTo):
		r.at++
		r.place(whereabouts{means: means, noun: next.Noun, text: next.Text})
	case means == string(scenegraph.Facing) && next.Word.Text == "away from":
		r.at++
		r.place(whereabouts{means: means, noun: next.Noun, angle: 180, text: next.Text})
	case means == string(scenegraph.Facing) && next.Kind == syntax.Quality && next.Noun.Side != "":
		r.at++
		r.face(actor, next.Noun.Side)
	case means == lexicon.MeansAct || means == lexicon.MeansLight:
		r.leave(mood, p.Span)
	}
}

// chooseActor closes the open phrases within the one that a verb speaks of.
func (r *reader) chooseActor(p syntax.Phrase) {
	before := r.before()
	switch {
	case len(r.subjects) == 0:
		r.tensed, r.verbed = r.tensed || p.Finite, p.Finite && len(r.fronted) > 0
	case p.Finite && !r.relative && r.roomHas(p):
		r.clause = clause{subjects: []group{nil}, open: []frame{{}}, tensed: true}
	case p.Finite && !r.relative:
		r.open = r.open[:1]
		r.each = r.each && before.Kind != syntax.Separator // Two beds, each with a pillow, flank a desk.
		if !r.tensed && !r.each {
			r.gatherSubjects(p.Plural)
		}
		r.tensed, r.verbed = true, len(r.open[0].things) > 0
	case before.Kind == syntax.Separator && !r.relative:
		r.open = r.open[:r.lastTopic()+1]
	case before.Kind != syntax.Verbal && before.Kind != syntax.Quality:
		i := len(r.open) - 1
		for i > 0 && !r.canAct(r.open[i], p) {
			i--
		}
		r.open = r.open[:i+1]
	}
}

// roomHas reports whether p is the verb of the room that the sentence opened with: "A den lit by
// candles contains a desk".
func (r *reader) roomHas(p syntax.Phrase) bool {
	has := p.Word.Is(lexicon.Inverse) && !p.Plural && (p.Means() == lexicon.MeansHave || p.Means() == string(scenegraph.In))
	return has && r.sentence[0].Kind == syntax.Nominal && r.sentence[0].Noun.Is(lexicon.Room) && r.at < mostListed &&
		!slices.ContainsFunc(r.sentence[:r.at-1], func(q syntax.Phrase) bool {
			return q.Finite || q.Kind == syntax.Joiner || q.Comma && q.Word.Text != "" || q.Kind == syntax.Nominal && q.Noun.Definite() && !q.Noun.Is(lexicon.Room)
		})
}

// gatherSubjects makes one subject of a list: all of it for a plural verb, and otherwise those at
// its end that have no place yet.
func (r *reader) gatherSubjects(plural bool) {
	first := len(r.subjects) - 1
	whole := plural && (len(r.fronted) > 0 || !r.subjects[first].plural())
	for first > 0 && len(r.subjects[first-1]) > 0 && (whole || !r.placed(r.subjects[first-1][0])) {
		first--
	}
	if all := slices.Concat(r.subjects[first:]...); first < len(r.subjects)-1 {
		r.open[0] = frame{things: all, fresh: true}
		r.mention(all, asSubject, false)
		r.subjects = []group{all}
	}
}

// canAct reports whether a participle or a relative clause may be about an open phrase.
func (r *reader) canAct(f frame, p syntax.Phrase) bool {
	t, host := f.things.first(), f.link.host.first()
	switch {
	case t.thing == nil:
		return false
	case f.link.where == nil && host.is(lexicon.Being) && t.is(lexicon.Wearable) && !p.Passive && !r.relative: // a dog with a hat sitting on a mat
		return false
	case f.link.where == nil && host.is(lexicon.Person) && t.small() && !t.is(lexicon.Being) && p.Word.Manner() && !p.Passive && !r.relative && r.sentence.At(r.at).Noun.Is(lexicon.Seat): // a boy with a ball standing on a bench
		return false
	case f.link.where == nil && host.is(lexicon.Container) && host.small() && p.Word.Manner() && !r.relative && r.placesBeside(r.at): // a vase with roses standing by a clock
		return false
	case f.link.where == nil || r.relative:
		return true
	case t.is(lexicon.Opening):
		return p.Means() == lexicon.MeansAct || p.Means() == lexicon.MeansPurpose
	case p.Word.Is(lexicon.Inverse):
		if t.is(lexicon.Being) || host.is(lexicon.Person) || p.Means() == string(scenegraph.AttachedTo) {
			return t.is(lexicon.Being)
		}
		return t.bears() && (f.fresh || !host.bears()) || !host.bears() && !host.is(lexicon.Being)
	case (p.Means() == lexicon.MeansHang || p.Means() == lexicon.MeansMount) && supporting(f.link.where.kind()): // a bird in a cage hanging from…
		return f.fresh
	case p.Word.Manner() && !p.Passive && t.small() && supporting(f.link.where.kind()) && r.placesBeside(r.at): // a cake on a plate sitting next to a cup
		return false
	case p.Means() == string(scenegraph.Facing):
		return f.fresh && (t.is(lexicon.Seat, lexicon.Being) || !host.is(lexicon.Seat, lexicon.Being)) && !supporting(f.link.where.kind())
	}
	return f.fresh && (t.is(lexicon.Being) || !host.is(lexicon.Being) || p.Passive)
}

// manners reads a verb that says how its subject is somewhere.
func (r *reader) manners(p syntax.Phrase, actor group) {
	next := r.sentence.At(r.at)
	for _, t := range actor {
		switch t.manner = p.Word; p.Means() {
		case lexicon.MeansLie:
			if t.is(lexicon.Upright) && len(actor) == 1 {
				t.Posture = string(scenegraph.Lying)
			}
		case lexicon.MeansHang, lexicon.MeansMount:
			t.hung = true
		case lexicon.MeansCentre:
			if next.Kind != syntax.Prepositional {
				r.locate(group{t}, &whereabouts{means: string(scenegraph.In), noun: &syntax.Noun{Head: lexicon.Lookup("middle")}})
			}
		}
		if t.Arrangement == "" && p.Word.Is(lexicon.Arrangement) {
			t.Arrangement = p.Word.Value(lexicon.Arrangement)
		}
	}
	switch {
	case len(r.subjects) == 0 || next.Noun == nil:
	case len(actor) == 0 && next.Kind == syntax.Prepositional && p.Means() == lexicon.MeansCentre: // The room centres on a table.
		r.at++
		r.attach(&link{means: lexicon.MeansHave}, next.Object(), nil)
		r.state(fact{subject: r.innermost().things.first(), kind: scenegraph.CenterAligned, place: scenegraph.TargetRoom, assumed: true})
	case next.Kind != syntax.Nominal:
	case isBare(next.Noun) && (next.Noun.Name == "left" || next.Noun.Name == "right") && next.Noun.Of == nil && r.sentence.At(r.at+1).Kind != syntax.Prepositional: // A jug stands further right.
		r.at++
		r.placeOpen(whereabouts{means: next.Noun.Name, text: next.Text})
	case len(actor) == 0 || !p.Finite && r.before().Kind == syntax.Separator:
		r.expected = &link{means: lexicon.MeansHave}
	case p.Word.Is(lexicon.Singular) || p.Word.Text == "are" || p.Word.Text == "be": // The table is an antique.
		if verb, _ := r.verbAhead(r.at); !verb.Finite && next.Noun.Pronoun == "" {
			r.expected = &link{host: actor, means: lexicon.MeansMade}
		}
	case next.Noun.Pronoun == "": // A rack stores bottles. A boy flies a kite.
		if verb, _ := r.verbAhead(r.at); !verb.Finite {
			r.expected = &link{host: actor, means: lexicon.MeansHave}
		}
	}
}

// transitive reads a verb whose object places its subject.
func (r *reader) transitive(p, object syntax.Phrase, actor group) {
	w := whereabouts{means: p.Means(), noun: object.Noun, part: p.Word.Value(lexicon.Sides), text: p.Text + " " + object.Text, span: object.Span}
	w.span.Start = min(w.span.Start, p.Span.Start)
	if w.means == lexicon.MeansLight && !actor.first().is(lexicon.Luminous, lexicon.Pendant, lexicon.Upright) {
		w.means = lexicon.MeansPassing
	}
	if w.acts = w.means == lexicon.MeansAct || w.means == lexicon.MeansPurpose; w.acts {
		r.leave(mood, p.Span)
		// Whoever acts on a thing is within reach of it.
		if w.means = lexicon.MeansPassing; actor.first().is(lexicon.Being) || len(actor) > 0 && !object.Noun.Definite() && !actor[0].is(lexicon.Picture) {
			w.means = string(scenegraph.Near)
		}
	}
	if len(actor) == 0 && len(r.subjects) > 0 && p.Means() == lexicon.MeansAct {
		r.attach(&link{means: lexicon.MeansHave}, object, nil)
		return
	}
	if len(r.subjects) == 0 {
		r.front(w)
		return
	}
	r.placeOpen(w)
}

// turn reads "rotated 45 degrees" and "turned to the left".
func (r *reader) turn(actor group) {
	switch next := r.sentence.At(r.at); {
	case next.Kind == syntax.Quality && next.Noun.Side != "":
		r.at++
		r.face(actor, next.Noun.Side)
	case next.Means() == lexicon.MeansTo && next.Noun.Is(lexicon.Side) && next.Noun.Of == nil:
		r.at++
		r.face(actor, next.Noun.Head.Value(lexicon.Side))
	case next.Means() == lexicon.MeansTo && next.Noun != nil:
		r.sentence[r.at].Word = lexicon.Lookup("toward")
	case next.Word.Text == "around" && next.Noun == nil:
		r.at++
		r.face(actor, "back")
	}
}

// face turns things towards one side, as the viewer sees it.
func (r *reader) face(things group, side string) {
	for _, t := range things {
		if angle, ok := map[string]float64{"left": -90, "right": 90, "back": 180, "front": 0}[side]; ok {
			r.state(fact{subject: t, kind: scenegraph.Rotation, angle: angle})
		}
	}
}
