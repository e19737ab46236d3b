package command

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/list"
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
				f.all = justSo(f.all, h.selector.Name, share)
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

// justSo returns those of some things that have just a name, if a share of them can be had: "one of the
// boxes" is a box, and no box pile.
func justSo(things []Thing, name string, share func(int) int) []Thing {
	exact := list.Keep(things, func(t Thing) bool { return t.Name == name || strings.HasSuffix(t.Name, " "+name) })
	if len(exact) > 0 && share(len(exact)) == share(len(things)) && share(len(exact)) <= len(exact) {
		return exact
	}
	return things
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
			return fault.Inputf("of the room itself, only its size, its floor and the colour of its walls can be edited; name a thing in it")
		}
		if _, err := r.scene.Select(operation.Selector{Name: n.Name, All: true}); err != nil {
			return err
		}
	}
	return fault.Inputf(`it does not say which thing; name one, as in "remove the lamp"`)
}
