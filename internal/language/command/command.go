// Package command reads an edit in English as operations.
//
// Words, numbers, units and noun phrases are those of descriptions, and new things and places are
// read by the grammar of descriptions. What is particular to edits is in words.toml. Where a command
// has several readings, such as "put the cup on the tray on the desk", they are tried in order, and
// the first is taken that uses every word and whose things the scene has.
package command

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/mesh/paint"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// A Scene is what commands speak of.
type Scene interface {
	// Select returns the things that a selector means, or an error that says why there are none.
	Select(operation.Selector) ([]Thing, error)
	// FreeID returns an id like the one given that neither the scene nor some other new objects have.
	FreeID(id string, others []scenegraph.Object) string
	// Having returns the id of the thing that the name of a joint alone means, such as "top drawer", or nothing.
	Having(part string) string
	Indoors() bool
	// Site returns the floor or the land, or nil.
	Site() *scenegraph.Site
	// RoomSize returns the width, depth and height of the room, if there is one.
	RoomSize() r3.Vector
}

// A Thing is a copy in a scene, or a part of its scenery such as the room.
type Thing struct {
	ID, Name string
	Size     r3.Vector
	At       r3.Vector // its middle
	Front    r3.Vector // the way that it faces
	Fixed    bool
	On       string // the id of the copy that it stands on, if any
	// Space and Feature are set for those parts of a site.
	Space, Feature bool
}

// A Command is one part of an edit.
type Command struct {
	Text       string
	Operations operation.List
	// Diagnostics tell of words that were not used, and of guesses.
	Diagnostics diagnostic.List
}

// Read yields the commands of text, and stops after an error. The caller carries out each before it
// asks for the next, which may speak of what that one added. Previous is the edit before this one.
func Read(text, previous string, scene Scene) iter.Seq2[Command, error] {
	return func(yield func(Command, error) bool) {
		r := &reader{scene: scene}
		directings, text := r.directings(text, joints)
		all := split(text)
		r.additive = all.has("too", "also", "well") || all.startsWithAny("and")
		all = r.spellOut(r.punctuate(all))
		if before := r.clauses(split(previous)); len(before) > 0 {
			r.previous = before[len(before)-1]
		}
		clauses := r.clauses(all)
		if len(clauses)+len(directings) == 0 {
			yield(Command{Text: text}, fault.Inputf(`it says no change; say one, as in "put the cat on the table"`))
			return
		}
		if left := unspoken(text); left != nil && !yield(Command{Text: text, Diagnostics: left}, nil) {
			return
		}
		acted := directings != nil
		for len(clauses) > 0 {
			w := clauses[0]
			clauses, r.notes = clauses[1:], nil
			if len(clauses) > 0 && r.fused(w, clauses[0]) != nil {
				w, clauses = r.fused(w, clauses[0]), clauses[1:]
			}
			if (acted || len(clauses) > 0) && r.remark(w, clauses) {
				if !yield(Command{Text: w.String(), Diagnostics: r.notes}, nil) {
					return
				}
				continue
			}
			w = r.forEveryone(w)
			ops, length, rest, err := r.first(w)
			if rest != nil {
				clauses, w = append([]words{rest}, clauses...), w[:length]
			}
			if !yield(Command{w.String(), ops, r.notes}, err) || err != nil {
				return
			}
			if w.is("again") == "" {
				r.previous = w
			}
			acted, r.topic, r.unclear, r.lastPlace, r.nextPlace = true, nil, nil, r.nextPlace, nil
		}
		for _, d := range directings { // They come last, as they may speak of what was added.
			if ops, err := r.direct(d.Directions); !yield(Command{Text: d.text, Operations: ops}, err) || err != nil {
				return
			}
		}
	}
}

// A reader holds what one command leaves for the next.
type reader struct {
	scene Scene
	notes diagnostic.List
	// previous is the command before, and additive is set if the edit has a word such as "too".
	previous words
	additive bool
	// topic is what a remark has just spoken of, and noun the last name that was used.
	topic []Thing
	noun  string
	// moving is the things whose new place is being read.
	moving []Thing
	// unclear says why the thing that a remark spoke of is not known.
	unclear error
	// lastPlace is what the command before put its thing on or by, and nextPlace the same for this one.
	lastPlace, nextPlace []Thing
}

func (r *reader) note(d diagnostic.Diagnostic) { r.notes = append(r.notes, d) }

// A reading is one way to take some words.
type reading func() (operation.List, error)

// try returns the first of some readings that works, or else the first error. One that returns
// neither operations nor an error does not apply.
func (r *reader) try(readings ...reading) (operation.List, error) {
	var first error
	for _, read := range readings {
		notes := r.notes
		ops, err := read()
		if err == nil && ops != nil {
			return ops, nil
		}
		if r.notes, first = notes, cmp.Or(first, err); errors.As(err, &refusal{}) {
			return nil, err
		}
	}
	return nil, first
}

func one(op operation.Operation) (operation.List, error) { return operation.List{op}, nil }

func unread(w words) error {
	return fault.Inputf("%.60q was not understood; say it more plainly, or configure a model", w)
}

// clauses cuts words at full stops, and where a joining word is followed by a verb or a statement.
func (r *reader) clauses(w words) (all []words) {
	start := 0
	end := func(at int) {
		if clause := trim(w[start:at]); len(clause) > 0 {
			all = append(all, clause)
		}
	}
	for i := 0; i < len(w); i++ {
		rest := w[i:]
		joiner := rest.take("then", "and")
		if joiner == "then" || joiner == "and" && w[i:].peek("should", "facing", "like") == "" && !w[i:].startsWith("so", "that") && !opening(w[start:i]).startsWithAny("instead", "rather") && r.opens(opening(rest)) && !r.joinsSubjects(opening(w[start:i]), w[i:]) {
			end(i)
			start = len(w) - len(rest)
			i = start - 1
		}
	}
	end(len(w))
	return all
}

// joinsSubjects reports whether the "and" that rest starts with follows only things: "the sofa and the rug should match".
func (r *reader) joinsSubjects(before, rest words) bool {
	if after := opening(rest); rest[0] != "and" || takeVerb(&after) != "" {
		return false
	}
	found := r.lists(before, mostListed)
	return len(found) > 0 && found[0].left == 0 && found[0].err == nil && !found[0].located && before.startsWithAny("the")
}

// opening returns words without those at their start that only join or soften.
func opening(w words) words {
	for {
		rest := w
		if rest.take("polite", "and") == "" {
			return w
		}
		// "Just one chair", "first chair", "next to" and "nice lamp" keep their words.
		verb, counted := w, rest
		if verb.take(verbs...); len(verb) < len(rest) || w.peek("only") != "" && counted.count() > 0 || w.startsWith("next", "to") ||
			w.startsWithAny("first") && len(rest) > 0 && isNoun(rest[0]) {
			return w
		}
		w = rest
	}
}

// trim returns a clause without the words at either end that only join or soften.
func trim(w words) words {
	for found := true; found && opening(w).is("again") == ""; {
		w, found = w.before("closing", "and", "then")
	}
	return opening(w)
}

// opens reports whether words start a clause of their own. "A desk and swivel chair" does not.
func (r *reader) opens(w words) bool {
	const longestSubject = 5
	rest := w
	if verb := takeVerb(&rest); verb != "" {
		compound := len(w)-len(rest) == 1 && len(rest) > 0 && lexicon.Lookup(w[0]).Is(lexicon.Noun, lexicon.Adjective) &&
			(lexicon.Lookup(rest[0]).Is(lexicon.Noun, lexicon.Color, lexicon.Preposition) && !r.refers(rest) || lexicon.Lookup(w[:2].String()).Is(lexicon.Noun))
		return len(rest) > 0 && rest.peek("and", "then") == "" && !compound
	}
	if w.peek("dislike", "there", "fewer", "likewise") != "" || w.startsWithAny("its") && w[1:].peek("too") != "" {
		return true
	}
	for i := 1; i < min(len(w), longestSubject+1) && w[i-1:].peek("and", "then", "that is") == ""; i++ {
		if w[i:].peek("is", "needs") != "" && w[i] != "'s" && !isNoun(w[i]) && !lexicon.Lookup(w[i]).Manner() || w[i:].startsWithAny("should", "must") {
			return true
		}
	}
	return false
}

// first reads the first command of a clause. If more follow, it returns its length and their
// words, after the verb if that serves again: "make the table red and the chair blue".
func (r *reader) first(w words) (ops operation.List, length int, rest words, err error) {
	const mostCuts = 8
	var eager, late []reading
	for i := 1; i < len(w) && len(late) < mostCuts && w[i-1] != "except"; i++ {
		cut := func(eager bool) reading {
			return func() (ops operation.List, _ error) {
				if more := r.sequel(trim(w[:i]), opening(w[i+1:]), eager); more != nil {
					if ops, _ = r.command(trim(w[:i])); ops != nil {
						rest, length = more, i
					}
				}
				return ops, nil
			}
		}
		if w[i:].peek("and") != "" {
			eager, late = append(eager, cut(true)), append(late, cut(false))
		}
	}
	whole := func() (operation.List, error) { return r.command(w) }
	var last []reading
	for _, salvage := range []func(words) (operation.List, error){r.reasoned, r.respelt, r.inverted, r.shunted, r.prefaced} {
		last = append(last, func() (operation.List, error) { return salvage(w) })
	}
	ops, err = r.try(slices.Concat(eager, []reading{whole}, late, last)...)
	return ops, length, rest, err
}

// sequel returns the tail of a clause as a clause of its own, or nil if it is none. An eager cut is
// tried before the clause is read whole, so both parts must be plainly complete: "a lamp on the desk
// and a rug under it", but not "a lamp and a book on the desk".
func (r *reader) sequel(head, tail words, eager bool) words {
	body := head
	verb := takeVerb(&body)
	said := head[:len(head)-len(body)]
	if len(body) == 0 || len(tail) == 0 {
		return nil
	}
	next := tail
	if end := slices.IndexFunc(tail, func(word string) bool { return word == "," || word == "and" }); end > 0 && (tail[:end].placed() || !head.placed()) && !tail[:end].has("between") {
		next = tail[:end]
	}
	if verb == "" && eager && r.standsAlone(head) && r.namesThing(next) { // green sofa, yellow cushions
		if probe := *r; probe.reads(next) {
			return tail
		}
	}
	brings := verb == "add" || verb == "want" || slices.Contains(placing, verb)
	if verb == "make" && isComparative(next[len(next)-1]) && len(next.after("bit", "much")) == 1 { // red and a little larger
		return nil
	}
	if eager && (!slices.Contains(repeatable, verb) || body.placed() != next.placed() && brings || brings && !next.placed() && verb != "put") {
		return nil
	}
	if found := r.references(body, 0); verb != "" && len(found) > 0 && found[0].left == 0 && (eager || verb == "swap" || verb == "turn") {
		return nil // What follows is said of both.
	}
	probe := *r
	probe.previous = head
	reads := probe.reads
	switch {
	case eager && brings && !next.placed() && r.introduces(body):
		return nil
	case verb != "" && (reads(join(said, next)) || len(next) < len(tail) && reads(join(said, tail)) || next.has("it", "them") && head.placed() && next.placed()):
		return join(said, tail)
	case verb != "" && r.matches(next):
		return join(words{"make"}, tail)
	case !eager && reads(tail):
		return tail
	}
	return nil
}

func (r *reader) reads(w words) bool {
	_, err := r.command(w)
	return err == nil
}

// standsAlone reports whether words with no verb change what is there, and so need nothing that follows.
func (r *reader) standsAlone(w words) bool {
	probe := *r
	ops, err := probe.command(w)
	if err != nil {
		return false
	}
	_, adds := ops[0].(operation.Add)
	return !adds
}

// namesThing reports whether words have a thing, the walls or the floor before any place.
func (r *reader) namesThing(w words) bool {
	return slices.ContainsFunc(w[:w.placeAt()], func(word string) bool { return isNoun(word) && !paint.Knows(word) || r.has(word, false) })
}

// matches reports whether words such as "the chair to match" lean on a colour that is yet to be given.
func (r *reader) matches(w words) bool {
	things, found := w.before("as before")
	return found && r.refers(things)
}

// command reads one change.
func (r *reader) command(w words) (operation.List, error) {
	if than := slices.Index(w, "than"); than > 1 && w[:than-1].has("rather") {
		w = join(w[:than], words{"instead", "of"}, w[than+1:])
	}
	if at := slices.Index(w, "further"); at > 0 && at+1 < len(w) && startsWithCount(w[at-1:at]) && r.has(w[at+1], false) {
		w = join(w[:at], words{"more"}, w[at+1:])
	}
	if err := r.checkSpaces(w); err != nil {
		return nil, err
	}
	rest := w
	verb := takeVerb(&rest)
	ops, err := r.try(
		func() (operation.List, error) { return r.echo(w) },
		func() (operation.List, error) { return r.switches(w) },
		func() (operation.List, error) { return r.opening(verb, rest) },
		func() (operation.List, error) { return r.deed(w) },
		func() (operation.List, error) { return r.bySpace(w, r.repaint) },
		func() (operation.List, error) { return r.bySpace(w, r.ground) },
		func() (operation.List, error) { return r.trimmed(verb, rest) },
		func() (operation.List, error) { return r.counted(verb, rest) },
		func() (operation.List, error) { return r.imperative(verb, w[:len(w)-len(rest)], rest) },
		func() (operation.List, error) { return r.statement(w) },
		func() (operation.List, error) { return r.fragment(verb, w) },
	)
	if ops == nil && err == nil {
		err = fault.Inputf("it starts with no verb that is known; use add, remove, replace, put, move, turn or make, or configure a model")
	}
	return ops, err
}
