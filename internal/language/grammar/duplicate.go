package grammar

import (
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// asksForCopy reports whether n is "a second copy", of all that has been described.
func (r *reader) asksForCopy(n *syntax.Noun) bool {
	whole := n != nil && (n.Of == nil || n.Of.Pronoun != "" || n.Of.Is(lexicon.Framing))
	return whole && n.Is(lexicon.Abstract) && n.Head.Value(lexicon.Verb) == lexicon.MeansCopy && n.Determiner == "a" && len(r.things) > 0
}

// copyAll reads the rest of a sentence that repeats the arrangement: "copied face to face".
func (r *reader) copyAll() {
	r.duplicate, r.duplicateAt = scenegraph.DuplicateX, r.sentence.At(min(r.at, len(r.sentence)-1)).Span
	for ; r.at < len(r.sentence); r.at++ {
		p := r.sentence[r.at]
		words := []lexicon.Word{p.Word}
		if p.Noun != nil {
			for _, text := range p.Noun.Words {
				words = append(words, lexicon.Lookup(text))
			}
		}
		for _, word := range words {
			switch axis := scenegraph.Duplication(word.Value(lexicon.Duplication)); {
			case word.Value(lexicon.Verb) == string(scenegraph.Facing), word.Value(lexicon.Preposition) == string(scenegraph.Across):
				r.duplicate = scenegraph.DuplicateFacing
			case word.Text == "y", word.Value(lexicon.Preposition) == string(scenegraph.Behind), word.Value(lexicon.Preposition) == string(scenegraph.Front):
				r.duplicate = scenegraph.DuplicateY
			case axis != "" && axis != scenegraph.DuplicateX:
				r.duplicate = axis
			}
		}
		if p.Kind == syntax.Separator && r.sentence.At(r.at+1).Kind == syntax.Nominal {
			return
		}
	}
}
