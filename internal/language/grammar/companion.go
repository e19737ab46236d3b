package grammar

import (
	"slices"
	"strings"

	"setpiece/internal/language/direction"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// adjoin reads a preposition that adds to a thing and does not place it: with, without, for.
func (r *reader) adjoin(p syntax.Phrase) {
	if l := r.expected; l != nil && p.Means() == lexicon.MeansOf && p.Noun != nil { // consists of
		r.expected = nil
		r.attach(l, p.Object(), nil)
		return
	}
	if p.Means() == lexicon.MeansOf && p.Noun != nil && r.at == 1 { // An adverb came before it: "top view of".
		r.nominal(p.Object())
		return
	}
	if p.Word.Is(lexicon.Except) && r.except(p.Noun) || p.Word.Text == "for" && r.forEach(p.Noun) {
		return
	}
	l := &link{host: r.owner(p.Noun), means: p.Means(), each: r.each, full: p.Word.Is(lexicon.Fills) || r.before().Word.Is(lexicon.Fills)}
	acts := r.before().Kind == syntax.Verbal && r.before().Means() == lexicon.MeansAct && len(l.host) > 0
	switch {
	case l.means == lexicon.MeansOf:
		l.means = lexicon.MeansMade
	case acts && (l.means == lexicon.MeansHave || l.host[0].is(lexicon.Being) && p.Word.Text == "out of" || p.Word.Text == "for" && l.host[0].is(lexicon.Being)): // plays with, reaches for
		l.means = string(scenegraph.Near)
	case l.means == lexicon.MeansHold && (len(l.host) == 0 || !l.host[0].bears()): // a room full of toys
		l.means = lexicon.MeansHave
	case p.Word.Text == "along with" || p.Word.Text == "together with":
		l.means = lexicon.MeansPassing
	}
	if p.Noun == nil {
		r.expected = l
		return
	}
	r.attach(l, p.Object(), nil)
}

// owner returns the open phrase that has n, which may be nil, and closes those within it.
func (r *reader) owner(n *syntax.Noun) group {
	if len(r.open) == 0 {
		return nil
	}
	i := len(r.open) - 1
	for i > 0 && r.before().Kind != syntax.Verbal && !r.canOwn(r.open[i], n) {
		i--
	}
	// In "a laptop on a desk, with a mouse", the desk has the mouse.
	t := r.open[i].things.first()
	plain := t.thing != nil && t.small() && !t.bears() && !t.is(lexicon.Being, lexicon.Plant)
	if plain && i+1 < len(r.open) && n != nil && tangible(n) && !n.Is(lexicon.Fitting) {
		if next := r.open[i+1]; next.link.where != nil && next.link.where.kind() == scenegraph.On && next.things.first().is(lexicon.Surface) {
			i++
		}
	}
	r.open = r.open[:i+1]
	return r.open[i].things
}

func (r *reader) canOwn(f frame, n *syntax.Noun) bool {
	t, subject := f.things.first(), r.open[0].things.first()
	switch {
	case t.thing == nil || r.before().Kind == syntax.Separator || t.is(lexicon.Opening) && (n == nil || tangible(n)):
		return false
	case n != nil && (n.Owner != nil || isBare(n) && n.Is(lexicon.Part)) && subject.is(lexicon.Being): // with his camera
		return false
	case n != nil && f.link.where != nil && t.is(lexicon.Seat, lexicon.Covering) && subject.bears() && subject.small() && (n.Head.Serves("food") || n.Is(lexicon.Stuff, lexicon.Container)): // a tray on a bed with toast
		return false
	case t.small() && t.vague && f.link.where == nil && f.link.means == lexicon.MeansHold && !t.bears() && n != nil && tangible(n): // a shelf full of books with a cat on top
		return false
	case t.small() && f.link.where == nil && f.link.host.first().thing != nil && f.link.host[0].bears() && r.placesBeside(r.at): // a table holds a vase with a cup to its left
		return false
	case f.link.where == nil, f.fresh && (n == nil || !t.small() || namesSmall(n)):
		return true
	}
	return t.bears() && f.link.where.kind() == scenegraph.On && r.open[0].things.small() && !subject.bears()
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
	case l.means == lexicon.MeansHave && r.rowLength(n):
		return
	case l.where != nil:
		w := *l.where
		w.noun, w.found = n, nil
		found := r.locate(l.host, &w)
		f.things, f.fresh = found.things, found.fresh
	case l.means == lexicon.MeansLack || n.Negated:
		f.link = &link{host: l.host, means: lexicon.MeansLack, whole: l.whole}
		r.deny(n, l.host)
	case l.means == lexicon.MeansPurpose:
		r.purpose(l, p)
	case l.means == lexicon.MeansMade && l.host.first().lies() && (tangible(n) || n.Is(lexicon.Room)) && !n.Is(lexicon.Material): // a road lined with trees
		r.attach(&link{host: l.host, means: lexicon.MeansHave}, p, list)
		return
	case l.means == lexicon.MeansMade:
		r.describe(l.host, n, p.Text)
	case len(l.host) == 0: // The room has it.
		if n.Head.Text == "" && n.Pronoun == "" {
			r.qualifyScene(n, p.Span)
			return
		}
		if r.tensed, r.manner = true, (lexicon.Word{}); len(r.subjects) == 1 && len(r.subjects[0]) == 0 {
			r.subjects = nil
		}
		if r.site != nil {
			r.fronted, r.site = append(r.fronted, whereabouts{means: string(scenegraph.On), noun: r.site, text: p.Text}), nil
		}
		r.subject(n)
		return
	case l.means == lexicon.MeansHave && !l.host[0].is(lexicon.Being) && (l.host[0].opens() || !n.Is(lexicon.Opening)) && n.Of == nil && r.setOpen(l.host, n):
		r.heard[n] = true
	case r.isFeature(l, n):
		r.describe(l.host, n, p.Text)
	default:
		if desk := r.deskOf(l.host); desk != nil && namesSmall(n) {
			l.host = desk
		}
		found := r.refer(n, use{subject: l.host})
		r.mention(found.things, asCompanion, false)
		r.accompany(l, found)
		if len(found.things) == 0 && n.Pronoun == "one" {
			r.leave(unread, n.Span)
		}
		f.things, f.fresh = found.things, true
	}
	if len(r.open) == 0 {
		r.subjects, r.open = []group{nil}, []frame{{}}
	}
	r.push(f)
}

// deskOf returns the desk of "a desk and chair", which has whatever the chair is said to have.
func (r *reader) deskOf(chair group) group {
	f := r.innermost()
	if !f.bare || len(f.list) == 0 || !slices.Equal(f.things, chair) || !chair[0].is(lexicon.Seat) {
		return nil
	}
	if desk := f.list[len(f.list)-1]; desk.first().is(lexicon.Surface) && !desk[0].is(lexicon.Seat) {
		return desk
	}
	return nil
}

// isFeature reports whether n is part of its host, and no object of its own.
func (r *reader) isFeature(l *link, n *syntax.Noun) bool {
	host := l.host[0]
	switch {
	case n.Is(lexicon.Annex) && isBuilding(host.thing) && l.means == lexicon.MeansHave && (n.Count > 0 || n.Head.Value(lexicon.Place) != scenegraph.TargetGround):
		return true
	case n.Pronoun != "" || n.Is(lexicon.Place, lexicon.Room, lexicon.Setting) && !n.Is(lexicon.Stuff) || n.Definite() && n.Owner == nil && r.likeliest(n) != nil:
		return false
	case n.Is(lexicon.Abstract) && mentionsThing(n), host.lies() && (tangible(n) || n.Is(lexicon.Room)), r.meansLand(n, r.terrainOf(n), use{subject: l.host}):
		return false
	case n.Is(lexicon.Stuff) && (host.is(lexicon.Container) || !host.bears() && !host.is(lexicon.Being)) && !n.Is(lexicon.Thing): // a mug with coffee
		return true
	case !tangible(n) || n.Is(lexicon.Part) && !n.Is(lexicon.Portion):
		return true
	case beside(scenegraph.RelationType(l.means)): // a painting flanked by sconces
		return false
	case n.Integral, l.means == string(scenegraph.In) && n.Head.Serves("sink"):
		return true
	case host.is(lexicon.Opening, lexicon.Shelving) && n.Is(lexicon.Picture), host.is(lexicon.Surface) && (n.Head.Lemma == "light" || n.Head.Lemma == "screen"): // a window with curtains, a shelf with photos
		return false
	case host.is(lexicon.Plant) && n.Is(lexicon.Bloom), host.is(lexicon.Picture, lexicon.Fitting) && n.Is(lexicon.Picture):
		return true
	case host.head.Serves("tv") && r.before().Kind == syntax.Verbal && r.before().Word.Form == lexicon.Ing: // showing a film
		return true
	case l.means != lexicon.MeansHave || r.placesItself(r.at):
		return false
	case host.is(lexicon.Picture) && (r.manner.Value(lexicon.Verb) == lexicon.MeansHave || n.Is(lexicon.Large)): // It shows a ship.
		return true
	case n.Is(lexicon.Opening):
		return !host.is(lexicon.Being)
	}
	drinkingGlass := n.Is(lexicon.Container) && n.Is(lexicon.Upright)
	return n.Is(lexicon.Fitting) && n.Of == nil && !drinkingGlass || n.Head.Serves("sink")
}

// accompany states where things are that their host has, holds or wears.
func (r *reader) accompany(l *link, found referent) {
	for _, t := range found.things {
		if l.part == bothSides && !l.host[0].lies() && t.vague && t.Arrangement == "" {
			t.count, t.vague = 2, false
		}
		if host := l.host[0]; t.vague && t.Arrangement == "" && !l.each && !host.vague && host.copies() > 1 && !host.is(lexicon.Shelving) { // Both nightstands hold lamps.
			t.count = host.copies()
		}
		if l.full && !l.host[0].lies() && t.vague && t.Arrangement == "" && found.fresh {
			t.count = times(fill(l.host[0].thing, t.thing), l.host[0].copies())
		}
		each, hosts := t.count, l.host[:min(len(l.host), t.count)]
		if l.each && found.fresh {
			t.multiply(l.host[:1])
			hosts = l.host
		}
		for i, host := range hosts {
			if i > 0 && l.each && found.fresh { // Hosts that were named one by one each get their own.
				t = ref{thing: r.another(t.thing, times(each, host.copies()))}
			}
			f := fact{subject: t, kind: scenegraph.RelationType(l.means), target: host, part: l.part, acts: l.acts && t.lies(), assumed: !beside(scenegraph.RelationType(l.means))}
			switch l.means {
			case lexicon.MeansPassing: // It is wherever its host is.
				under := r.find(host, fact.supports)
				if under == nil || !t.small() || !host.small() {
					continue
				}
				f.kind, f.target, f.place = under.kind, under.target, under.place
			case string(scenegraph.Between): // two beds separated by a table
				if f.assumed = false; len(l.host) > 1 {
					f.target, f.second = l.host[0], l.host[1]
				}
			case lexicon.MeansLight:
				f.kind, f.assumed = lighting(t.thing, host.thing), true
			case lexicon.MeansHave:
				f.kind = having(host.thing, t.thing)
			case lexicon.MeansHold:
				if f.kind = holding(host.thing, t.thing); t.is(lexicon.Seat) && !host.is(lexicon.Covering, lexicon.Being) {
					f.kind = scenegraph.Near
				}
			}
			r.state(f)
		}
	}
}

// fill returns how many copies of t make a host look full.
func fill(host, t *thing) int {
	const shelves, other = 15, 6
	if host.is(lexicon.Shelving) && t.small() {
		return shelves
	}
	return other
}

// having returns where a thing most likely is, of which the text says only that a host has it.
func having(host, t *thing) scenegraph.RelationType {
	switch {
	case host.lies():
		return belonging(host, t)
	case t.is(lexicon.Seat) && t.count > 2 && lastWord(host.name) == "table":
		return scenegraph.Around
	case host.is(lexicon.Opening) && t.is(lexicon.Picture) && !t.is(lexicon.Drapery):
		return scenegraph.MountedOn
	case host.is(lexicon.Seat) && (t.is(lexicon.Luminous, lexicon.Plant) || t.head.Serves("tv")):
	case host.is(lexicon.Covering), host.bears() && t.small(), madeFor(host, t), host.head.Serves("food") && t.small() && direction.GivesLight(t.name), host.is(lexicon.Being) && t.is(lexicon.Wearable):
		return holding(host, t)
	}
	return scenegraph.Near
}

// madeFor reports whether a host is there to hold a thing, as an umbrella stand and a paddock are.
func madeFor(host, t *thing) bool {
	return host.holds(t.name) || host.bears() && strings.HasPrefix(host.name, t.name+" ")
}

// lighting returns where a lamp most likely is, of which the text says only that it lights a thing.
func lighting(lamp, lit *thing) scenegraph.RelationType {
	switch {
	case lamp.is(lexicon.Pendant) || lamp.described("overhead") || lamp.described("hanging") || lamp.FixedTo != "":
		return scenegraph.Above
	case lamp.small() && lit.is(lexicon.Surface, lexicon.Shelving) && !lit.is(lexicon.Seat, lexicon.Covering):
		return scenegraph.On
	}
	return scenegraph.Near
}

// holding returns how a host bears a thing.
func holding(host, t *thing) scenegraph.RelationType {
	switch {
	case host.lies():
		return belonging(host, t)
	case host.is(lexicon.Being):
		return scenegraph.AttachedTo
	case host.is(lexicon.Container) && !host.is(lexicon.Surface) && (host.small() || !t.is(lexicon.Plant)):
		return scenegraph.In
	}
	return scenegraph.On
}
