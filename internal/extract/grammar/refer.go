package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/extract/lexicon"
	"setpiece/internal/extract/syntax"
	"setpiece/scenegraph"
)

// someCopies is the count of a plural with no number.
const someCopies = 3

// A referent is what a noun phrase stands for: things, a place that needs no object, or nothing.
type referent struct {
	things group
	place  string
	part   string
	fresh  bool // the phrase brought the things into the scene
}

func (r referent) empty() bool { return len(r.things) == 0 && r.place == "" }

// A use is what a noun phrase does in its clause, which helps to tell what it refers to.
type use struct {
	target  bool
	kind    scenegraph.Type // of the relation that it is the target of
	subject group           // of that relation
	host    group           // what the subject came "with"
}

// refer returns what n stands for, and brings it into the scene if it is new.
func (r *reader) refer(n *syntax.Noun, u use) referent {
	r.nouns++
	switch {
	case n == nil || n.Pronoun != "":
		return r.pronoun(n, u)
	case n.Negated || n.Head.Text == "":
		return referent{}
	case n.Of != nil && r.frames(n):
		r.nouns--
		return r.refer(n.Of, u)
	}
	if place, ok := r.scenery(n); ok {
		return place
	}
	if part, ok := r.partOf(n, u); ok {
		return part
	}
	if known := r.recall(n, u); known != nil {
		return referent{things: known}
	}
	switch {
	case n.Is(lexicon.Framing) && (n.Determiner == "this" || n.Determiner == "the" && (u.kind == scenegraph.In || !n.Is(lexicon.Picture) || r.nouns == 1)),
		n.Is(lexicon.Viewer) && n.Definite() && u.kind == scenegraph.Facing:
		return referent{}
	case tangible(n):
		return r.introduce(n)
	case n.Of != nil && (n.Of.Determiner != "" || n.Of.Count > 0 || n.Of.Plural) && tangible(n.Of): // the scent of a rose
		return r.refer(n.Of, u)
	}
	if r.runnerUp == nil && !n.Is(lexicon.Abstract, lexicon.Region, lexicon.Group) && (n.Is(lexicon.Noun) || n.Determiner == "a") {
		r.runnerUp = n
	}
	r.skip(strings.Join(n.Words, " "))
	return referent{}
}

// frames reports whether n only presents the scene, as "a photo of" does at the start of a text.
func (r *reader) frames(n *syntax.Noun) bool {
	if !n.Is(lexicon.Framing) || !n.Is(lexicon.Picture) {
		return n.Is(lexicon.Framing) && n.Is(lexicon.Abstract)
	}
	return r.nouns == 1 && !n.Plural && !n.Has("framed") && !slices.ContainsFunc(r.sentence, func(p syntax.Phrase) bool {
		return p.Finite && (p.Means() == lexicon.MeansHang || p.Means() == lexicon.MeansMount || p.Means() == lexicon.MeansLean)
	})
}

// tangible reports whether n, by its words alone, names an object.
func tangible(n *syntax.Noun) bool {
	counted := n.Determiner == "a" || n.Count > 0 || n.Plural
	switch {
	case n.Pronoun != "":
		return true
	case n.Is(lexicon.Portion) && n.Of != nil && !n.Of.Is(lexicon.Abstract):
		return true
	case n.Head.Intangible() || n.Is(lexicon.Region, lexicon.Place, lexicon.Room, lexicon.Setting):
		return false
	case n.Is(lexicon.Part): // A steering wheel or a car seat may stand alone.
		return counted && n.Name != n.Head.Lemma
	case n.Is(lexicon.Stuff), n.Head.Text == "light":
		return counted && !n.Has("some")
	}
	return true
}

func (r *reader) introduce(n *syntax.Noun) referent {
	t := &thing{Traits: n.Traits, name: n.Name, head: n.Head, words: n.Words, count: n.Count, vague: n.Vague}
	if t.count == 0 {
		if t.count, t.vague = 1, n.Plural; n.Plural || n.Determiner == "each" {
			t.count = someCopies
		}
	}
	if t.Measures = slices.Clip(t.Measures); n.Owner != nil && n.Owner.Pronoun == "" {
		if owner := r.recall(n.Owner, use{}); owner == nil {
			t.words = slices.Concat(n.Owner.Words[:max(0, len(n.Owner.Words)-1)], []string{n.Owner.Head.Text + "'s"}, n.Words)
		}
	}
	r.things = append(r.things, t)
	if n.Of != nil {
		r.complete(t, n.Of)
	}
	return referent{things: group{{thing: t}}, fresh: true}
}

// complete reads what follows "of": contents, substance or what is pictured.
func (r *reader) complete(t *thing, of *syntax.Noun) {
	spelt := slices.Clone(of.Words)
	if of.Head.Text != "" {
		spelt[len(spelt)-1] = of.Head.Text
	}
	switch text := strings.Join(spelt, " "); {
	case text == "":
	case t.bears() && of.Count > 0 && !of.Vague && tangible(of): // a bowl of three apples
		for _, content := range r.introduce(of).things {
			r.state(fact{subject: content, kind: holding(t, content.thing), target: ref{thing: t}})
		}
	case of.Determiner == "" && of.Head.Text != "" && !of.Is(lexicon.Material) && (t.bears() || t.is(lexicon.Portion)):
		t.name, t.words = t.name+" of "+of.Head.Text, slices.Concat(t.words, []string{"of"}, spelt)
	case t.is(lexicon.Likeness) && of.Name != "":
		t.name, t.details = of.Name+" "+t.head.Lemma, append(t.details, "of "+article(of)+text)
	default:
		if t.details = append(t.details, "of "+article(of)+text); of.Is(lexicon.Material) {
			t.Material = cmp.Or(t.Material, of.Head.Text)
		}
	}
}

func article(n *syntax.Noun) string {
	switch {
	case n.Determiner == "" || n.Plural || len(n.Words) == 0:
		return ""
	case n.Definite():
		return "the "
	case strings.ContainsAny(n.Words[0][:1], "aeiou"):
		return "an "
	}
	return "a "
}

// recall returns the things already in the scene that n speaks of, or nil.
func (r *reader) recall(n *syntax.Noun, u use) group {
	best := r.likeliest(n)
	if best == nil || n.Another {
		return nil
	}
	all := group{{thing: best}}
	switch several := best.count > 1; {
	case n.Ordinal != 0 && several && n.Ordinal <= best.count && n.Determiner != "a":
		best.singled = max(best.singled, n.Ordinal)
		if n.Ordinal < 0 {
			return group{{best, best.count}}
		}
		return group{{best, n.Ordinal}}
	case n.Ordinal > 1 && n.Determiner == "a":
		return nil
	case several && !n.Plural && (n.Determiner == "other" || n.Determiner == "" && n.Count == 1):
		return r.single(best, n)
	case several && !n.Plural && n.Determiner == "the" && n.Side != "" && best.Side == "":
		return r.single(best, n)
	case n.Definite() && (n.Plural || n.Determiner == "each") && !several: // the tables, of which each was named alone
		return r.namesakes(n)
	case n.Definite():
		if n.Count > 1 && best.vague {
			best.count, best.vague = n.Count, false
		}
		return all
	case n.Determiner == "" && n.Count == 0 && u.target: // Lamp on desk. Chair near desk.
		return all
	case u.target && n.Count == 0 && !n.Plural && (several || best.is(lexicon.Opening)) && !u.subject.has(best) && within(n.Words, best.words):
		return all // two armchairs, and a lamp near an armchair
	}
	return nil
}

func within(words, all []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(all, word) })
}

// likeliest returns the thing that n fits best, and of equals the one last spoken of.
func (r *reader) likeliest(n *syntax.Noun) (best *thing) {
	most, seen := 0.0, 0
	for _, t := range r.things {
		score := fit(n, t)
		if score <= 0 {
			continue
		}
		if seen++; seen == n.Ordinal && t.count == 1 && n.Determiner != "a" {
			return t
		}
		recency := r.recency(t) / 2
		if n.Determiner == "other" && t.count == 1 {
			recency = 0.5 - recency
		}
		if score += recency; score >= most {
			best, most = t, score
		}
	}
	return best
}

func (r *reader) namesakes(n *syntax.Noun) (g group) {
	for _, t := range r.things {
		if fit(n, t) > 0 && len(g) < mostListed {
			g = append(g, ref{thing: t})
		}
	}
	return g
}

// fit says how well n describes t. It is zero or less if n cannot mean t.
func fit(n *syntax.Noun, t *thing) (score float64) {
	head, own := lastWord(n.Head.Lemma), lastWord(t.head.Lemma)
	switch same := n.Head.Value(lexicon.Same); {
	case n.Name == t.name:
		score = 5
	case head == own:
		score = 4
	case same != "" && same == t.head.Value(lexicon.Same):
		return 3
	case n.Name != head:
		return 0
	case len(head) > 2 && strings.HasSuffix(own, head) && t.head.Known() && n.Is(lexicon.Furniture) == t.is(lexicon.Furniture): // the chair, for an armchair
		score = 2
	case n.Definite() && strings.HasSuffix(t.name, " "+head), // the flowers, for a jar of flowers
		n.Definite() && strings.HasPrefix(t.name, head+" ") && (t.is(lexicon.Portion, lexicon.Likeness) || own == "unit" || own == "machine" || own == "plant" || own == "set" || own == "tower"):
		score = 1
	default:
		return 0
	}
	if n.Color != "" && t.Color != "" && lastWord(n.Color) != lastWord(t.Color) && !t.described(n.Color) || n.Size != "" && t.Size != "" && n.Size != t.Size {
		return 0
	}
	for word := range strings.FieldsSeq(strings.TrimSuffix(n.Name, head)) {
		if !t.described(word) && (t.name != t.head.Lemma || t.name != own || n.Head.Lemma != head) { // A coffee table is not the dining table.
			return 0
		}
	}
	for _, word := range n.Words[:len(n.Words)-1] {
		if t.described(word) {
			score += 2
		}
	}
	if n.Plural == (t.count > 1) || n.Determiner == "each" && t.count > 1 {
		score += 1.25
	}
	return score
}

func (t *thing) described(word string) bool {
	return slices.ContainsFunc(t.words, func(w string) bool { return w == word || slices.Contains(strings.Fields(w), word) })
}

func lastWord(phrase string) string { return phrase[strings.LastIndexAny(phrase, " -")+1:] }

// partOf reads "the leg of the chair", "its seat", "the desk surface" and "the top shelf".
func (r *reader) partOf(n *syntax.Noun, u use) (referent, bool) {
	whole := r.wholeOf(n)
	owned := whole != nil && (n.Is(lexicon.Part, lexicon.Region) || n.Is(lexicon.Fitting) && (n.Definite() || u.target) && u.target)
	if n.Is(lexicon.Portion) && n.Of != nil && n.Of.Determiner == "" {
		return referent{}, false
	}
	part := n.Head.Lemma
	if len(n.Words) > 1 && n.Is(lexicon.Shelving, lexicon.Part) {
		if w := lexicon.Lookup(n.Words[len(n.Words)-2]); w.Is(lexicon.Region, lexicon.Ordinal) || w.Is(lexicon.Adjective) && n.Is(lexicon.Shelving) && n.Definite() && !w.Is(lexicon.Color, lexicon.Material, lexicon.Size) {
			part = w.Text + " " + part
		}
	}
	if owned {
		found := r.refer(whole, u)
		found.part = part
		return found, !found.empty()
	}
	if !u.target || !n.Is(lexicon.Part, lexicon.Fitting) || n.Is(lexicon.Opening) || n.Determiner == "a" && !n.Is(lexicon.Part) {
		return referent{}, false
	}
	t := r.recent(func(t *thing) bool {
		switch usual := n.Head.Value(lexicon.Part); {
		case u.subject.has(t):
			return false
		case n.Is(lexicon.Shelving):
			return part != n.Head.Lemma && t.is(lexicon.Shelving, lexicon.Furniture) && !t.is(lexicon.Seat) && r.likeliest(n) == nil || t.is(lexicon.Shelving) && part != n.Head.Lemma
		case usual != "":
			return strings.HasSuffix(t.name, usual) || t.is(lexicon.Furniture) && t.is(lexicon.Surface) && !t.is(lexicon.Seat) && r.likeliest(&syntax.Noun{Head: lexicon.Lookup(usual), Name: usual, Words: []string{usual}}) == nil
		case n.Is(lexicon.Fitting):
			return n.Is(lexicon.Surface) && r.likeliest(n) == nil && t.is(lexicon.Surface, lexicon.Container) && !t.small() && !t.is(lexicon.Seat, lexicon.Covering)
		}
		return n.Definite() && !t.small() && !t.is(lexicon.Opening, lexicon.Covering)
	})
	switch usual := n.Head.Value(lexicon.Part); {
	case t != nil:
		return referent{things: group{{thing: t}}, part: part}, true
	case usual != "":
		return r.refer(&syntax.Noun{Determiner: "the", Head: lexicon.Lookup(usual), Name: usual, Words: []string{usual}}, u), true
	case n.Is(lexicon.Part) && u.kind == scenegraph.On && n.Determiner == "a": // on a branch
		return r.introduce(n), true
	}
	return referent{}, false
}

// wholeOf returns the phrase that names what n is a part of, or nil.
func (r *reader) wholeOf(n *syntax.Noun) *syntax.Noun {
	if whole := cmp.Or(n.Of, n.Owner); whole != nil || len(n.Words) < 2 {
		return whole
	}
	w := lexicon.Lookup(n.Words[len(n.Words)-2])
	whole := &syntax.Noun{Determiner: "the", Head: w, Name: w.Lemma, Words: []string{w.Lemma}}
	if !w.Is(lexicon.Noun) || w.Is(lexicon.Adjective) || !w.Is(lexicon.Room, lexicon.Place) && r.likeliest(whole) == nil && (n.Is(lexicon.Fitting) || !w.Is(lexicon.Furniture, lexicon.Large)) {
		return nil
	}
	return whole
}
