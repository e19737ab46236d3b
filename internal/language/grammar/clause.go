package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// mostListed bounds how many things one phrase is applied to, and how deep phrases nest, which
// keeps the time linear whatever the text.
const mostListed = 64

// A reader reads one sentence.
type reader struct {
	*world
	sentence  syntax.Sentence
	at        int   // the next phrase
	firstFact int   // the first that this sentence states
	stage     group // the surface that the sentence opened with: "On the desk, …"
	pair      group // "the former" and "the latter"

	// order is the relation of each thing that the sentence lists to the next, and orderAt the words that give it.
	order   scenegraph.RelationType
	orderAt diagnostic.Span

	// Of the sentence before: its first fact, and the furniture that it was setting things on.
	earlierFact    int
	earlierSurface ref
	clause
}

// A clause is the state between one subject and the next.
type clause struct {
	subjects []group       // the list that the next verb may apply to
	open     []frame       // the noun phrases that what follows may attach to, the innermost last
	fronted  []whereabouts // read before the subject that they place
	expected *link         // what the next noun phrase is to the verb before it
	manner   lexicon.Word  // the last verb
	site     *syntax.Noun  // the subject, if it is a place that has things: "the back wall holds"
	actor    group         // what that verb was said of

	tensed     bool // it has its finite verb, or needs none
	verbed     bool // a finite verb has been said of its things
	relative   bool // "that" has been read, and its verb has not
	each       bool // the subject is "each"
	speaks     bool // the subject is the writer, or the reader
	pronominal bool // the subject is a pronoun
}

// A frame is a noun phrase that is still open.
type frame struct {
	things group
	link   *link // nil for a subject
	fresh  bool
	bare   bool    // singular, yet with no article: the chair of "a desk and chair"
	list   []group // the earlier phrases of its list
}

// A link is how a noun phrase hangs on an earlier one. The further phrases of a list share it.
type link struct {
	host  group
	means string       // for what the host has or holds
	where *whereabouts // for what the host is placed by
	part  string       // of the host
	each  bool
	full  bool // the host has no room for more
	acts  bool // it does something to the host
	whole bool // a verb denies it, and so all of its list
}

func (r *reader) read() {
	r.outdoors = r.outdoors || r.room == nil && r.setOutdoors()
	for r.at < len(r.sentence) {
		p := r.sentence[r.at]
		if r.at++; r.asksForCopy(p.Noun) {
			r.copyAll()
			continue
		}
		switch p.Kind {
		case syntax.Nominal:
			r.nominal(p)
		case syntax.Prepositional:
			r.prepositional(p)
		case syntax.Verbal:
			r.verbal(p)
		case syntax.Quality:
			r.quality(p)
		case syntax.Separator:
			r.expected = nil
		case syntax.Joiner:
			r.joiner(p)
		default:
			r.aside(p)
		}
	}
	r.placeLastTopic()
	r.restart()
	r.lineUp()
}

// placeLastTopic reads a sentence that has only a place, and so goes on with the one before: "A lamp. On the desk."
func (r *reader) placeLastTopic() {
	if len(r.subjects) > 0 || len(r.fronted) != 1 || r.tensed {
		return
	}
	w := &r.fronted[0]
	topic := r.recentGroup(func(m mention) bool { return m.topic() && (w.found == nil || !w.found.things.has(m.things[0].thing)) })
	if len(topic) > 0 && !r.placed(topic[0]) {
		r.locate(topic, w)
	}
}

// surface returns the furniture that the text is setting things on: none, once it has turned to
// other furniture than seats.
func (r *reader) surface() ref {
	surface := cmp.Or(r.surfaceSince(r.firstFact), r.earlierSurface)
	if r.recent(func(t *thing) bool { return t.is(lexicon.Furniture) && !t.is(lexicon.Seat) }) != surface.thing {
		return ref{}
	}
	return surface
}

func (r *reader) aside(p syntax.Phrase) {
	if repeats := p.Word.Is(lexicon.Repeats) && len(r.things) > 0; repeats && r.sentence.At(r.at).Word.Text != "as" && r.sentence.At(r.at).Kind != syntax.Nominal {
		r.at--
		r.copyAll()
	} else if p.Word.Is(lexicon.Order) {
		r.order, r.orderAt = scenegraph.RelationType(p.Word.Value(lexicon.Order)), p.Span
	} else if !p.Word.Is(lexicon.Adverb) {
		r.leave(strayWord(p.Word), p.Span)
	}
}

// strayWord returns why a word that fits in no phrase is left out.
func strayWord(w lexicon.Word) reason {
	if w.Concept() != nil || w.Is(lexicon.Number, lexicon.Unit, lexicon.AreaUnit) || !w.Known() && w.Form == lexicon.NoVerb {
		return unread
	}
	return mood
}

// restart ends the clause. Places that no subject claimed still name things.
func (r *reader) restart() {
	for i := range r.fronted {
		if r.fronted[i].found == nil {
			r.locate(nil, &r.fronted[i])
		}
	}
	r.clause = clause{}
}

// before returns the phrase before the one being read.
func (r *reader) before() syntax.Phrase { return r.sentence.At(r.at - 2) }

func (r *reader) innermost() frame {
	if len(r.open) == 0 {
		return frame{}
	}
	return r.open[len(r.open)-1]
}

func (r *reader) push(f frame) {
	if len(r.open) == mostListed {
		r.open = slices.Delete(r.open, 1, 2)
	}
	r.open = append(r.open, f)
}

func (r *reader) joiner(p syntax.Phrase) {
	switch p.Means() {
	case "that":
		r.relative = true
	case "there":
		if len(r.subjects) > 0 {
			r.restart()
		}
	case "where":
		site := r.recentGroup(func(m mention) bool { return m.things[0].bears() })
		if r.restart(); len(site) > 0 && r.recency(site[0].thing) > 0.8 {
			r.stage = site
		}
	case "": // a colon
		if host := r.innermost().things; host.first().is(lexicon.Generic) && host.plural() && r.before().Noun.Is(lexicon.Generic) {
			r.spellOut(host[0].thing)
		} else if len(r.open) > 1 && r.open[0].things.first().is(lexicon.Generic) && r.open[0].things.first().vague && len(host) > 0 && host[0].bears() { // Tools lie on it: a saw and a file.
			r.withdraw(r.open[0].things[0].thing)
			r.expected = &link{host: host, means: lexicon.MeansHold}
		} else if next := r.sentence.At(r.at).Noun; len(host) > 0 && host[0].bears() && len(r.subjects) > 0 && (next == nil || next.Pronoun != "one") {
			r.expected = &link{host: host, means: lexicon.MeansHave}
		} else if len(r.subjects) > 0 {
			r.restart()
		}
	default:
		next, after := r.sentence.At(r.at), r.sentence.At(r.at+1)
		if strings.HasPrefix(p.Word.Text, "so") && len(r.things) > 0 && next.Kind == syntax.Nominal && (next.Noun.Is(lexicon.Person) || next.Noun.Pronoun == "speaker") && strings.HasPrefix(after.Text, "can ") {
			r.skipReason(p)
			return
		}
		if goesOn := p.Word.Text == "but" && (next.Kind == syntax.Prepositional && after.Kind == syntax.Nothing || next.Finite && next.Word.Is(lexicon.Inverse)); goesOn && len(r.open) > 0 { // but not by the door
			r.open = r.open[:1]
		} else {
			r.restart()
		}
	}
}

// placesItself reports whether the noun phrase that ends before phrase i goes on to say where it is.
func (r *reader) placesItself(i int) bool {
	p := r.sentence.At(i)
	if p.Kind == syntax.Verbal && !p.Finite && !p.Word.Is(lexicon.Inverse) {
		p = r.sentence.At(i + 1)
	}
	return p.Kind == syntax.Prepositional && whereaboutsOf(p).kind() != ""
}

// placesBeside reports whether the noun phrase that ends before phrase i goes on to be put beside something.
func (r *reader) placesBeside(i int) bool {
	if r.sentence.At(i).Kind == syntax.Verbal {
		i++
	}
	w := whereaboutsOf(r.sentence.At(i))
	return r.sentence.At(i).Kind == syntax.Prepositional && beside(cmp.Or(w.region(), w.kind()))
}

// verbAhead returns the finite verb that follows the noun phrase at i and its modifiers.
func (r *reader) verbAhead(i int) (verb syntax.Phrase, end int) {
	for end = i + 1; end < i+mostListed; end++ {
		switch p := r.sentence.At(end); {
		case p.Kind == syntax.Verbal && p.Finite:
			return p, end
		case p.Kind == syntax.Nominal && (r.sentence.At(end-1).Kind == syntax.Verbal || p.Noun.Pronoun == "them"):
		case p.Kind != syntax.Prepositional && p.Kind != syntax.Verbal && p.Kind != syntax.Quality && p.Kind != syntax.Aside:
			return syntax.Phrase{}, end
		}
	}
	return syntax.Phrase{}, end
}

// startsClause reports whether the noun phrase being read is the subject of a verb of its own.
func (r *reader) startsClause() bool {
	sep, n := r.before(), r.sentence[r.at-1].Noun
	strong := sep.Comma && sep.Word.Text != ""
	verb, end := r.verbAhead(r.at - 1)
	if verb.Finite {
		if verb.Plural && !n.Plural && !r.tensed {
			return false // It is the last of several.
		}
		unmarked := sep.Kind == syntax.Prepositional && (sep.Noun != nil || sep.Word.Is(lexicon.Bare)) && n.Determiner != "" || sep.Kind != syntax.Separator && sep.Word.Text == "" // A stop is missing.
		return r.tensed || strong || unmarked || sep.Word.Text == "" && (!verb.Plural || n.Plural && n.Definite())
	}
	// "…, and a cup and a plate are on the tray."
	if !r.tensed || !strong && (sep.Word.Text == "" || r.innermost().link == nil || r.innermost().link.where == nil) && r.innermost().link != nil {
		return false
	}
	if next := r.sentence.At(end); next.Word.Text == "and" && !next.Comma && r.sentence.At(end+1).Kind == syntax.Nominal && end == r.at {
		verb, _ = r.verbAhead(end + 1)
		return verb.Plural && (len(r.fronted) == 0 || strong)
	}
	return false
}
