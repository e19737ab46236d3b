package grammar

import (
	"slices"
	"strings"

	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
)

// recall returns the things already in the scene that n speaks of, or nil.
func (r *reader) recall(n *syntax.Noun, u use) group {
	if n.Another || n.Determiner == "a" && !u.target {
		return nil
	}
	best := r.likeliest(n, u.subject...)
	if best == nil || best.is(lexicon.Person) && n.Is(lexicon.Person) && n.Head.Lemma != best.head.Lemma && n.Head.Lemma != n.Head.Concept().Name { // The patient is not the nurse.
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
	case n.Ordinal > 1 && (n.Determiner == "a" || len(r.namesakes(n)) < n.Ordinal):
		return nil
	case several && !n.Plural && (n.Determiner == "other" || n.Determiner == "" && n.Count == 1 && (within(n.Words, best.words) || !plainAnd(r.before()))):
		return r.single(best, n)
	case several && !n.Plural && n.Determiner == "the" && n.Side != "" && best.Side == "":
		return r.single(best, n)
	case n.Definite() && (n.Plural || n.Determiner == "each") && !several: // the tables, of which each was named alone
		return r.namesakes(n)
	case n.Definite():
		if n.Count > 1 && best.vague {
			r.recount(best, n.Count)
		}
		return all
	case n.Count > 1 && best.vague && best.name == n.Name && within(n.Words, best.words) && (r.before().Word.Text == "are" || r.before().Word.Text == "be" || (r.at == len(r.sentence) || r.sentence[r.at].Text == "total") && !u.target && r.before().Word.Text == ""): // There are seven tables.
		r.recount(best, n.Count)
		return all
	case n.Determiner == "" && n.Count == 0 && u.target && (several || !n.Plural): // Lamp on desk. Chair near desk.
		return all
	case n.Determiner == "" && n.Count == 0 && n.Plural == several && best.name == n.Name && within(n.Words, best.words) && !r.placed(all[0]) && r.placesItself(r.at): // Desk, lamp. Lamp on desk.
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
// It avoids lone things that are being placed by it.
func (r *reader) likeliest(n *syntax.Noun, placed ...ref) (best *thing) {
	most, seen := 0.0, 0
	for _, t := range r.candidates(n) {
		score := fit(n, t)
		if score <= 0 {
			continue
		}
		if seen++; seen == n.Ordinal && t.count == 1 && n.Determiner != "a" {
			return t
		}
		recency := r.recency(t) / 2
		if t.count == 1 && group(placed).has(t) {
			score /= 10
			recency = 0
		} else if n.Determiner == "other" && t.count == 1 {
			recency = 0.5 - recency
		}
		if score += recency; score >= most {
			best, most = t, score
		}
	}
	return best
}

func (r *reader) namesakes(n *syntax.Noun) (g group) {
	for _, t := range r.candidates(n) {
		if fit(n, t) > 0 && len(g) < mostListed {
			g = append(g, ref{thing: t})
		}
	}
	return g
}

// candidates returns the latest things that share a word with n, or a synonym, in their order.
func (w *world) candidates(n *syntax.Noun) (found []*thing) {
	head := lastWord(n.Head.Lemma)
	for _, t := range slices.Backward(w.things) {
		if strings.Contains(t.name, head) || strings.HasSuffix(t.head.Lemma, head) || synonymous(n.Head, t.head) {
			if found = append(found, t); len(found) == mostListed {
				break
			}
		}
	}
	slices.Reverse(found)
	return found
}

// synonymous reports whether a later word may stand for an earlier one: "the couch" for a loveseat,
// and "the bookcase" for a shelf.
func synonymous(later, earlier lexicon.Word) bool {
	return later.Covers(earlier) || earlier.Covers(later) && later.Is(lexicon.Shelving, lexicon.Covering)
}

// fit says how well n describes t. It is zero or less if n cannot mean t.
func fit(n *syntax.Noun, t *thing) (score float64) {
	head, own := lastWord(n.Head.Lemma), lastWord(t.head.Lemma)
	switch {
	case n.Name == t.name:
		score = 4.25
	case head == own:
		score = 4
	case synonymous(n.Head, t.head):
		return 3
	case n.Name != head:
		return 0
	case len(head) > 2 && strings.HasSuffix(own, head) && t.head.Known() && n.Is(lexicon.Furniture) == t.is(lexicon.Furniture): // the chair, for an armchair
		score = 2
	case n.Definite() && strings.HasSuffix(t.name, " "+head), // the flowers, for a jar of flowers
		n.Definite() && strings.HasPrefix(t.name, head+" ") && namesSmall(n) == t.small() && !t.is(lexicon.Seat): // the console, for a console table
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
