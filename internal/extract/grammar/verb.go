package grammar

import (
	"slices"
	"strings"

	"setpiece/internal/extract/lexicon"
	"setpiece/internal/extract/syntax"
	"setpiece/scenegraph"
)

func (r *reader) verbal(p syntax.Phrase) {
	means := p.Means()
	if means == lexicon.MeansCopy && (p.Passive || p.Plural && !r.innermost().things.plural() || len(r.subjects) == 0 || len(r.open[0].things) == 0) { // but not "a rug repeats the pattern"
		r.at--
		r.copyAll()
		return
	}
	r.chooseActor(p)
	r.expected, r.relative, r.manner = nil, false, p.Word
	actor := r.innermost().things
	next := r.sentence.At(r.at)
	switch {
	case p.Negated && next.Kind == syntax.Prepositional:
		r.sentence[r.at].Negated = true
	case p.Negated || means == lexicon.MeansLack:
		r.expected = &link{means: lexicon.MeansLack}
	case p.Passive && (next.Word.Text == "by" || next.Word.Text == "with" || next.Word.Text == "in" && (means == lexicon.MeansMade || means == string(scenegraph.On) || p.Word.Is(lexicon.Draped) && next.Noun != nil && !next.Noun.Is(lexicon.Container, lexicon.Region, lexicon.Room, lexicon.Seat))) && next.Noun != nil && r.passive(p, next):
	case p.Passive && !isManner(means) && next.Noun.Is(lexicon.Region) && next.Noun.Of == nil && r.sentence.At(r.at+1).Word.Text == "by" && r.sentence.At(r.at+1).Noun != nil: // lined on both sides by
		r.at += 2
		r.attach(&link{host: actor, means: string(scenegraph.Near), part: sideOf(next.Noun)}, r.sentence[r.at-1], nil)
	case isManner(means):
		r.manners(p, actor)
	case means == lexicon.MeansTurn:
		r.turn(actor)
	case len(r.subjects) == 0 && (p.Finite || p.Word.Is(lexicon.Inverse)): // an order: "Create a room"
		r.tensed = true
	case p.Word.Is(lexicon.Inverse), means == lexicon.MeansMade:
		r.expected = &link{host: actor, means: means, each: r.each}
	case means == lexicon.MeansPurpose:
		r.skip(p.Text)
		r.expected = &link{means: means}
	case next.Kind == syntax.Nominal:
		r.at++
		r.transitive(p, next, actor)
	case means == string(scenegraph.Facing) && next.Kind == syntax.Prepositional && (next.Means() == means || next.Means() == lexicon.MeansTo):
		r.at++
		r.place(whereabouts{means: means, noun: next.Noun, text: next.Text})
	case means == string(scenegraph.Facing) && next.Kind == syntax.Quality && next.Noun.Side != "":
		r.at++
		r.face(actor, next.Noun.Side)
	case means == lexicon.MeansAct:
		r.skip(p.Text)
	}
}

// chooseActor closes the open phrases within the one that a verb speaks of.
func (r *reader) chooseActor(p syntax.Phrase) {
	before := r.before()
	switch {
	case len(r.subjects) == 0:
		r.tensed, r.verbed = r.tensed || p.Finite, p.Finite && len(r.fronted) > 0
	case p.Finite && !r.relative:
		r.open = r.open[:1]
		r.each = r.each && before.Kind != syntax.Separator // Two beds, each with a pillow, flank a desk.
		if !r.tensed {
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

// gatherSubjects makes one subject of a list: all of it for a plural verb, and otherwise those at
// its end that have no place yet.
func (r *reader) gatherSubjects(plural bool) {
	first := len(r.subjects) - 1
	for first > 0 && len(r.subjects[first-1]) > 0 && (plural && len(r.fronted) > 0 || !r.placed(r.subjects[first-1][0]) || plural && r.subjects[len(r.subjects)-1].copies() == 1) {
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
	case f.link.where == nil || r.relative:
		return true
	case t.is(lexicon.Opening):
		return p.Means() == lexicon.MeansAct || p.Means() == lexicon.MeansPurpose
	case p.Word.Is(lexicon.Inverse):
		if t.is(lexicon.Being) || host.is(lexicon.Person) || p.Means() == string(scenegraph.AttachedTo) {
			return t.is(lexicon.Being)
		}
		return t.bears() && (f.fresh || !host.bears()) || !host.bears() && !host.is(lexicon.Being)
	case p.Means() == string(scenegraph.Facing):
		return f.fresh && (t.is(lexicon.Seat, lexicon.Being) || !host.is(lexicon.Seat, lexicon.Being)) && !(fact{kind: f.link.where.kind()}).supports()
	}
	return f.fresh && (t.is(lexicon.Being) || !host.is(lexicon.Being) || p.Passive)
}

// manners reads a verb that says how its subject is somewhere.
func (r *reader) manners(p syntax.Phrase, actor group) {
	next := r.sentence.At(r.at)
	for _, t := range actor {
		switch p.Means() {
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
	case len(actor) == 0 && len(r.subjects) > 0 && next.Kind == syntax.Prepositional && p.Means() == lexicon.MeansCentre && next.Noun != nil: // The room centres on a table.
		r.at++
		r.attach(&link{means: lexicon.MeansHave}, syntax.Phrase{Noun: next.Noun, Text: next.Text}, nil)
	case next.Kind != syntax.Nominal || len(r.subjects) == 0:
	case len(actor) == 0 || !p.Finite && r.sentence.At(r.at-2).Kind == syntax.Separator:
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

// passive reads "topped with", "flanked by" and "supported by". It reports whether it could.
func (r *reader) passive(p, agent syntax.Phrase) bool {
	actor, means := r.innermost().things, p.Means()
	l := &link{host: actor, means: means, each: r.each}
	switch {
	case isManner(means) && agent.Word.Text == "by", means == lexicon.MeansTurn, means == lexicon.MeansPurpose, len(r.subjects) == 0:
		return false
	case means == lexicon.MeansMade && (agent.Word.Text == "by" || !tangible(agent.Noun)), agent.Word.Text == "in":
		l.means = lexicon.MeansMade
	case p.Word.Is(lexicon.Inverse) && agent.Word.Text == "by" && len(actor) > 0:
		r.at++
		r.placeOpen(whereabouts{means: strings.Replace(means, lexicon.MeansHold, string(scenegraph.On), 1), noun: agent.Noun, text: agent.Text})
		return true
	case means == lexicon.MeansOccupy || p.Word.Is(lexicon.Inverse) && means != lexicon.MeansHave || means == string(scenegraph.On) || means == lexicon.MeansAlong:
		switch t := actor.first(); {
		case means == string(scenegraph.On) && (agent.Word.Text == "by" || t.is(lexicon.Furniture) || agent.Noun.Count > 0 && !agent.Noun.Vague):
		case t.bears():
			l.means = lexicon.MeansHold
		default: // a cake topped with cherries
			l.means = lexicon.MeansMade
		}
	case means == string(scenegraph.Near) || means == string(scenegraph.Around) || means == string(scenegraph.Facing) || means == string(scenegraph.Between):
		l.part = p.Word.Value(lexicon.Sides)
	case means == lexicon.MeansAct && agent.Word.Text == "by":
		l.means = lexicon.MeansPassing
	default:
		l.means = lexicon.MeansHave
	}
	if len(actor) == 0 && l.means == lexicon.MeansMade && agent.Word.Text != "in" {
		l.means = lexicon.MeansHave
	}
	r.at++
	r.attach(l, syntax.Phrase{Noun: agent.Noun, Text: strings.TrimPrefix(agent.Text, agent.Word.Text+" ")}, nil)
	return true
}

// transitive reads a verb whose object places its subject.
func (r *reader) transitive(p, object syntax.Phrase, actor group) {
	w := whereabouts{means: p.Means(), noun: object.Noun, part: p.Word.Value(lexicon.Sides), text: p.Text + " " + object.Text}
	if w.means == lexicon.MeansAct {
		r.skip(p.Text)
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

// quality reads adjectives or a measurement that follow their thing.
func (r *reader) quality(p syntax.Phrase) {
	if len(r.open) == 0 {
		r.skip(p.Text)
		return
	}
	i := len(r.open) - 1
	if r.before().Kind == syntax.Separator {
		i = r.lastTopic()
	}
	things := r.open[i].things
	if len(things) == 0 {
		if r.measureRoom(p.Noun.Measures); p.Noun.Measures == nil || r.room == nil {
			r.skip(p.Text)
		}
		return
	}
	r.open[i].things = r.distinguish(things, p.Noun.Traits)
	if slices.Equal(r.open[i].things, things) && !p.Noun.Negated {
		r.qualify(things, p.Noun)
	}
}

// qualify applies what is said of things after they were named.
func (r *reader) qualify(things group, n *syntax.Noun) {
	for _, t := range things {
		for _, m := range n.Measures {
			if m.Degrees != 0 {
				r.state(fact{subject: t, kind: scenegraph.Rotation, angle: m.Degrees})
			}
		}
		if t.Add(n.Traits); n.Posture == "" && n.Arrangement == "" && len(t.words) < mostListed {
			t.words = slices.Concat(slices.DeleteFunc(slices.Clone(n.Words), func(word string) bool {
				return t.described(word) || !lexicon.Lookup(word).Is(lexicon.Adjective)
			}), t.words)
		}
	}
}

// describe adds a feature or a substance to the description of things.
func (r *reader) describe(things group, n *syntax.Noun, text string) {
	if len(things) == 0 {
		r.measureRoom(n.Measures)
		r.skip(text)
	}
	for _, t := range things {
		if len(t.features) < mostListed {
			t.features = append(t.features, n.Head.Lemma)
		}
		switch {
		case n.Head.Text == "":
			r.qualify(group{t}, n)
		case n.Is(lexicon.Material) && r.manner.Value(lexicon.Verb) == lexicon.MeansMade:
			t.Add(syntax.Traits{Material: n.Head.Text, Color: n.Color})
			t.words = slices.Concat(n.Words, t.words[max(0, len(t.words)-mostListed):])
		case n.Is(lexicon.Abstract) && !n.Is(lexicon.Part) || len(t.details) > 3:
			r.skip(text)
		case len(t.details) > 0:
			t.details = append(t.details, "and "+text)
		default:
			t.details = append(t.details, "with "+text)
		}
	}
}
