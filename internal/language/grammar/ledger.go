package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/language/direction"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// A ledger accounts for the words that end nowhere in the graph.
type ledger struct {
	text       []rune
	directions direction.Directions // which no reader of phrases sees
	entries    []entry
	heard      map[*syntax.Noun]bool // the noun phrases that a reader has dealt with, in whatever way

	// What a review needs besides the graph.
	sentences []syntax.Sentence
	tokens    []syntax.Token
	gone      []*thing          // that were withdrawn
	some      []int             // the numbers that the text gave of a part of some copies
	excepted  []diagnostic.Span // the words for which something was left out
}

// An entry says why some words are left out.
type entry struct {
	reason
	span diagnostic.Span
}

// A reason is a diagnostic but for its words, which come before its text.
type reason struct {
	code         diagnostic.Code
	text, remedy string
	anyGraph     bool // no graph could say it, whoever reads the text
}

var (
	mood             = reason{code: diagnostic.Mood, text: "changes nothing in the scene", remedy: "name any thing that should show it"}
	unread           = reason{code: diagnostic.NotUnderstood, text: "was not understood", remedy: `say it in plainer words, as in "a lamp on the desk"`}
	unplaced         = reason{code: diagnostic.NotUnderstood, text: "places nothing", remedy: `name both things, as in "the lamp is next to the sofa"`}
	unmeasured       = reason{code: diagnostic.NotUnderstood, text: "is the size of nothing in the scene", remedy: `put it before its noun, as in "a 4 x 5 m bedroom" or "a 2 m tall shelf"`}
	unnamed          = reason{code: diagnostic.NotUnderstood, text: "does not say which things are meant", remedy: "name them"}
	unseen           = reason{code: diagnostic.NotUnderstood, text: "is a symbol for no known thing", remedy: "write it as a word"}
	compared         = reason{code: diagnostic.NotSupported, text: "compares things, which the grammar cannot do", remedy: `give each its own size or colour, as in "a 2 m long table"`}
	shapeless        = reason{code: diagnostic.NotSupported, text: "has no shape of its own", remedy: `name what holds it, as in "a jar of honey"`}
	unringed         = reason{code: diagnostic.NotSupported, text: "can stand in rows, in heaps or around something, and in no other figure", remedy: `say what they are around, or ask for rows`}
	motley           = reason{code: diagnostic.NotSupported, text: "has several colours, and only the first can be applied", remedy: "give one colour"}
	unzoned          = reason{code: diagnostic.NotSupported, text: "is a part of a room, which cannot be furnished by its name yet", remedy: "name the things in it"}
	unpainted        = cannot("that finish of one wall, the ceiling or the floor", "leave it out, and change that material in scene.glb")
	unshaped         = cannot("that shape of a room or a floor", `give each space its "outline" in a graph`)
	storeyed         = cannot("more than one storey", "describe one floor at a time")
	unplanned        = cannot("that place for a space", `give each space its "outline" in a graph`)
	unenclosed       = cannot("a fence or a wall round the whole site", `put it round a feature, as in "a fenced lawn"`)
	unsited          = cannot("that place for an area or a line of the land", `give the feature its "at" in a graph`)
	bothSidesOfADoor = cannot("the inside and the outside at once", "make them as two scenes")
	roofless         = reason{code: diagnostic.NotSupported, text: "needs a room, and the scene is outdoors", remedy: "place it by a thing or a feature"}
	apart            = reason{code: diagnostic.Contradiction, text: "places a thing by one in another space", remedy: "put both in one space"}

	// unmade has a reason for each value of lexicon.Unmade.
	unmade = map[string]reason{
		"time":      undirected("a time of day", `"at night" or "at sunset"`),
		"light":     undirected("a kind of light", `"warm light", "studio lighting" or "lit from the left"`),
		"weather":   undirected("weather", `"overcast", "in fog", "in the rain" or "snowing"`),
		"camera":    undirected("a camera's view", `"close-up", "from a low angle" or "with a 35 mm lens"`),
		"site":      cannot("a place outdoors that is not known", "name the things in it, or a site that `setpiece places` lists"),
		"aisle":     cannot("a way that is kept clear", `give a distance, as in "the desks are 1 m apart"`),
		"effect":    cannot("an effect or a finish", "leave it out"),
		"lettering": cannot("lettering", "leave it out, or use a model of your own that has it"),
	}
)

func cannot(what, remedy string) reason {
	return reason{diagnostic.NotSupported, "asks for " + what + ", which cannot be made yet", remedy, true}
}

func undirected(what, examples string) reason {
	return reason{diagnostic.NotSupported, "asks for " + what + " that is not known", "say it as in " + examples, true}
}

func assumed(text, remedy string) reason {
	return reason{code: diagnostic.Assumed, text: text, remedy: remedy}
}

// leave records that the words at span are not in the graph. Those that the reader made up have no span.
func (l *ledger) leave(why reason, span diagnostic.Span) {
	if span.End > span.Start {
		l.entries = append(l.entries, entry{why, span})
	}
}

// words returns the text at span.
func (l *ledger) words(span diagnostic.Span) string {
	return strings.Join(strings.Fields(string(l.text[min(span.Start, len(l.text)):min(span.End, len(l.text))])), " ")
}

func (l *ledger) diagnose(e entry) diagnostic.Diagnostic {
	words := l.words(e.span)
	return diagnostic.New(e.code, "%.120q %s", words, e.text).Try("%s", e.remedy).At(words, e.span)
}

// account returns the entries in the order of the text. Neighbours with one reason become one, and
// words that fall short are not also a mood.
func (l *ledger) account() (list diagnostic.List) {
	const most, widestGap = 20, len(", and ") // of each code; between neighbours
	var merged []entry
	for _, e := range slices.SortedStableFunc(slices.Values(l.entries), func(a, b entry) int {
		return cmp.Or(a.span.Start-b.span.Start, b.span.End-a.span.End)
	}) {
		switch last := len(merged) - 1; {
		case last >= 0 && merged[last].reason == e.reason && e.span.Start <= merged[last].span.End+widestGap &&
			strings.Trim(l.words(diagnostic.Span{Start: min(merged[last].span.End, e.span.Start), End: e.span.Start}), ", and") == "":
			merged[last].span.End = max(merged[last].span.End, e.span.End)
		case last >= 0 && e.reason == mood && merged[last].code.Shortfall() && e.span.Start < merged[last].span.End:
		case last >= 0 && merged[last].reason == mood && e.code.Shortfall() && e.span.Start < merged[last].span.End:
			merged[last] = e
		default:
			merged = append(merged, e)
		}
	}
	told := map[diagnostic.Code]int{}
	for _, e := range merged {
		if told[e.code]++; told[e.code] <= most {
			list = append(list, l.diagnose(e))
		}
	}
	return list
}

// auditTokens accounts for symbols and slips, and for the adverbs and adjectives that speak of the whole scene.
func (w *world) auditTokens(tokens []syntax.Token) {
	for _, t := range tokens {
		switch {
		case t.Source == syntax.Corrected:
			w.leave(assumed(`was read as "`+t.Text+`"`, "if it was right as it stood, add it as a concept"), t.Span)
		case t.Source == syntax.Unread:
			w.leave(unseen, t.Span)
		case t.Source == syntax.Lettering:
			w.leave(unmade["lettering"], t.Span)
		case t.Source == syntax.Adorning, t.Is(lexicon.Ornament) && t.Is(lexicon.Adverb):
			w.leave(mood, t.Span)
		case t.Is(lexicon.Unmade) && t.Is(lexicon.Adverb, lexicon.Adjective) && !t.Is(lexicon.Room, lexicon.Setting) && !w.pictured(t.Span):
			w.leave(unmade[t.Value(lexicon.Unmade)], t.Span)
		case t.Is(lexicon.Storeyed) && w.whole != nil && t.Is(lexicon.Adverb, lexicon.Dwelling):
			w.leave(storeyed, t.Span)
		case (t.Text == "outdoors" || t.Text == "outside") && w.room == nil && w.land == nil:
			w.ground = cmp.Or(w.ground, scenegraph.GroundGrass)
		case t.Is(lexicon.Emptiness) && t.Is(lexicon.Adverb) && w.room != nil:
			w.room.Bare = true
		}
	}
}

// pictured reports whether the words at span say what a picture in the scene shows.
func (w *world) pictured(span diagnostic.Span) bool {
	return slices.ContainsFunc(w.things, func(t *thing) bool {
		return t.is(lexicon.Picture) && t.span.Start <= span.Start && span.End <= t.span.End
	})
}

// auditNouns finds the things that the text names and that no reader dealt with.
func (w *world) auditNouns(sentences []syntax.Sentence) {
	for _, p := range slices.Concat(sentences...) {
		if n := p.Noun; n != nil && !w.heard[n] && !n.Negated && n.Pronoun == "" && n.Head.Text != "" && tangible(n) && !n.Definite() {
			w.leave(unread, p.Span)
		}
	}
}

// askedFor records what the words of n ask for that cannot be made, and reports whether they do.
func (w *world) askedFor(n *syntax.Noun) bool {
	for _, text := range slices.Backward(n.Words) {
		word := lexicon.Lookup(text)
		kind := word.Value(lexicon.Unmade)
		if isPlace := kind == "site" || kind == "aisle"; kind != "" && (!isPlace || text == n.Head.Lemma) {
			w.leave(unmade[kind], n.Span)
			return true
		}
	}
	return false
}

// passOver accounts for a noun phrase that brings nothing into the scene.
func (r *reader) passOver(n *syntax.Noun) {
	r.heard[n] = true
	why := mood
	switch next := r.sentence.At(r.at); {
	case r.refinish(n), r.askedFor(n), r.retype(n):
		return
	case n.Is(lexicon.Material) && isBare(n) && r.housed() && len(r.innermost().things) == 0 && facing(n) != "": // black marble everywhere
		r.finish(scenegraph.TargetWall, n.AsQualities(), true)
		return
	case n.Is(lexicon.Occasion) && r.room != nil:
		r.celebrate(n)
		return
	case n.Is(lexicon.Fashion) && len(n.Words) > 1 && len(r.innermost().things) == 0 && (r.room != nil || r.land != nil) && n.Color+n.Material == "": // industrial style
		r.qualifyScene(n.AsQualities(), n.Span)
		return
	case n.Is(lexicon.Visible) && (r.room != nil || r.land != nil):
		why = unshown
	case n.Is(lexicon.Light) || n.Head.Text == "light":
		if slices.ContainsFunc(n.Words[:len(n.Words)-1], func(text string) bool { return !lexicon.Lookup(text).Is(lexicon.Daylight) }) && n.Head.Lemma != "sunlight" {
			why = unmade["light"]
		}
	case n.Is(lexicon.Zone) && len(n.Words) > 1 && !n.Definite():
		if why = r.zone(n); why == (reason{}) {
			return
		}
	case n.Is(lexicon.Setting) && r.land != nil && r.pave(n): // covered in snow
		return
	case n.Is(lexicon.Framing) && r.housed() && len(n.Words) > 1 && lexicon.Lookup(n.Words[len(n.Words)-2]).Is(lexicon.Setting): // a sea view
		why = bothSidesOfADoor
	case n.Is(lexicon.Framing):
		return
	case varies(n) && r.recent(func(t *thing) bool { return t.count > 1 }) != nil:
		if t := r.recent(func(t *thing) bool { return t.count > 1 }); strings.HasPrefix(n.Head.Lemma, "colo") && t.vary() {
			return
		}
		why = compared
	case n.Measures != nil:
		why = unmeasured
	case n.Is(lexicon.Unnamed):
		if listed := next.Word.Text == ":" || next.Word.Text == "like" || next.Means() == lexicon.MeansHave && next.Word.Text != "with"; !listed && (!n.Definite() && r.room == nil || n.Count > 0 || n.Color+n.Material != "") {
			why = unnamed
		}
	case n.Head.Text == "background" || n.Head.Text == "backdrop":
		if n.Color != "" && !lexicon.Lookup(n.Color).Is(lexicon.Daylight) {
			why = unmade["effect"]
		}
	case n.Is(lexicon.Stuff) && !n.Is(lexicon.Material, lexicon.Color), n.Is(lexicon.Group) && n.Of.Is(lexicon.Stuff):
		why = shapeless
	case n.Count > 1 && !n.Vague && n.Is(lexicon.Portion), n.Is(lexicon.Ring) && n.Determiner == "a" && len(n.Words) > 1, n.Is(lexicon.Material) && r.before().Noun != nil, concrete(n),
		n.Determiner == "a" && n.Is(lexicon.Adjective) && !n.Is(lexicon.Noun, lexicon.Color), // and the other a double
		n.Is(lexicon.Part) && !n.Is(lexicon.Abstract) && !n.Definite() && r.before().Noun == nil, n.Is(lexicon.Group) && !n.Is(lexicon.Abstract) && !n.Definite():
		why = unread
	}
	r.leave(why, n.Span)
}

// concrete reports whether n, whose head is no thing, asks by its other words for something to be seen: "a fire corner".
func concrete(n *syntax.Noun) bool {
	return !n.Definite() && n.Is(lexicon.Region, lexicon.Place, lexicon.Group) && !n.Is(lexicon.Fashion) && slices.ContainsFunc(modifiers(n), func(text string) bool {
		word := lexicon.Lookup(text)
		return word.Concept() != nil && !word.Is(lexicon.Adjective) || word.Is(lexicon.Setting, lexicon.Enclosed)
	})
}

// here returns the span of the phrase being read.
func (r *reader) here() diagnostic.Span { return r.sentence.At(r.at - 1).Span }

// fail accounts for a place that puts nothing anywhere.
func (r *reader) fail(w whereabouts) { r.leave(unplaced, cmp.Or(w.span, r.here())) }
