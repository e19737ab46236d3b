package lexicon

import (
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
)

// A Form is the inflection of a verb.
type Form int

// The forms.
const (
	NoVerb Form = iota
	Plain       // sit
	Third       // sits
	Ing         // sitting
	Past        // sat, placed
)

// A Word is a lower-case word or phrase with all that it may be.
type Word struct {
	Text   string
	Lemma  string // the singular, if it is taken as a noun
	Plural bool   // if it is taken as a noun
	Form   Form   // if it is taken as a verb; guessed from the ending of an unknown word
	senses []*sense
}

// Lookup returns what is known of a lower-case word or phrase. Hyphens count as spaces.
func Lookup(text string) Word {
	t, key := load(), strings.ReplaceAll(text, "-", " ")
	w := Word{Text: text, Lemma: text, senses: t.entry(key).senses}
	if w.Is(Verb) {
		w.Form = Plain
		if w.Is(Singular) {
			w.Form = Third
		}
	}
	if !w.Is(Noun) {
		for _, single := range concept.Singulars(text) {
			if w.borrow(t.entry(strings.ReplaceAll(single, "-", " ")).senses, Noun) {
				w.Lemma, w.Plural = single, true
				break
			}
		}
	}
	if w.Form == NoVerb {
		form, stems := t.stems(key)
		if slices.ContainsFunc(stems, func(stem string) bool { return w.borrow(t.senses[stem], Verb) }) || !w.Known() && key == text {
			w.Form = form
		}
	}
	if w.Known() {
		return w
	}
	if decade, ok := strings.CutSuffix(text, "0s"); ok && decade != "" && strings.Trim(decade, "0123456789") == "" {
		return Word{Text: text, Lemma: text, senses: []*sense{{tags: []Tag{Adjective}}}}
	}
	if singles := concept.Singulars(text); len(singles) > 0 {
		w.Lemma, w.Plural = singles[0], true
	}
	return w
}

// borrow gives w the senses of one class that its plain form has.
func (w *Word) borrow(senses []*sense, class Tag) (found bool) {
	for _, s := range senses {
		if s.has(class) {
			w.senses, found = append(w.senses, s), true
		}
	}
	return found
}

// Known reports whether the lexicon lists the word.
func (w Word) Known() bool { return len(w.senses) > 0 }

// Is reports whether the word has any of the tags.
func (w Word) Is(tags ...Tag) bool {
	for _, s := range w.senses {
		if slices.ContainsFunc(tags, s.has) {
			return true
		}
	}
	return false
}

// Value returns the value of a tag, or "".
func (w Word) Value(tag Tag) string {
	for _, s := range w.senses {
		for _, v := range s.values {
			if v.tag == tag {
				return v.text
			}
		}
	}
	return ""
}

// Concept returns the concept that the word names, or nil.
func (w Word) Concept() *concept.Concept {
	for _, s := range slices.Backward(w.senses) {
		if s.concept != nil {
			return s.concept
		}
	}
	return nil
}

// Serves reports whether the word names a thing that has a role, such as "sink".
func (w Word) Serves(role string) bool { return w.Concept() != nil && w.Concept().Serves(role) }

// Covers reports whether w is another name for what other names, or a wider one: "couch" covers a loveseat.
func (w Word) Covers(other Word) bool {
	return w.Concept() != nil && other.Concept().IsA(w.Concept())
}

// stems returns the form that word would be as a verb, and the plain forms it may have.
func (t *tables) stems(word string) (Form, []string) {
	if first, rest, ok := strings.Cut(word, " "); ok { // looking at
		form, stems := t.stems(first)
		for i := range stems {
			stems[i] += " " + rest
		}
		return form, stems
	}
	if plain, ok := t.participles[word]; ok {
		if endsIn(word, "ing") {
			return Ing, []string{plain}
		}
		return Past, []string{plain}
	}
	cut := func(n int) []string {
		stem := word[:len(word)-n]
		stems := []string{stem + "e", stem}
		if last := len(stem) - 1; stem[last] == stem[last-1] {
			stems = append(stems, stem[:last])
		} else if stem[last] == 'i' {
			stems = append(stems, stem[:last]+"y")
		}
		return stems
	}
	switch n := len(word); {
	case n > 4 && endsIn(word, "ing"):
		return Ing, cut(3)
	case n > 3 && endsIn(word, "ed"):
		return Past, cut(2)
	}
	if stems := concept.Singulars(word); stems != nil {
		return Third, stems
	}
	return NoVerb, nil
}

// PlainForms returns a verb itself, and then the plain forms that it may have.
func PlainForms(verb string) []string {
	_, stems := load().stems(strings.ReplaceAll(verb, "-", " "))
	return append([]string{verb}, stems...)
}

// Manner reports whether the word is a verb that says how a thing is somewhere: sit, hang, lean.
func (w Word) Manner() bool {
	switch w.Value(Verb) {
	case MeansBe, MeansLie, MeansHang, MeansMount, MeansLean, MeansCentre:
		return true
	}
	return false
}

// Describes reports whether the word is a listed adjective, or is unknown and ends like one.
func (w Word) Describes() bool {
	if w.Known() {
		return w.Is(Adjective) || w.Form == Past && !w.Is(Noun)
	}
	return w.Form == Past || strings.Contains(w.Text, "-") ||
		len(w.Text) > 5 && endsIn(w.Text, "ous", "ful", "less", "ish", "ive", "ic", "ical", "ial", "ible", "able", "esque", "like", "ular", "ly")
}

// Intangible reports whether the word, as a noun, names no object: by its entry, or else by its ending.
func (w Word) Intangible() bool {
	if w.Is(Noun) {
		return w.Is(Abstract)
	}
	return w.Known() || w.Form == Ing || w.Form == Past ||
		len(w.Lemma) > 5 && endsIn(w.Lemma, "ness", "tion", "sion", "ity", "ment", "ance", "ence", "ancy", "ency", "ism", "ship", "hood", "logy", "ous", "ful", "less")
}

// Modifies reports whether the word is a listed adverb, or is unknown and ends like one.
func (w Word) Modifies() bool {
	return w.Is(Adverb) || !w.Known() && len(w.Text) > 4 && endsIn(w.Text, "ly") && !endsIn(w.Text, "fly", "olly", "elly")
}

func endsIn(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}
