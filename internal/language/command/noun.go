package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// A head is a reference up to the end of its noun.
type head struct {
	referent
	selector operation.Selector
	things   []Thing // what it means, where no selector is needed
}

// heads returns the readings of the pronoun, the id or the noun phrase that words start with.
func (r *reader) heads(w words) (all []head) {
	if len(w) > 1 && w.startsWithAny("that", "this") && r.has(w[1], false) {
		w = join(words{"the"}, w[1:])
	}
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
	if row, isRow := r.row(w); isRow {
		return row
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
		if r.onFloor() && lexicon.Lookup(rest[0]).Is(lexicon.Dwelling) {
			return []head{{referent: referent{left: len(rest) - 1}, things: scenery(scenegraph.TargetRoom).all}}
		}
		if n, length := syntax.ReadNoun(rest[:min(len(rest), 2)]); r.scene.Indoors() && length > 0 && !lexicon.Lookup(rest[0]).Is(lexicon.Region) && !n.Is(lexicon.Region) && (n.Is(lexicon.Room) || lexicon.Lookup(rest[0]).Is(lexicon.Room)) {
			if !n.Is(lexicon.Room) {
				length = 1
			}
			if r.onFloor() && !n.Is(lexicon.Dwelling) { // There is no such thing in that space.
				_, err := r.scene.Select(operation.Selector{Name: n.Name})
				return []head{{referent: referent{left: len(rest) - length, err: cmp.Or(err, unread(w))}, things: []Thing{}}}
			}
			return []head{{referent: referent{left: len(rest) - length}, things: []Thing{{ID: scenegraph.TargetRoom, Name: scenegraph.TargetRoom}}}}
		}
	}
	return nil
}

// it returns what a pronoun means: what a remark spoke of, or else what was last changed. In a new
// scene it is the room, or else the thing that the description starts with.
func (r *reader) it(plural bool) (f referent) {
	if r.unclear != nil {
		return referent{err: r.unclear}
	}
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

// row reads "the back row of desks" and "the left column". Seats and desks have their front row where
// their users look, and other things where the viewer is.
func (r *reader) row(w words) (_ []head, isRow bool) {
	w.drop("the")
	side := w.take(extremes[:4]...)
	if w.startsWithAny("first", "last") {
		side, w = map[string]string{"first": "front", "last": "back"}[w[0]], w[1:]
	}
	if side == "" || !w.drop("row", "column") {
		return nil, false
	}
	s := operation.Selector{All: true}
	if w.drop("of") {
		named := r.nouns(w)
		if len(named) == 0 {
			return nil, true
		}
		s.Name, w = named[0].selector.Name, w[len(w)-named[0].left:]
	}
	things, _ := r.scene.Select(s)
	count, commonest := map[string]int{}, Thing{}
	for _, t := range things {
		if count[t.Name]++; count[t.Name] > count[commonest.Name] && (s.Name != "" || t.On == "" && !t.Fixed) {
			commonest = t
		}
	}
	if count[commonest.Name] < 2 {
		return nil, true
	}
	if c, looks := concept.For(commonest.Name), commonest.Front; (side == "front" || side == "back") && c.Has(concept.Seat|concept.WorkedAt) {
		if c.Has(concept.Seat) != (side == "front") {
			looks = looks.Mul(-1)
		}
		side = slices.MaxFunc(extremes[:4], func(a, b string) int { return cmp.Compare(directions[a].Dot(looks), directions[b].Dot(looks)) })
	}
	others := slices.DeleteFunc(things, func(t Thing) bool { return t.Name == commonest.Name })
	s.Except, s.Most = ids(others), operation.Extreme(side)
	return []head{{referent: referent{left: len(w)}, selector: s}}, true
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
		if n == nil || read != length || length < len(w) && n.Pronoun == "one" && r.has(w[length], false) || n.Of != nil && n.Of.Definite() || length < len(w) && isNoun(w[length]) && w[length] != "does" && w[length:].peek("is", "needs", "should", "swap") == "" && all == nil && !r.refers(w[length:]) {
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
		s.Except = r.spokenOf(s.Name)
	}
	for len(qualities) > 0 {
		switch meaning := qualities.take(append(extremes, "newest", "unladen")...); meaning {
		case "unladen":
			s.Except = append(s.Except, r.laden(s.Name)...)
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

// spokenOf returns what "the other desk" is other than: the one that bears what is being moved, or else
// what was last changed and what bears that, or else the one that the bare name means.
func (r *reader) spokenOf(name string) operation.Things {
	kind, _ := r.scene.Select(operation.Selector{Name: name, All: true})
	for _, things := range [][]Thing{r.moving, r.it(false).all, r.lastPlace} {
		spoken := slices.DeleteFunc(slices.Clone(kind), func(k Thing) bool {
			return !slices.ContainsFunc(things, func(t Thing) bool { return t.ID == k.ID || t.On == k.ID })
		})
		if len(spoken) > 0 && len(spoken) < len(kind) {
			return ids(spoken)
		}
	}
	if likeliest, err := r.scene.Select(operation.Selector{Name: name}); err == nil && len(kind) > 1 {
		return ids(likeliest)
	}
	return nil
}

// laden returns the things of a name that bear more than the emptiest of them.
func (r *reader) laden(name string) operation.Things {
	kind, _ := r.scene.Select(operation.Selector{Name: name, All: true})
	all, _ := r.scene.Select(operation.Selector{All: true})
	load, least := map[string]int{}, len(all)
	for _, t := range all {
		load[t.On]++
	}
	for _, t := range kind {
		least = min(least, load[t.ID])
	}
	return ids(slices.DeleteFunc(kind, func(t Thing) bool { return load[t.ID] == least }))
}

// has reports whether the scene has anything of a name or, if exactly is set, with just that name.
func (r *reader) has(name string, exactly bool) bool {
	things, err := r.scene.Select(operation.Selector{Name: name, All: true})
	return name != "" && err == nil && (!exactly || things[0].Name == name)
}
