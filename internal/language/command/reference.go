package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/operation"
	"setpiece/scenegraph"
)

var errNoAntecedent = fault.Inputf(`"it" refers to nothing yet; name the thing`)

// A referent is what one reading of a noun phrase means in the scene.
type referent struct {
	all       []Thing
	err       error            // why the reading means nothing
	left      int              // how many words follow it
	noun      *syntax.Noun     // nil for a pronoun or an id
	source    []Thing          // what they are to be taken from: "the cup off the table"
	contents  []Thing          // the apples of "the bowl of apples"
	selectors operation.Things // stand for all in operations, if set
	partial   bool             // they are some of their kind
	located   bool             // a place after the noun says which they are
	sweeping  bool             // they are "everything"
	guessed   bool             // nothing was spoken of before "it"
}

func idsOf(things []Thing) (all []string) {
	for _, t := range things {
		all = append(all, t.ID)
	}
	return all
}

func ids(things []Thing) operation.Things { return operation.IDs(idsOf(things)...) }

func (f referent) ids() operation.Things {
	if f.selectors != nil {
		return f.selectors
	}
	return ids(f.all)
}

func scenery(id string) referent { return referent{all: []Thing{{ID: id, Name: id}}} }

// is reports whether the referent is a part of the scenery, such as the room.
func (f referent) is(places ...string) bool {
	return len(f.all) == 1 && slices.Contains(places, f.all[0].ID)
}

// each tries a reading for each thing or list of things that the words may start with, the longest
// first. Of the errors it returns the first or, where a place after the noun more likely says where
// the thing is to go than which it is, the last.
func (r *reader) each(w words, lastError bool, read func(referent, words) (operation.List, error)) (operation.List, error) {
	var readings []reading
	var last error
	for _, f := range r.lists(w, mostListed) {
		readings = append(readings, func() (ops operation.List, err error) {
			if err = f.err; err == nil {
				if f.guessed {
					r.note(diagnostic.New(diagnostic.Assumed, "the pronoun was taken to mean %.200s", strings.Join(idsOf(f.all), ", ")).Try("name the thing, if another is meant"))
				}
				if ops, err = read(f, w[len(w)-f.left:]); ops != nil && f.noun != nil {
					r.noun = cmp.Or(f.noun.Name, r.noun)
				}
			}
			last = cmp.Or(err, last)
			return ops, err
		})
	}
	if len(readings) == 0 {
		return nil, r.unknown(w)
	}
	ops, err := r.try(readings...)
	if err != nil && lastError {
		err = last
	}
	return ops, err
}

// Bounds that keep the number of readings small, whatever the text.
const (
	mostListed  = 12 // things joined by "and"
	longestNoun = 9  // words
	mostPlaces  = 2  // within one another: "the lamp on the desk by the window"
)

// lists returns the readings of a list of references, less any that follow "except".
func (r *reader) lists(w words, most int) (all []referent) {
	goesOn := true
	for _, f := range r.references(w, mostPlaces) {
		rest := w[len(w)-f.left:]
		rest.drop(",")
		excepts := rest.take("except") != ""
		if goesOn && most > 0 && f.err == nil && (excepts || rest.take("along with") != "" || len(rest) < f.left) {
			inner := *r // In "the table and all that is on it", "it" is the table.
			inner.topic, goesOn = f.all, false
			if f.noun != nil {
				inner.noun = f.noun.Name
			}
			for _, next := range inner.lists(rest, most-1) {
				both := f
				both.left, both.err, both.all = next.left, next.err, slices.Concat(f.all, next.all)
				if excepts {
					both.all = slices.DeleteFunc(slices.Clone(f.all), func(t Thing) bool { return slices.Contains(next.all, t) })
				}
				if len(both.all) == 0 {
					both.err = cmp.Or(both.err, fault.Inputf("that leaves nothing to change; except fewer things"))
				}
				all = append(all, both)
			}
			if definite := rest.startsWithAny("the"); definite && len(all) == 0 && !r.refers(rest) {
				all = append(all, referent{err: r.unknown(rest)})
			}
		}
		all = append(all, f)
	}
	return all
}

// refers reports whether the words start with a thing of the scene.
func (r *reader) refers(w words) bool { return len(r.references(w, 0)) > 0 }

// references returns the readings of one reference, the longest first. There are none if the words
// start with nothing that the scene has.
func (r *reader) references(w words, places int) (all []referent) {
	rest := w
	share := r.share(&rest)
	for _, h := range r.heads(rest) {
		readings := []head{h}
		if h.things == nil && places > 0 {
			readings = append(r.located(h, rest[len(rest)-h.left:], places), h)
		} else if after := rest[len(rest)-h.left:]; places > 0 && after.take("from") != "" { // Take it off the table.
			if sources := r.targets(after, 0); len(sources) > 0 && sources[0].err == nil && !sources[0].is(scenegraph.TargetRoom) {
				off := h
				off.left, off.source = sources[0].left, sources[0].all
				readings = []head{off, h}
			}
		}
		for _, h := range readings {
			f := h.referent
			f.located = h.left < readings[len(readings)-1].left
			if h.selector.All = h.selector.All || share != nil; h.things != nil {
				f.all = h.things
			} else if f.err == nil {
				f.all, f.err = r.scene.Select(h.selector)
			}
			if share != nil && f.err == nil {
				n := share(len(f.all))
				if n > len(f.all) || n < 1 {
					f.err = fault.Inputf("the scene has only %d of those; say another number, or all", len(f.all))
				}
				f.all, f.partial = f.all[max(0, len(f.all)-max(1, n)):], true
			}
			if f.err == nil && h.noun != nil && h.noun.Of != nil {
				f.contents, _ = r.scene.Select(operation.Selector{Name: h.noun.Of.Name, All: true, Where: []operation.Relation{{Target: ids(f.all)}}})
			}
			all = append(all, f)
		}
	}
	return all
}

// share takes "two of", "half of" and the like, and returns how many of some that is.
func (r *reader) share(w *words) func(n int) int {
	rest := *w
	var share func(n int) int
	if rest.drop("all") {
		if rest.take("except") != "" {
			if spared := rest.count(); spared > 0 {
				rest.drop("of")
				share = func(n int) int { return n - spared }
			}
		}
	} else if rest.startsWith("a", "couple", "of") {
		rest, share = rest[3:], func(int) int { return 2 }
	} else if meaning := rest.take("half", "some", "most"); meaning == "most" {
		share = func(n int) int { return min(n-1, (3*n+3)/4) }
	} else if meaning != "" {
		rest.drop("of")
		share = func(n int) int { return n / 2 }
	} else if count := rest.count(); count > 0 && rest.drop("of") {
		share = func(int) int { return count }
	}
	if share != nil {
		*w = rest
	}
	return share
}

// A head is a reference up to the end of its noun.
type head struct {
	referent
	selector operation.Selector
	things   []Thing // what it means, where no selector is needed
}

// heads returns the readings of the pronoun, the id or the noun phrase that words start with.
func (r *reader) heads(w words) (all []head) {
	rest := w
	switch meaning := rest.take("everything", "room", "ceiling"); {
	case meaning == "everything":
		h := head{selector: operation.Selector{All: true}}
		if rest.take("else") != "" {
			h.selector.Except = ids(r.it(true).all)
		}
		h.left, h.sweeping = len(rest), true
		return []head{h}
	case meaning != "" && (len(rest) == 0 || !isNoun(rest[0]) && r.nouns(w) == nil):
		return []head{{referent: referent{left: len(rest)}, things: []Thing{{ID: meaning, Name: meaning}}}}
	}
	if all = append(r.numbered(w), r.nouns(w)...); all != nil {
		return all
	}
	rest = w
	if pronoun := rest.take("it", "them"); pronoun != "" && (len(rest) == 0 || !isNoun(rest[0]) || w.startsWithAny("it", "them", "him")) {
		f := r.it(pronoun == "them")
		f.left = len(rest)
		return []head{{referent: f, things: append([]Thing{}, f.all...)}}
	}
	rest = w
	if rest.drop("the", "this", "my") && len(rest) > 0 { // the bedroom
		if n, length := syntax.ReadNoun(rest[:min(len(rest), 2)]); r.scene.Indoors() && length > 0 && !lexicon.Lookup(rest[0]).Is(lexicon.Region) && !n.Is(lexicon.Region) && (n.Is(lexicon.Room) || lexicon.Lookup(rest[0]).Is(lexicon.Room)) {
			if !n.Is(lexicon.Room) {
				length = 1
			}
			return []head{{referent: referent{left: len(rest) - length}, things: []Thing{{ID: scenegraph.TargetRoom, Name: scenegraph.TargetRoom}}}}
		}
	}
	return nil
}

// it returns what a pronoun means: what a remark spoke of, or else what was last changed. In a new
// scene it is the room, or else the thing that the description starts with.
func (r *reader) it(plural bool) (f referent) {
	if f.all = r.topic; f.all == nil {
		f.all, f.err = r.scene.Select(operation.Selector{Last: true})
	}
	switch {
	case f.err == nil && plural && len(f.all) == 1 && r.topic == nil: // After one chair, "them" is the chairs.
		if kind, err := r.scene.Select(operation.Selector{Name: f.all[0].Name, All: true}); err == nil {
			f.all = kind
		}
	case f.err == nil || plural && r.scene.Indoors():
	case plural:
		f.all, f.err = r.scene.Select(operation.Selector{All: true})
		f.guessed = true
	case r.scene.Indoors():
		return referent{all: []Thing{{ID: scenegraph.TargetRoom, Name: scenegraph.TargetRoom}}, guessed: true}
	default:
		f.all, f.err = r.scene.Select(operation.Selector{Ordinal: 1})
		f.guessed = true
	}
	return f
}

// numbered reads "chair#2", "chair-2", "chair 2" and "chair number two".
func (r *reader) numbered(w words) []head {
	const longestName = 3
	w.drop("the")
	for length := 1; length <= min(len(w), longestName); length++ {
		id, rest := strings.Join(w[:length], "-"), w[length:]
		candidates := []string{id}
		if !strings.ContainsAny(id, "0123456789") {
			spelt := rest.drop("number", "no")
			after := rest
			n := rest.count()
			if n == 0 || !spelt && after[0] != strconv.Itoa(n) || after.measure() != nil || rest.peek("times", "percent", "grow extent") != "" {
				continue
			}
			candidates = []string{id + "#" + strconv.Itoa(n), id + "-" + strconv.Itoa(n)}
			if things, err := r.scene.Select(operation.Selector{Name: w[:length].String(), Ordinal: n}); err == nil {
				candidates = append(candidates, things[0].ID)
			}
		}
		var first error
		for _, id := range candidates {
			things, err := r.scene.Select(operation.Selector{ID: id})
			if first = cmp.Or(first, err); err == nil {
				return []head{{referent: referent{left: len(rest)}, things: things}}
			}
		}
		if length == 1 && strings.Index(w[0], "#") > 0 {
			return []head{{referent: referent{left: len(rest), err: first}, things: []Thing{}}}
		}
	}
	return nil
}

// nouns returns the noun phrases at the start of words whose noun the scene has, the longest first.
// "The table oak" and "the chair back" name nothing, so their last words are left to the verb.
func (r *reader) nouns(w words) (all []head) {
	if len(w) > 3 && w[0] == "the" && (lexicon.Lookup(w[1]).Is(lexicon.Ordinal) || w[1:2].is(extremes...) != "") && startsWithCount(w[2:3]) && w[2] != "one" { // the last three books
		w = join(words{"the", w[2], w[1]}, w[3:])
	}
	for length := min(len(w), longestNoun); length > 0; length-- {
		n, read := syntax.ReadNoun(w[:length])
		if n == nil || read != length || n.Of != nil && n.Of.Definite() || length < len(w) && isNoun(w[length]) && w[length:].peek("is", "needs", "swap") == "" && all == nil && !r.refers(w[length:]) {
			continue
		}
		if s, ok := r.selector(n, w[:length]); ok {
			all = append(all, head{referent: referent{left: len(w) - length, noun: n}, selector: s})
		}
	}
	return all
}

var extremes = []string{"left", "right", "front", "back", "top", "bottom", "middle", "biggest", "smallest"}

// selector returns the selector of a noun phrase, if the scene has its noun.
func (r *reader) selector(n *syntax.Noun, said words) (s operation.Selector, ok bool) {
	qualities := words(n.Words)
	switch {
	case n.Pronoun == "one" && (len(said) > 1 || n.Count == 0) && !said.startsWithAny("another"): // the red one
		if s.Name = r.noun; s.Name == "" {
			if last := r.it(false); !last.guessed && last.err == nil {
				s.Name = last.all[0].Name
			}
		}
	case n.Name == "" || n.Is(lexicon.Place):
		return s, false
	default:
		name := words(strings.Fields(n.Name))
		for len(name) > 1 && name.peek(extremes...) != "" && !r.has(name.String(), true) {
			name = name[1:]
		}
		s.Name, qualities = name.String(), words(strings.Fields(qualities.String()))
		qualities = qualities[:max(0, len(qualities)-len(name))]
	}
	if s.Name == "" && n.Color+n.Material == "" || s.Name != "" && !r.has(s.Name, false) {
		return s, false
	}
	s.All = n.Plural || n.Determiner == "each" || said.has("all", "any") || words{n.Head.Text}.is("mass") != ""
	if s.Ordinal = n.Ordinal; !n.Vague || !n.Definite() {
		s.Count = n.Count
	}
	if n.Determiner == "a" && !n.Plural {
		s.Count = 1
	} else if kind, _ := r.scene.Select(operation.Selector{Name: s.Name, All: true}); n.Plural && !n.Definite() && said.startsWithAny("some") || n.Vague && s.Count >= len(kind) {
		s.Count = max(1, len(kind)/2)
	} else if n.Determiner == "the" && n.Ordinal == 0 && s.Count > 1 && len(kind) > s.Count && len(qualities) > 0 { // the two left chairs
		s.Count = 0
	}
	if n.Determiner == "other" || n.Another && n.Definite() {
		s.Except = ids(r.it(false).all)
	}
	for len(qualities) > 0 {
		switch meaning := qualities.take(append(extremes, "newest")...); meaning {
		case "":
			s.Qualities, qualities = append(s.Qualities, qualities[0]), qualities[1:]
		case "newest":
			s.Ordinal = -1
			if n.Plural {
				kind, _ := r.scene.Select(operation.Selector{Name: s.Name, All: true})
				s.ID, _ = scenegraph.SplitCopy(kind[len(kind)-1].ID)
				s.Ordinal = 0
			}
		default:
			if s.Most != "" { // the back left chair
				outer, _ := r.scene.Select(operation.Selector{Name: s.Name, Most: s.Most, All: true})
				inner, _ := r.scene.Select(operation.Selector{Name: s.Name, Except: ids(outer), All: true})
				s.Except = append(s.Except, ids(inner)...)
			}
			s.Most = operation.Extreme(meaning)
		}
	}
	return s, true
}

// has reports whether the scene has anything of a name or, if exactly is set, with just that name.
func (r *reader) has(name string, exactly bool) bool {
	things, err := r.scene.Select(operation.Selector{Name: name, All: true})
	return name != "" && err == nil && (!exactly || things[0].Name == name)
}

// located returns the readings in which the words after a noun tell it from others: "the lamp on the
// desk", "the chair on the left", "the chair nearest the door".
func (r *reader) located(h head, w words, places int) (all []head) {
	lead := w.take("that is", "from")
	if lead != "from" {
		if superlative := w.take("nearest", "farthest"); superlative != "" {
			for _, target := range r.targets(w, places-1) {
				near := h
				if near.left, near.err = target.left, target.err; superlative == "nearest" {
					near.selector.Nearest = target.ids()
				} else {
					near.selector.Farthest = target.ids()
				}
				all = append(all, near)
			}
			return all
		}
	}
	heads := w.startsWithAny("into", "onto", "toward", "towards", "closer", "over", "away", "far")
	means := w.preposition()
	if means == lexicon.MeansBy || means == lexicon.MeansAt {
		means = string(scenegraph.Near)
	}
	if means == lexicon.MeansHave { // the table with the lamp on it
		for _, target := range r.targets(w, 0) {
			bearer := h
			rest := w[len(w)-target.left:]
			if len(target.all) > 0 && target.all[0].On != "" && (rest.startsWith("on", "it") || rest.startsWith("in", "it")) {
				bearer.left, bearer.selector.ID = len(rest)-2, target.all[0].On
				all = append(all, bearer)
			}
		}
		return all
	}
	if heads && lead == "" || !isRelation(means) && (lead != "from" || means != "") {
		return nil
	}
	if rest := w; rest.drop("the") && !r.refers(w) {
		if side := rest.take(extremes[:7]...); side != "" && !rest.startsWithAny("of", "wall", "corner", "shelf") && means != string(scenegraph.Near) {
			rest.drop("side")
			h.left, h.selector.Most = len(rest), operation.Extreme(side)
			return []head{h}
		}
	}
	for _, target := range r.targets(w, places-1) {
		there := h
		where := operation.Relation{Type: scenegraph.RelationType(means), Target: target.ids()}
		if there.left, there.err = target.left, target.err; lead == "from" {
			there.source = target.all
		}
		if target.guessed {
			there.err = errNoAntecedent
		} else if target.err == nil {
			if place, side, _ := strings.Cut(target.all[0].ID, "#"); place == scenegraph.TargetWall {
				where.Target, where.Part = operation.IDs(place), side
			} else if target.is(scenegraph.TargetRoom) && (lead == "from" || means == string(scenegraph.In)) {
				there.source = nil
				return []head{there}
			} else if target.is(corner) {
				where = operation.Relation{Type: scenegraph.Corner, Target: operation.IDs(scenegraph.TargetRoom)}
			}
		}
		if _, err := r.scene.Select(h.selector); err == nil && !h.selector.All && target.is(corner) { // There is only one, so it is that.
			return []head{there}
		}
		there.selector.Where = []operation.Relation{where}
		if _, err := r.scene.Select(there.selector); err != nil && where.Type == scenegraph.Near && !h.selector.All { // By the window, if not close by.
			there.selector.Where, there.selector.Nearest = nil, target.ids()
			if kind, _ := r.scene.Select(operation.Selector{Name: h.selector.Name, All: true}); len(kind) < 2 {
				there.selector.Nearest = nil
			}
		}
		all = append(all, there)
	}
	return all
}

// corner stands for any corner of the room among things.
const corner = "corner"

// targets is references, for words that may also name the floor, a wall, a corner or the middle of the room.
func (r *reader) targets(w words, places int) []referent {
	if all := r.references(w, places); all != nil {
		return all
	}
	w.drop("the", "a")
	side := w.take(extremes[:4]...)
	id := ""
	switch {
	case w.drop("wall", "walls"):
		id = strings.TrimSuffix(scenegraph.TargetWall+"#"+side, "#")
	case w.drop(corner):
		id = corner
	case side != "":
		id = scenegraph.TargetWall + "#" + side
	case w.take("floor") != "":
		id = scenegraph.TargetGround
	case w.take("middle") != "":
		id = scenegraph.TargetRoom
		if w.drop("of") {
			return r.references(w, places)
		}
	default:
		return nil
	}
	return []referent{{all: []Thing{{ID: id, Name: id}}, left: len(w)}}
}

// unknown is the error for words that should start with a thing of the scene, and do not.
func (r *reader) unknown(w words) error {
	r.share(&w)
	for length := min(len(w), longestNoun); length > 0; length-- {
		n, read := syntax.ReadNoun(w[:length])
		if read != length || n == nil || n.Name == "" || length > 1 && lexicon.Lookup(w[length-1]).Is(lexicon.Color, lexicon.Material, lexicon.Region) ||
			!isNoun(w[length-1]) && slices.ContainsFunc(w[:length], isNoun) {
			continue
		}
		if n.Is(lexicon.Place) {
			return fault.Inputf("of the room itself, only its size and its floor can be edited; name a thing in it")
		}
		if _, err := r.scene.Select(operation.Selector{Name: n.Name, All: true}); err != nil {
			return err
		}
	}
	return fault.Inputf(`it does not say which thing; name one, as in "remove the lamp"`)
}
