package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
)

// A place has no description for its words to go into, as a thing has. Each word that describes a room, a
// site, a feature or a wall is heeded by its reader, or else ends here: as a style, a mood or a shortfall.

var (
	unshown  = reason{code: diagnostic.NotSupported, text: "describes a place in a way that cannot be made yet", remedy: "leave it out, or use a style that docs/places.md lists"}
	unthemed = reason{code: diagnostic.NotSupported, text: "is a theme that is not known", remedy: "name the things that should show it"}
)

// modifiers returns the words of n that are not of its known names. Two that name a style or a theme are one, and "rustic-style" is "rustic".
func modifiers(n *syntax.Noun, names ...string) (words []string) {
	named, all := stems(strings.Join(names, " ")), n.Words
	if n.Head.Text != "" {
		all = all[:max(0, len(all)-1)]
	}
	for i := 0; i < len(all); i++ {
		text := all[i]
		if i+1 < len(all) && (isStyle(text+" "+all[i+1]) || lexicon.Lookup(all[i+1]).Is(lexicon.Fashion)) {
			i, text = i+1, text+" "+all[i+1]
		}
		if manner := lexicon.Lookup(lastWord(text)); manner.Is(lexicon.Fashion) && !isStyle(text) {
			if plain := strings.TrimRight(strings.TrimSuffix(text, manner.Text), " -"); isStyle(plain) || !manner.Is(lexicon.Visible) {
				text = plain
			}
		}
		word := lexicon.Lookup(text)
		joins := text == "and" || word.Is(lexicon.Side) || word.Modifies() && !word.Is(lexicon.Adjective) && !isStyle(text)
		if ofName := len(stems(text)) > 0 && within(stems(text), named); text != "" && !joins && !ofName {
			words = append(words, text)
		}
	}
	return words
}

func stems(text string) []string {
	words := concept.Words(text)
	for i, word := range words {
		words[i] = concept.Stem(word)
	}
	return words
}

// isStyle reports whether furnishing heeds a word.
func isStyle(text string) bool {
	style, _ := places.StyleOf(text)
	return style != nil || action.Busy(text)
}

// styled returns some styles with one more word of n. One that furnishing does not heed is accounted for.
func (w *world) styled(styles []string, text string, n *syntax.Noun) []string {
	if !isStyle(text) {
		if w.idle(text, n); !lexicon.Lookup(text).Describes() {
			return styles
		}
	}
	if slices.Contains(styles, text) || len(styles) >= mostListed {
		return styles
	}
	return append(styles, text)
}

// idle accounts for a word of n that changes nothing. It falls short unless it is known to be harmless.
func (w *world) idle(text string, n *syntax.Noun) {
	why := unshown
	switch word := lexicon.Lookup(text); {
	case harmless(word) && word.Is(lexicon.Person, lexicon.Room, lexicon.Building): // It only says whose place it is.
		return
	case harmless(word):
		why = mood
	case !word.Describes() && !word.Is(lexicon.Visible, lexicon.Number), lexicon.Lookup(lastWord(text)).Is(lexicon.Fashion):
		why = unthemed
	}
	w.leave(why, w.spanOf(text, n.Span))
}

// excuseThemes makes a mood of each theme, in a text that names enough things or rooms to show it.
func (w *world) excuseThemes() {
	for i, e := range w.entries {
		if e.reason == unthemed && max(len(w.things), len(w.spaces)) >= places.DescribedEnough {
			w.entries[i].reason = mood
		}
	}
}

// harmless reports whether a word is a matter of taste, or only says whose a place is, or where, or what for.
func harmless(word lexicon.Word) bool {
	switch first, _, _ := strings.Cut(strings.ReplaceAll(word.Text, " ", "-"), "-"); {
	case word.Is(lexicon.Visible, lexicon.Color, lexicon.Material, lexicon.Outline, lexicon.Number), word.Is(lexicon.Unmade) && !word.Is(lexicon.Setting), word.Is(lexicon.Floor) && groundIn(word) != "":
		return false
	case word.Is(lexicon.Adjective, lexicon.Adverb, lexicon.Ordinal, lexicon.Region, lexicon.Abstract, lexicon.Person, lexicon.Room, lexicon.Building, lexicon.Nook, lexicon.Dwelling, lexicon.Setting, lexicon.Place):
		return true
	case word.Is(lexicon.Noun):
		return false
	case first != word.Text:
		return lexicon.Lookup(first).Modifies() || harmless(lexicon.Lookup(lastWord(word.Text))) // well-kept, eco-friendly
	}
	return word.Form != lexicon.Past && (word.Describes() || word.Intangible() || word.Is(lexicon.Verb) || len(word.Text) < len("abc"))
}

// spanOf returns the place of a word within a phrase, or else that of the phrase.
func (l *ledger) spanOf(text string, phrase diagnostic.Span) diagnostic.Span {
	from, _ := slices.BinarySearchFunc(l.tokens, phrase.Start, func(t syntax.Token, start int) int { return cmp.Compare(t.Span.Start, start) })
	for _, t := range l.tokens[from:min(len(l.tokens), from+mostListed)] {
		if overlap(t.Span, phrase) && t.Text == text {
			return t.Span
		}
	}
	return phrase
}

// retype makes the place the kind that it is with some more words, if one is known: a bedroom for a
// toddler is a child's room, and a forest in autumn an autumn forest. It reports whether it did.
func (w *world) retype(n *syntax.Noun) bool {
	for from := range n.Words {
		more := strings.Join(n.Words[from:], " ") + " "
		switch l := w.land; {
		case w.room != nil && w.whole == nil && w.room.Type != "" && exactly(more+w.room.Type, places.Find) != nil:
			w.room.Type = more + w.room.Type
			return true
		case l != nil && len(l.names) > 0 && exactly(more+l.names[len(l.names)-1], findLand) != nil:
			last := len(l.names) - 1
			l.kinds[last], l.names[last] = exactly(more+l.names[last], findLand), more+l.names[last]
			return true
		}
	}
	return false
}
