package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

// A referent is what a noun phrase of a command means in the scene.
type referent struct {
	copies []string
	source string // the copy that they are to be taken from: "the cup off the table"
}

// A placeRole says what a place after a noun is for.
type placeRole int

const (
	whichOrWhere placeRole = iota // "put the cup on the table"
	whichOnly                     // "remove the cup on the table"
)

// subjects takes a list of references to things of the scene, less any that follow "except".
func (e *Editor) subjects(w *words, role placeRole) (all referent, err error) {
	for more := true; more; more = e.continuesList(w) {
		r, found, err := e.reference(w, role)
		if !found {
			return all, e.unknown(*w)
		} else if err != nil {
			return all, err
		}
		all.copies, all.source = append(all.copies, r.copies...), r.source
	}
	slices.Sort(all.copies)
	all.copies = slices.Compact(all.copies)
	if w.take("except") == "" {
		return all, nil
	}
	spared, err := e.subjects(w, role)
	if all.copies = without(all.copies, spared.copies); err == nil && len(all.copies) == 0 {
		err = fault.Inputf("that leaves nothing to change; except fewer things")
	}
	return all, err
}

// continuesList takes a comma or "and" if another reference follows.
func (e *Editor) continuesList(w *words) bool {
	rest := *w
	for rest.startsWithAny(",", "and") {
		rest = rest[1:]
	}
	if len(rest) == len(*w) || rest.peek("the", "all") == "" && !e.refers(rest) {
		return false
	}
	*w = rest
	return true
}

func (e *Editor) refers(w words) bool {
	_, found, _ := e.reference(&w, whichOrWhere)
	return found
}

// reference takes one reference, if the words start with one. It is an error if it could mean
// several things and asks for one.
func (e *Editor) reference(w *words, role placeRole) (r referent, found bool, err error) {
	if w.take("it") != "" {
		if len(e.last) == 0 {
			err = fault.Inputf(`"it" refers to nothing yet; name the thing`)
		}
		return referent{copies: e.last}, true, err
	}
	if w.take("everything") != "" {
		r, err = e.locate(e.everything(), w, true, role)
		return r, true, err
	}
	rest := *w
	article, count := rest.take("the", "all", "any"), rest.count()
	copies, qualities, said := e.nounAmong(rest)
	if len(copies) == 0 {
		return r, false, nil
	}
	*w = rest[len(said):]
	noun := said[len(said)-1]
	plural := article == "all" || count > 1 || lexicon.Lookup(noun).Plural && !strings.HasSuffix(e.Scene.Object(copies[0]).Name, noun)
	narrowed := e.narrow(copies, qualities, plural)
	if len(narrowed) == 0 {
		return r, true, fault.Inputf("nothing fits %q; the scene has %s", said, e.list(copies))
	}
	if r, err = e.locate(narrowed, w, plural, role); err != nil {
		return r, true, err
	}
	if article == "any" {
		count = 1
	}
	if n := len(r.copies); count > 0 {
		r.copies = r.copies[max(0, n-count):]
	} else if n > 1 && !plural {
		err = fault.Inputf("%q could be %s; name one by its id, or say left, right, front, back or all", said, e.list(r.copies))
	}
	return r, true, err
}

// everything returns every copy but the doors and windows, which belong to the room.
func (e *Editor) everything() (copies []string) {
	for i, o := range e.Scene.Objects {
		if e.Scene.Room == nil || !habitsOf(&e.Scene.Objects[i]).Has(concept.Opening) {
			copies = append(copies, o.ID)
		}
	}
	return copies
}

// nounAmong finds the first noun of w that names copies. It returns those, the words before the
// noun, and all the words up to its end.
func (e *Editor) nounAmong(w words) (copies []string, qualities, said words) {
	const mostQualities = 6
	for start := range min(len(w), mostQualities+1) {
		if copies, length := e.named(w[start:]); length > 0 {
			return copies, w[:start], w[:start+length]
		}
		if endsPhrase(w[start]) || isScenery(w[start]) {
			break
		}
	}
	return nil, nil, nil
}

// endsPhrase reports whether a word cannot stand between an article and its noun.
func endsPhrase(word string) bool {
	joins := lexicon.Lookup(word).Is(lexicon.Preposition, lexicon.Joiner, lexicon.Determiner)
	return word == "," || joins && word != "other" && words{word}.peek(sides...) == ""
}

func isScenery(word string) bool { return lexicon.Lookup(word).Is(lexicon.Place) || word == "room" }

// unknown is the error for words that should start with a thing of the scene, and do not.
func (e *Editor) unknown(w words) error {
	const longestName, mostListed = 4, 40
	if len(w) == 0 {
		return fault.Inputf(`it does not say which thing; name one, as in "remove the lamp"`)
	}
	end := 1
	for end < min(len(w), longestName) && !endsPhrase(w[end]) && !isNoun(w[end-1]) {
		end++
	}
	var ids []string
	for _, o := range e.Graph.Objects {
		ids = append(ids, o.ID)
	}
	if id, ok := suggest.Closest(w[end-1], ids); ok && !lexicon.Lookup(w[end-1]).Known() {
		return fault.Inputf("the scene has nothing called %.60q; did you mean %q?", w[:end], id)
	}
	return fault.Inputf("the scene has nothing called %.60q; it has %s", w[:end], strings.Join(ids[:min(len(ids), mostListed)], ", "))
}

func isNoun(word string) bool {
	w := lexicon.Lookup(word)
	return w.Is(lexicon.Noun) && !w.Is(lexicon.Adjective)
}

// list describes copies well enough to tell them apart.
func (e *Editor) list(copies []string) string {
	const most = 12
	var lines []string
	for _, id := range copies[:min(len(copies), most)] {
		o := e.Scene.Object(id)
		what, on := strings.TrimSpace(e.Graph.Object(id).Color+" "+o.Name), cmp.Or(strings.Join(o.RestingOn, " and "), "nothing")
		lines = append(lines, fmt.Sprintf("%s (%s on %s, at x %.2f, y %.2f)", id, what, on, o.Position.X, o.Position.Y))
	}
	if len(copies) > most {
		lines = append(lines, fmt.Sprintf("%d more", len(copies)-most))
	}
	return strings.Join(lines, " or ")
}

// refs returns the shortest way to name copies in a relation: by their object, if they are all of it.
func (e *Editor) refs(copies []string) []string {
	o := e.Graph.Object(copies[0])
	if len(copies) == o.Copies() && len(without(copies, e.Graph.CopyIDs(*o))) == 0 {
		return []string{o.ID}
	}
	return copies
}

// freeID returns id, or a numbered one if the graph or some other new objects have it.
func (e *Editor) freeID(id string, others []scenegraph.Object) string {
	free := id
	for n := 2; e.Graph.Object(free) != nil || slices.ContainsFunc(others, func(o scenegraph.Object) bool { return o.ID == free }); n++ {
		free = fmt.Sprintf("%s-%d", id, n)
	}
	return free
}

// only returns those of some ids that pass a test.
func only(ids []string, test func(id string) bool) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !test(id) })
}

func without(ids, others []string) []string {
	return only(ids, func(id string) bool { return !slices.Contains(others, id) })
}
