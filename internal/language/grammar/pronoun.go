package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// memory is how many mentions back a pronoun may reach.
const memory = 24

// A mention is one appearance of some things in the text.
type mention struct {
	things   group
	salience float64
	pronoun  bool // it was "it", as in "beside it"
	sentence *syntax.Phrase
}

// How prominent a mention is.
const (
	asTarget    = 0
	asCompanion = 0.6 // what another thing has or holds
	asSubject   = 1.4
)

func (m mention) topic() bool { return m.salience > asTarget }

func (r *reader) mention(things group, salience float64, pronoun bool) {
	if len(things) > 0 {
		r.mentions = append(r.mentions, mention{things, salience, pronoun, &r.sentence[0]})
	}
}

// remembered returns the mentions in reach, the latest first.
func (w *world) remembered() []mention {
	latest := slices.Clone(w.mentions[max(0, len(w.mentions)-memory):])
	slices.Reverse(latest)
	return latest
}

// recent returns the thing last spoken of that passes a test, or nil.
func (w *world) recent(test func(*thing) bool) *thing {
	for _, m := range w.remembered() {
		if t := m.things[0].thing; test(t) {
			return t
		}
	}
	return nil
}

// recency falls from 1 for the thing last spoken of to 0.
func (w *world) recency(t *thing) float64 {
	for age := range min(memory, len(w.mentions)) {
		if w.mentions[len(w.mentions)-1-age].things.has(t) {
			return 1 - float64(age)/memory
		}
	}
	return 0
}

// pronoun resolves "it", "them" and "one". A nil n is an object left unsaid, as after "nearby".
func (r *reader) pronoun(n *syntax.Noun, u use) referent {
	if n == nil {
		return referent{things: r.antecedent(&syntax.Noun{}, u)}
	}
	switch n.Pronoun {
	case "which":
		afterSubject := r.sentence.At(r.at-3).Kind == syntax.Nominal && r.before().Comma && r.before().Word.Text == "" // At its foot is a chest, on which…
		return referent{things: r.recentGroup(func(m mention) bool { return !u.subject.has(m.things[0].thing) && (m.topic() || !afterSubject) })}
	case "one":
		return r.oneOf(n, u)
	case "them":
		return referent{things: r.plural(u)}
	case "former", "latter":
		if two := r.lastTwo(u); len(two) == 2 {
			return referent{things: group{two[slices.Index([]string{"former", "latter"}, n.Pronoun)]}}
		}
	case "it", "he":
		return referent{things: r.antecedent(n, u)}
	}
	return referent{}
}

func (r *reader) recentGroup(test func(mention) bool) group {
	for _, m := range r.remembered() {
		if test(m) {
			return m.things
		}
	}
	return nil
}

// antecedent weighs what was lately spoken of: how lately, how prominently, and whether the
// relation would make sense.
func (r *reader) antecedent(n *syntax.Noun, u use) (best group) {
	most := -100.0
	for age, m := range r.remembered() {
		t := m.things[0]
		if slices.Contains(u.subject, t) || u.subject.has(t.thing) && t.copy == 0 || r.carried(t, u.subject) {
			continue
		}
		score := -0.5*float64(age) + m.salience + r.sense(t.thing, u)
		for _, cue := range []struct {
			holds  bool
			weight float64
		}{
			{m.pronoun && m.sentence == &r.sentence[0], 1.5},
			{u.host.has(t.thing), 2},
			{u.kind == scenegraph.On && r.stage.has(t.thing), 2},
			{u.kind == scenegraph.Across && r.find(t, func(f fact) bool { return f.place == scenegraph.TargetWall || f.kind == scenegraph.Corner }) != nil, 1},
			{u.kind == scenegraph.Across && t.is(lexicon.Upright), -1.5},
			{beside(u.kind) && r.find(t, func(f fact) bool { return f.kind == scenegraph.In && f.target.is(lexicon.Furniture) }) != nil, -3},
			{u.kind == scenegraph.In && t.small() && t.is(lexicon.Container) && u.host.first().is(lexicon.Surface) && r.carried(t, u.host), 3},
			{t.is(lexicon.Opening, lexicon.Pendant), -2},
			{t.lies() && u.kind == scenegraph.Under, -6},
			{t.afloat() && u.kind == scenegraph.On && len(u.subject) > 0 && !floats(concept.For(u.subject[0].name)), -6},
			{t.copies() > 1, -0.75},
			{n.Pronoun == "it" && t.copies() > 1, -2.25},
			{n.Pronoun == "it" && t.is(lexicon.Person) && !n.Personal, -2},
			{n.Personal && !t.is(lexicon.Being), -6},
		} {
			if cue.holds {
				score += cue.weight
			}
		}
		if score > most && (n.Pronoun != "he" || t.is(lexicon.Being)) {
			best, most = m.things[:1], score
		}
	}
	return best
}

// carried reports whether t is on or in one of some things, which then cannot be placed by it.
func (w *world) carried(t ref, by group) bool {
	return w.find(t, func(f fact) bool { return f.supports() && f.target.thing != nil && by.has(f.target.thing) }) != nil
}

// sense says how natural t is as the target of a relation.
func (w *world) sense(t *thing, u use) float64 {
	const natural = 3
	subject := u.subject.first()
	switch {
	case !u.target:
		return 0
	case u.kind == scenegraph.On || u.kind == scenegraph.In:
		if subject.thing != nil && !subject.small() && t.small() {
			return -natural
		}
		if t.is(lexicon.Seat) && t.is(lexicon.Upright) && !u.host.has(t) && !subject.is(lexicon.Being) { // A table is likelier than its chair.
			return natural / 2
		}
		if u.host.has(t) || u.kind == scenegraph.On && t.is(lexicon.Surface, lexicon.Shelving) || u.kind == scenegraph.In && t.is(lexicon.Container, lexicon.Shelving) {
			return natural
		}
	case u.kind == scenegraph.Under || u.kind == scenegraph.Above || u.kind == scenegraph.Around || u.kind == scenegraph.Across || u.kind == scenegraph.LeaningOn:
		if t.is(lexicon.Seat) && t.count > 1 {
			return natural / 2
		}
		if !t.small() || t.is(lexicon.Picture) || t.hung || t.FixedTo != "" {
			return natural
		}
	case subject.thing != nil && (subject.small() && !w.onGround(subject)) == t.small() && subject.is(lexicon.Picture, lexicon.Pendant) == t.is(lexicon.Picture, lexicon.Pendant):
		return natural
	}
	return 0
}

// plural resolves "them": several copies, or else the last two things.
func (r *reader) plural(u use) (two group) {
	for _, m := range r.remembered() {
		switch t := m.things[0]; {
		case u.subject.has(t.thing) || two.has(t.thing), t.is(lexicon.Drapery) && u.kind == scenegraph.Between:
		case t.count > 1 && t.copy > 0 && (len(two) == 0 || m.topic()):
			return group{{thing: t.thing}}
		case m.things.copies() > 1 && (len(two) == 0 || m.topic()):
			return m.things
		case len(two) == 0 || len(two) == 1 && (m.topic() || !t.is(lexicon.Opening)):
			two = append(group{t}, two...)
		}
		if len(two) == 2 && m.topic() {
			break
		}
	}
	return two
}

// lastTwo returns the pair that "the former" and "the latter" speak of, which stays the same for both.
func (r *reader) lastTwo(u use) group {
	if r.pair == nil {
		for _, m := range r.remembered() {
			if t := m.things[len(m.things)-1]; len(r.pair) < 2 && m.topic() && !r.pair.has(t.thing) && !u.subject.has(t.thing) {
				r.pair = append(group{t}, r.pair...)
			}
		}
	}
	return r.pair
}

// oneOf resolves "one", "two of them", "the other" and "a red one".
func (r *reader) oneOf(n *syntax.Noun, u use) referent {
	if n.Of != nil && n.Of.Pronoun != "which" {
		whole := r.refer(n.Of, u)
		if n.Count > 0 && n.Count < len(whole.spaces) { // two of the bedrooms
			if whole.spaces, r.some = whole.spaces[:n.Count], append(r.some, n.Count); !u.target {
				r.turnTo(whole.spaces...)
			}
		}
		if len(whole.things) == 1 && whole.things[0].count > 1 {
			if strings.HasPrefix(r.words(n.Span), "half") {
				n.Count = whole.things[0].count / 2
			}
			whole.things = r.single(whole.things[0].thing, n)
		}
		return whole
	}
	if t := r.recent(func(t *thing) bool {
		return len(n.Words) > 0 && n.Definite() && n.Determiner == "the" && within(n.Words, t.words)
	}); t != nil {
		return referent{things: group{{thing: t}}}
	}
	open := func(t *thing) bool { return (t.count > 1 || t.divided) && t.singled < t.count && !u.subject.has(t) }
	t := r.recent(open)
	if next := r.sentence.At(r.at); t != nil && t.per != nil && !u.target && open(t.per) && (next.Word.Is(lexicon.Inverse) || lexicon.Lookup(r.sentence.At(r.at+1).Text).Is(lexicon.Emptiness)) {
		t = t.per // What has a thing, or is empty, is one of the hosts.
	}
	// "The second" and "the other" go on with the copies that "the first" or "one" began.
	begun := r.recent(func(t *thing) bool { return open(t) && t.singled > 0 })
	if begun != nil && (n.Ordinal != 0 || n.Determiner == "other" || n.Determiner == "a") {
		t = begun
	}
	if rest := r.recent(func(t *thing) bool { return open(t) && t.divided }); rest != nil && n.Color != "" { // two white and two black
		t = rest
	}
	if t != nil && n.Color != "" && t.Color != "" && n.Color != t.Color && !t.divided && t.colors == nil && plainAnd(r.before()) { // four red balls and two blue ones
		t = nil
	}
	if t != nil && n.Another && n.Count > 0 && begun == nil && (n.Determiner != "the" && n.Determiner != "other") { // and three more on the shelf
		return r.more(t, n)
	}
	if t != nil && (n.Determiner != "a" || begun != nil && !n.Another || r.before().Word.Text == ":") {
		if r.sentence.At(r.at).Noun != nil && r.sentence.At(r.at).Noun.Determiner == "each" { // one on each side
			if n.Count > 1 && t.count <= n.Count { // and two along each side
				return r.more(t, n)
			}
			r.some = append(r.some, n.Count)
			return referent{things: group{{thing: t}}}
		}
		return referent{things: r.single(t, n)}
	}
	if n.Determiner == "other" && !n.Another { // the other of two that were named one by one
		return referent{things: r.counterpart(u)}
	}
	like := r.recentGroup(func(m mention) bool { return m.topic() != u.target && !u.subject.has(m.things[0].thing) }).first()
	if contrast := r.recent(func(t *thing) bool { return n.Side != "" && t.Side != "" || n.Color != "" && t.Color != "" }); contrast != nil {
		like.thing = contrast // the left nightstand, and the right one
	}
	if like.thing == nil && n.Determiner == "a" { // a box with a smaller one inside
		like = u.subject.first()
	}
	if len(n.Words) == 1 && n.Determiner == "" && lexicon.Lookup(n.Words[0]).Is(lexicon.Axis) { // four high
		return referent{}
	}
	if like.thing == nil || n.Determiner != "a" && !n.Another && len(n.Words) == 0 {
		return referent{}
	}
	further := &thing{Traits: n.Traits, name: like.name, head: like.head, words: append(slices.Clip(n.Words), like.name), count: max(1, n.Count), span: n.Span}
	if like.heaped() && n.Count == 0 { // The other is a stack too, of fewer if it is small.
		further.Arrangement, further.count, further.words = like.Arrangement, max(2, int(further.factor()*float64(like.count))), []string{like.name}
	}
	r.things = append(r.things, further)
	return referent{things: group{{thing: further}}, fresh: true}
}

// more brings in as many more things like t as n says.
func (r *reader) more(t *thing, n *syntax.Noun) referent {
	like := r.another(t, n.Count)
	like.span, like.Rows, like.Columns = n.Span, 0, 0
	return referent{things: group{{thing: like}}, fresh: true}
}

// counterpart returns the other of the last two things spoken of that share a name.
func (r *reader) counterpart(u use) group {
	for _, m := range r.remembered() {
		one := m.things[0].thing
		if other := r.recent(func(t *thing) bool { return t != one && t.name == one.name && !u.subject.has(t) }); other != nil {
			return group{{thing: other}}
		}
	}
	return nil
}

// single returns the next copies of t that have not been spoken of alone.
func (r *reader) single(t *thing, n *syntax.Noun) (g group) {
	wanted := max(1, n.Count)
	if n.Plural && n.Count == 0 {
		wanted = t.count - t.singled
	}
	if r.some = append(r.some, min(wanted, t.count)); t.singled >= t.count {
		t.singled = 0
	}
	for range min(wanted, t.count-t.singled, mostListed) {
		t.singled++
		g = append(g, ref{t, t.singled})
	}
	return r.distinguish(g, n.Traits)
}

// distinguish gives some copies of a thing a colour, a material or a posture. Copies are alike, so
// they become a thing of their own, placed as the rest have been.
func (r *reader) distinguish(g group, traits syntax.Traits) group {
	t := g.first()
	if t.copy == 0 || traits.Color+traits.Material+traits.Posture == "" {
		return g
	}
	own := t.thing
	if len(g) < t.count {
		own = r.split(t.thing, len(g))
		t.singled, t.divided = max(0, t.singled-len(g)), true
	}
	own.Color, own.Material, own.Posture = cmp.Or(traits.Color, t.Color), cmp.Or(traits.Material, t.Material), cmp.Or(traits.Posture, t.Posture)
	own.words = slices.Concat(slices.DeleteFunc([]string{traits.Color, traits.Material}, func(s string) bool { return s == "" }), own.words)
	r.mention(group{{thing: t.thing}}, asTarget, false)
	return group{{thing: own}}
}
