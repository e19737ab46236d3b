package syntax

import "setpiece/internal/language/lexicon"

// Words returns the words and marks of text in lower case, for a reader that has phrases of its own.
// It takes the others off their front with [ReadNumber], [ReadMeasure] and [ReadNoun], which each
// return how many words they read: none if the words start with no such phrase.
func Words(text string) (words []string) {
	for _, t := range scan(text).tokens {
		words = append(words, t.Text)
	}
	return words
}

// ReadNumber reads a number in figures or words.
func ReadNumber(words []string) (value float64, length int) {
	c := chunk(words)
	if value, ok := c.number(); ok {
		return value, c.read()
	}
	return 0, 0
}

// ReadMeasure reads a length, several lengths, an area or an angle.
func ReadMeasure(words []string) (m *Measure, length int) {
	c := chunk(words)
	return c.measure(), c.read()
}

// ReadNoun reads a noun phrase, or adjectives alone.
func ReadNoun(words []string) (n *Noun, length int) {
	c := chunk(words)
	c.inPlace = true
	return c.noun(), c.read()
}

func chunk(words []string) *chunker {
	tokens := make([]token, min(len(words), longestRun))
	for i := range tokens {
		tokens[i].Word = lexicon.Lookup(words[i])
		tokens[i].span.Start, tokens[i].span.End = i, i+1 // It counts words here.
	}
	return &chunker{tokens: joinPhrases(mend(tokens))}
}

// read returns how many words a chunker from chunk has taken.
func (c *chunker) read() int {
	if c.at == 0 || len(c.tokens) == 0 {
		return 0
	}
	return c.tokens[min(c.at, len(c.tokens))-1].span.End
}
