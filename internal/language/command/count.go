package command

import (
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/language/syntax"
	"setpiece/operation"
)

// counted reads a command about how many there are to be of a thing that the scene has, or about what
// there is to be instead of it: "fewer books", "six chairs instead of four", "a dog instead of the cat".
func (r *reader) counted(verb string, w words) (operation.List, error) {
	if rest := w; rest.take("number of") != "" {
		return r.recount(verb, rest)
	}
	if (verb == "double" || verb == "halve" || verb == "triple") && r.plural(w) {
		return r.recount(verb, w)
	}
	if verb == "make" && (w.drop("it", "that") || w.startsWithAny("there")) {
		w, verb = w.after("want"), "make it"
	}
	if last := len(w) - 1; verb == "" && last > 1 && w[last-1:].startsWithAny("x", ":", "to") && startsWithCount(w[last:]) && r.plural(w[:last-1]) { // mugs: 4
		w = join(w[last:], w[:last-1])
	}
	if wanted, old, found := w.cut("instead"); verb == "replace" && found && len(wanted) > 0 && !r.refers(wanted) && r.introduces(wanted) { // Substitute apples for the pears.
		return r.instead(wanted, old)
	}
	if rest := w; (verb == "take" || verb == "put" || verb == "remove") && rest.drop("it", "that") && rest.drop("down", "up") && rest.drop("to") && startsWithCount(rest) { // Take it down to one pillow.
		w, verb = rest, "make it"
	}
	if !slices.Contains([]string{"", "want", "add", "make it", "put"}, verb) {
		return nil, nil
	}
	w.take("there")
	if rest := w; rest.take("instead of") != "" && (!w.startsWithAny("not") || rest.startsWithAny("a", "an")) { // Instead of the cat, a dog.
		if i := slices.Index(rest, ","); i > 0 {
			wanted := opening(rest[i+1:])
			takeVerb(&wanted)
			w = join(wanted, words{"instead", "of"}, rest[:i])
		}
	}
	if wanted, old, found := w.cut("instead of"); found && len(wanted) > 0 && r.introduces(wanted) {
		return r.instead(wanted, old)
	}
	if factor, noun, found := w.cut("as many"); found {
		return r.recount(map[string]string{"twice": "double", "thrice": "triple", "half": "halve"}[factor.is("twice", "thrice", "half")], noun)
	}
	if lacking := r.apiece(verb, w); lacking != nil {
		return r.add("add", lacking)
	}
	rest := w
	exact := rest.take("only") != ""
	rest, total := rest.before("total")
	n := rest.count()
	sense := rest.take("more", "fewer")
	if n == 0 && sense == "" {
		rest = rest.after("bit", "much")
		sense = rest.take("more", "fewer")
	}
	if n > 0 && sense == "" {
		if before, found := rest.before("fewer"); found { // one chair less
			rest, sense = before, "fewer"
		}
	}
	things, ok := r.kind(rest)
	switch {
	case !ok || len(rest) == 0 && n == 0:
		return nil, nil
	case sense == "fewer" && len(things) == 1:
		return nil, fault.Inputf(`there is only one %s; say "remove the %[1]s" for none`, things[0].Name)
	case sense == "fewer" && n > 0:
		return r.toCount(things, len(things)-n)
	case sense == "fewer":
		return r.toCount(things, (len(things)+1)/2)
	case sense == "more" && n == 0:
		const fewest, most = 2, 6
		return r.toCount(things, len(things)+min(most, max(fewest, len(things)/2)))
	case sense == "more" && len(rest) == 0:
		return r.toCount(things, len(things)+n)
	case sense == "" && n > 0 && (exact || total || verb == "make it" || verb != "add" && verb != "put"):
		return r.toCount(things, n)
	}
	return nil, nil
}

// apiece returns "two monitors per desk" with the number that each still lacks, if each has some.
func (r *reader) apiece(verb string, w words) words {
	n := w.count()
	noun, hosts, found := w.cut("per")
	if !found || n == 0 || verb == "add" || verb == "put" {
		return nil
	}
	things, ok := r.kind(noun)
	bearers, known := r.kind(hosts)
	if !ok || !known || len(things)%len(bearers) != 0 || len(things)/len(bearers) >= n {
		return nil
	}
	return join(words{strconv.Itoa(n - len(things)/len(bearers))}, w)
}

func (r *reader) plural(w words) bool {
	n, length := syntax.ReadNoun(w)
	return n != nil && n.Plural && length == len(w)
}

// kind returns all the things that a noun with no article names, or that were last changed if there is none.
func (r *reader) kind(w words) ([]Thing, bool) {
	if len(w) == 0 || w.startsWithAny("of") {
		f := r.it(true)
		if w.drop("of") {
			if found := r.references(w, 0); len(found) > 0 && found[0].left == 0 {
				f = found[0]
			} else {
				return nil, false
			}
		}
		return f.all, f.err == nil && f.all[0].Size.Norm() > 0
	}
	w.drop("the")
	for _, f := range r.references(join(words{"all", "the"}, w), mostPlaces) {
		if f.left == 0 && f.err == nil && f.noun != nil && strings.Join(f.noun.Words, " ") == f.noun.Name {
			return f.all, true
		}
	}
	return nil, false
}

// toCount returns what makes n of some things.
func (r *reader) toCount(things []Thing, n int) (operation.List, error) {
	switch {
	case n == len(things):
		return nil, refusal{fault.Inputf(`there are %d already; say "add" for more`, n)}
	case n < 0:
		return nil, refusal{fault.Inputf("there are only %d; ask for a smaller change", len(things))}
	case n < len(things):
		return one(operation.Remove{Things: ids(things[n:])})
	}
	return one(operation.Copy{Things: ids(things[:1]), Copies: n - len(things)})
}

// recount reads what follows "double the number of" or "reduce the number of".
func (r *reader) recount(verb string, w words) (operation.List, error) {
	end := slices.IndexFunc(w, func(word string) bool {
		return word == "to" || word == "by" || word == "from" || word == "should" || word == "up" || word == "down"
	})
	if end < 0 {
		end = len(w)
	}
	things, ok := r.kind(w[:end])
	if !ok {
		return nil, r.unknown(w)
	}
	rest, had := w[end:].after("should", "be"), len(things)
	if rest.drop("up", "down"); rest.drop("from") {
		rest.count()
	}
	rest.drop("to")
	by := rest.drop("by")
	n := rest.count()
	if by && rest.take("half") != "" {
		n = had / 2
	}
	wanted := map[string]int{"double": 2 * had, "triple": 3 * had, "halve": (had + 1) / 2, "shrink": (had + 1) / 2, "lower": (had + 1) / 2, "enlarge": had + (had+1)/2}[verb]
	switch {
	case len(rest) > 0 || n == 0 && wanted == 0:
		return nil, unread(w)
	case by && wanted < had:
		wanted = had - n
	case by:
		wanted = had + n
	case n > 0:
		wanted = n
	}
	return r.toCount(things, wanted)
}

// instead reads "six chairs instead of four" and "a dog instead of the cat".
func (r *reader) instead(wanted, old words) (operation.List, error) {
	noun, had := wanted, old
	if n := noun.count(); n > 0 && had.count() > 0 && (len(had) == 0 || len(noun) == 0 || slices.Equal(had, noun)) {
		if len(noun) == 0 {
			noun = had
		}
		if things, ok := r.kind(noun); ok {
			return r.toCount(things, n)
		}
		return nil, r.unknown(noun)
	}
	if old.drop("a", "an") {
		old = join(words{"the"}, old)
	}
	ops, err := r.each(old, false, func(things referent, rest words) (operation.List, error) {
		if len(rest) > 0 {
			return nil, unread(rest)
		}
		return r.replace(things, join(words{"with"}, wanted))
	})
	if err != nil && !r.refers(old) { // a green sofa, not a red one
		if ops, _ := r.variant(wanted, true); ops != nil {
			return ops, nil
		}
		return nil, nil
	}
	if err != nil {
		err = refusal{err}
	}
	return ops, err
}
