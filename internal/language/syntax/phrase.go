package syntax

import (
	"strings"
	"unicode"

	"setpiece/diagnostic"
	"setpiece/internal/language/lexicon"
)

// A Kind is a kind of phrase.
type Kind int

// The kinds.
const (
	Nothing       Kind = iota // past either end of a sentence
	Nominal                   // a noun phrase: Noun
	Prepositional             // Word, and Noun unless the object is left unsaid
	Verbal                    // Word
	Quality                   // adjectives or a measurement with no noun: Noun.Traits
	Separator                 // a comma, "and", "or" or both
	Joiner                    // another joining word: Word
	Aside                     // an adverb, or a word that fits nowhere: Word
)

// A Phrase is a few words that belong together.
type Phrase struct {
	Kind Kind
	Text string
	Span diagnostic.Span
	Word lexicon.Word
	Noun *Noun

	Measure   *Measure // before a preposition: "two metres from"
	Finite    bool     // a verb with a tense: "sits" and "is sitting", but not "sitting"
	Plural    bool     // a finite verb that wants a plural subject
	Passive   bool     // a past participle, with or without "is"
	Negated   bool     // a verb or preposition after "not"
	Bracketed bool
	Comma     bool // a separator that has a comma
}

// Means returns what the phrase's verb, preposition or joining word means; see the lexicon.
func (p Phrase) Means() string {
	switch p.Kind {
	case Verbal:
		if means := p.Word.Value(lexicon.Verb); means != "" {
			return means
		}
		return lexicon.MeansAct
	case Prepositional:
		return p.Word.Value(lexicon.Preposition)
	}
	return p.Word.Value(lexicon.Joiner)
}

// Object returns the object of a preposition as a phrase of its own.
func (p Phrase) Object() Phrase {
	return Phrase{Kind: Nominal, Noun: p.Noun, Span: p.Noun.Span, Text: strings.TrimPrefix(p.Text, p.Word.Text+" ")}
}

// A Sentence is its phrases in order.
type Sentence []Phrase

// At returns phrase i, or one of kind Nothing.
func (s Sentence) At(i int) Phrase {
	if i < 0 || i >= len(s) {
		return Phrase{}
	}
	return s[i]
}

// Parse returns the sentences of text, or false if it seems to be in another language than English.
func Parse(text string) (sentences []Sentence, english bool) {
	tokens, _ := tokenize(text)
	if foreign(tokens) {
		return nil, false
	}
	for len(tokens) > 0 {
		end := 0
		for end < len(tokens) && tokens[end].Text != stop {
			end++
		}
		if end > 0 {
			c := chunker{tokens: tokens[:end]}
			sentences = append(sentences, c.sentence())
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	return sentences, true
}

// foreign reports whether tokens seem to be in another language than English.
func foreign(tokens []token) bool {
	english, other := 0, 0
	for _, t := range tokens {
		switch {
		case t.Is(lexicon.Foreign) && t.Is(lexicon.Room): // a den
		case t.Is(lexicon.Foreign):
			other++
		case t.Text == "a" || t.source != Typed: // These would pass in many languages.
		case t.Known():
			english += 1 + strings.Count(t.Text, " ")
		case strings.ContainsFunc(t.Text, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }):
			other += 2
		}
	}
	return other > english && (other > 1 || english == 0 && len(tokens) > 1)
}

// A chunker reads the phrases of one sentence from left to right.
type chunker struct {
	tokens  []token
	at      int
	phrases Sentence
	negated bool    // "not" awaits its verb or preposition
	tensed  bool    // the clause has had its finite verb
	unit    float64 // that of the last length, in metres
	verbAt  int     // where a noun phrase ended because a verb came
	inPlace bool    // the object of a preposition is being read
}

func (c *chunker) peek(offset int) token {
	if i := c.at + offset; i >= 0 && i < len(c.tokens) {
		return c.tokens[i]
	}
	return token{}
}

func (c *chunker) take() token {
	c.at++
	return c.peek(-1)
}

func (c *chunker) previous() Phrase { return c.phrases.At(len(c.phrases) - 1) }

func (c *chunker) text(from int) string {
	var b strings.Builder
	for _, t := range c.tokens[from:c.at] {
		if b.Len() > 0 && !t.mark() {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// span returns the place of the tokens that have been read since one.
func (c *chunker) span(from int) diagnostic.Span {
	return join(c.tokens[from].span, c.tokens[max(from, min(c.at, len(c.tokens))-1)].span)
}

func (c *chunker) sentence() Sentence {
	for c.at < len(c.tokens) {
		from := c.at
		p := c.phrase()
		p.Text, p.Span, p.Bracketed = c.text(from), c.span(from), c.tokens[from].bracketed
		switch p.Kind {
		case Nothing:
			continue
		case Verbal, Prepositional:
			p.Negated, c.negated = c.negated || p.Negated, false
			c.tensed = c.tensed || p.Finite
		case Separator, Joiner:
			c.dissent()
			c.tensed = c.tensed && p.Word.Text == "and" && !p.Comma
		case Nominal, Quality:
			p.Noun.Negated, c.negated = p.Noun.Negated || c.negated, false
		}
		c.phrases = append(c.phrases, p)
	}
	c.dissent()
	return supplyNouns(c.phrases)
}

// dissent gives the verb before it a "not" that ends its clause: "but the apple is not".
func (c *chunker) dissent() {
	if c.negated && c.previous().Kind == Verbal {
		c.phrases[len(c.phrases)-1].Negated, c.negated = true, false
	}
}

// phrase reads at least one token. Words that change nothing give a phrase of kind Nothing.
func (c *chunker) phrase() Phrase {
	t := c.peek(0)
	switch joins := t.Value(lexicon.Joiner); {
	case t.Text == comma || t.Text == colon || joins == "and" || joins == "or":
		return c.separator()
	case joins == "not":
		c.negated = c.take().Known()
		return Phrase{}
	case joins == "that" && c.previous().Kind == Nothing:
	case joins != "":
		return Phrase{Kind: Joiner, Word: c.take().Word}
	case t.Is(lexicon.Duplication, lexicon.Order) && t.Is(lexicon.Adverb):
		return Phrase{Kind: Aside, Word: c.take().Word}
	case t.Is(lexicon.Arrangement, lexicon.Posture) && t.Is(lexicon.Adjective) && !c.startsNoun(1) && (c.peek(1).Text != "with" || !t.Is(lexicon.Verb)):
		n := &Noun{}
		n.describe([]token{c.take()})
		return Phrase{Kind: Quality, Noun: n}
	}
	if p, ok := c.measured(); ok {
		return p
	}
	if c.startsVerb() {
		return c.verb()
	}
	if c.startsPreposition() {
		return c.preposition()
	}
	if n := c.noun(); n != nil {
		if n.Head.Text == "" && n.Pronoun == "" {
			return Phrase{Kind: Quality, Noun: n}
		}
		if t.bracketed && n.Is(lexicon.Adjective) && n.Determiner == "" && n.Count == 0 && n.Of == nil { // a bed (queen)
			return Phrase{Kind: Quality, Noun: n.AsQualities()}
		}
		return Phrase{Kind: Nominal, Noun: n}
	}
	if t := c.take(); t.Modifies() || t.mark() || t.Is(lexicon.Determiner, lexicon.Auxiliary) {
		return Phrase{}
	}
	return Phrase{Kind: Aside, Word: t.Word}
}

func (c *chunker) separator() Phrase {
	p := Phrase{Kind: Separator}
	for {
		switch t := c.peek(0); {
		case t.Text == colon && c.previous().Noun != nil: // a bedroom: a bed and a desk
			c.take()
			return Phrase{Kind: Joiner, Word: t.Word}
		case t.Text == comma || t.Text == colon:
			p.Comma = true
		case t.Value(lexicon.Joiner) == "and" || t.Value(lexicon.Joiner) == "or":
			p.Word = t.Word
		case !t.Is(lexicon.Adverb) || t.Is(lexicon.Preposition, lexicon.Duplication, lexicon.Order, lexicon.Noun, lexicon.Adjective):
			return p
		}
		c.take()
	}
}

func (c *chunker) startsPreposition() bool {
	t, previous := c.peek(0), c.previous().Kind
	// "A bedroom with nearby shelves", but "a chair near tables".
	describes := t.Is(lexicon.Adjective) && t.Is(lexicon.Alone) && c.startsNoun(1) && previous != Nominal && previous != Verbal && !c.invertsAt(1)
	return t.Is(lexicon.Preposition) && !describes && (previous != Nothing || !c.approximates())
}

// invertsAt reports whether a verb at offset is followed by its subject: "Nearby stands a lamp".
func (c *chunker) invertsAt(offset int) bool {
	subject := c.peek(offset + 1)
	return c.peek(offset).Manner() && (subject.Is(lexicon.Determiner, lexicon.Number) && !subject.Is(lexicon.Joiner) || subject.digits())
}

// approximates reports whether the next word loosens a number: "over ten", "at least two".
func (c *chunker) approximates() bool {
	t := c.peek(0)
	return (t.Is(lexicon.Adverb) || t.Text == "over" || t.Text == "around") && (c.peek(1).digits() || c.peek(1).Is(lexicon.Number))
}

func (c *chunker) preposition() Phrase {
	p := Phrase{Kind: Prepositional, Word: c.take().Word}
	lostOf := (p.Word.Text == "on top" || p.Word.Text == "in front") && c.previous().Kind == Verbal && c.peek(0).Is(lexicon.Determiner) // sitting on top a table
	if p.Word.Is(lexicon.Mutual, lexicon.Bare) && !lostOf || p.Word.Is(lexicon.Alone) && (c.startsVerb() || c.invertsAt(0)) {           // Above hangs a lamp.
		return p
	}
	for c.peek(0).Modifies() && !c.peek(0).Is(lexicon.Preposition, lexicon.Noun) && !p.Word.Is(lexicon.Alone) {
		c.take()
	}
	if p.Means() == lexicon.MeansTo && c.startsInfinitive() {
		return c.infinitive()
	}
	from := c.at
	c.inPlace = true
	p.Noun = c.noun()
	c.inPlace = false
	// In "underneath a cat sleeps on a rug", the cat is no object.
	opens := c.previous().Kind == Nothing || c.previous().Kind == Joiner || c.previous().Kind == Separator
	tensed := c.startsVerb() && (c.peek(0).Form == lexicon.Third || c.peek(0).Form == lexicon.Plain)
	if p.Noun != nil && !p.Noun.Definite() && p.Word.Is(lexicon.Alone) && opens && tensed && !c.peek(1).Is(lexicon.Determiner, lexicon.Number) {
		c.at, p.Noun = from, nil
	}
	return p
}
