package syntax

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
)

// A Noun is a noun phrase.
type Noun struct {
	// Determiner is "", "a", "the", "this", "each" or "other". "Its seat" has "the" and an Owner.
	Determiner string
	// Pronoun is "it", "them", "he", "which", "each other", "former", "latter", "speaker", "none", or "one" for
	// a phrase that leaves its noun unsaid: "one", "two of them", "the red one", "the other".
	Pronoun string
	Head    lexicon.Word // the last word, or the last listed phrase: "coffee table"
	Name    string       // the singular with the nouns before it: "oak coffee table" gives "coffee table"
	Words   []string     // all that describes or names it, in the singular
	Span    diagnostic.Span
	Traits

	Count    int  // zero if unstated
	Vague    bool // Count is a guess: "several"
	Plural   bool
	Ordinal  int // -1 for the last
	Negated  bool
	Only     bool // said to be all that there is
	Both     bool // "both" speaks of it
	Another  bool // said to be a further one
	Personal bool // it is the "it" of "his" or "her"

	// Of follows "of", except after a word that only counts: "a pair of boots" is two boots.
	Of *Noun
	// Owner is the possessor: "the bed's foot", "its seat".
	Owner *Noun

	single bool // its determiner or number allows only one
}

// Definite reports whether the phrase speaks of something already known.
func (n *Noun) Definite() bool { return n.Pronoun != "" || n.Determiner != "" && n.Determiner != "a" }

// Is reports whether the head has any of the tags. A nil Noun has none.
func (n *Noun) Is(tags ...lexicon.Tag) bool { return n != nil && n.Head.Is(tags...) }

// Has reports whether word describes or names the thing.
func (n *Noun) Has(word string) bool { return slices.Contains(n.Words, word) }

// Bounds on one phrase, which keep the time linear whatever the text.
const (
	longestRun   = 24
	deepestOwner = 8
)

// content reports whether t may be a word of a noun phrase, after its determiner.
func (t token) content() bool {
	switch {
	case t.mark() || t.digits() || isBe(t):
		return false
	case t.Is(lexicon.Preposition, lexicon.Determiner, lexicon.Pronoun, lexicon.Joiner, lexicon.Number, lexicon.AreaUnit):
		return false
	case t.Is(lexicon.Noun, lexicon.Adjective, lexicon.Ordinal):
		return true
	}
	return !t.Modifies() && !t.Is(lexicon.Auxiliary) && t.Text != "has" && t.Text != "have"
}

// names reports whether t, within a noun phrase, is surely a noun and no adjective.
func (t token) names() bool {
	return t.Is(lexicon.Noun) && !t.Is(lexicon.Adjective) || !t.Known() && !t.Describes() && t.Form != lexicon.Ing
}

// startsNoun reports whether a noun phrase with no determiner starts at offset.
func (c *chunker) startsNoun(offset int) bool {
	for ; offset < longestRun; offset++ {
		switch t := c.peek(offset); {
		case !t.content():
			return false
		case t.Is(lexicon.Noun) || t.names():
			return true
		case !t.Describes() && t.Form != lexicon.Ing && !t.Is(lexicon.Ordinal):
			return false
		}
	}
	return false
}

// noun reads a noun phrase, or adjectives alone, or returns nil.
func (c *chunker) noun() *Noun { return c.nounWithin(deepestOwner) }

func (c *chunker) nounWithin(depth int) *Noun {
	from := c.at
	n := c.fullNoun(depth)
	if n != nil {
		n.Span = c.span(from)
		n.Only = from > 0 && (c.tokens[from-1].Text == "only" || c.tokens[from-1].Text == "just")
	}
	return n
}

// fullNoun reads a noun phrase with its owners, and what follows "of".
func (c *chunker) fullNoun(depth int) *Noun {
	n := c.simpleNoun(&Noun{})
	for ; n != nil && c.peek(0).Text == possessive && depth > 0; depth-- {
		c.take()
		if c.startsPreposition() || c.peek(0).Form == lexicon.Ing && !c.startsNoun(1) {
			return n // The cat's on the mat.
		}
		owned := c.simpleNoun(&Noun{Determiner: n.Determiner, Owner: n, single: n.single && !n.Is(lexicon.Being)})
		if owned == nil {
			return n
		}
		n = owned
	}
	if n == nil || c.peek(0).Text != "of" || depth == 0 || n.Head.Text == "" && n.Pronoun == "" {
		return n
	}
	from := c.at
	for c.take(); c.approximates(); {
		c.take()
	}
	if m := c.measure(); m != nil && (!c.startsNoun(0) || c.peek(0).Is(lexicon.Verb)) { // a room of 4 by 5 m
		n.Measures = append(n.Measures, *m)
		return n
	}
	c.at = from + 1
	of := c.nounWithin(depth - 1)
	if of == nil {
		c.at = from
		return n
	}
	if (n.Is(lexicon.Group) || (strings.HasSuffix(n.Head.Text, " set") || n.Is(lexicon.Portion) && !n.Is(lexicon.Bunch, lexicon.Container)) && (of.Count > 0 || of.Plural && n.Figure().Rows > 0)) && of.Head.Text != "" && (of.Plural || !of.Definite()) && (!of.Is(lexicon.Stuff) || n.Is(lexicon.Portion)) {
		return n.counting(of)
	}
	if (n.Head.Text == "wall" || n.Head.Text == "block" || n.Head.Text == "bank") && n.Determiner == "a" && of.Plural && (of.Is(lexicon.Furniture, lexicon.Opening, lexicon.Picture) || n.Head.Text == "wall" && of.Head.Concept() != nil) { // a wall of shelves
		return of
	}
	n.Of = of
	return n
}

// someGroups is how many rows or stacks there are, of a plural with no number.
const someGroups = 3

// counting returns the members of a group, as in "two stacks of books".
func (n *Noun) counting(members *Noun) *Noun {
	usual, _ := strconv.Atoi(n.Head.Value(lexicon.Group)) // The lexicon has checked it.
	if members.Is(lexicon.Paired) || !members.Plural && !members.Is(lexicon.Stuff) {
		usual = 1
	}
	n.Of = members
	figure := n.Figure()
	if members.Count == 0 {
		members.Count, members.Vague = usual, usual > 2 && figure.Rows*figure.Columns == 0
	}
	groups := max(1, n.Count)
	switch {
	case figure.Arrangement == "grid" && figure.Columns > 0:
		members.Count = figure.Rows * figure.Columns
	case figure.Arrangement != "" && n.Plural && n.Count == 0: // rows of desks
		groups, figure.Rows, members.Vague = someGroups, someGroups, true
	}
	members.Count = int(min(math.MaxInt32, float64(members.Count)*float64(groups)))
	members.Plural = members.Plural && members.Count > 1
	members.Negated = n.Negated
	if members.Determiner == "" {
		members.Determiner = n.Determiner
	}
	members.Add(figure)
	return members
}

// simpleNoun reads a determiner, a number and a run of words into n.
func (c *chunker) simpleNoun(n *Noun) *Noun {
	from := c.at
	if t := c.peek(0); t.Is(lexicon.Pronoun) && (!t.Is(lexicon.Determiner) || !c.opensRun(1) && (t.Text != "neither" || c.peek(1).Text == "of")) {
		return pronoun(c.take())
	}
	c.determiner(n)
	c.quantity(n)
	if c.peek(0).Text == "more" || c.peek(0).Text == "other" || c.peek(0).Text == "additional" {
		n.Another = c.take().Known()
	}
	var run []token
	if n.Count == 0 || n.Determiner != "" || !c.actsAlone(n) {
		run = c.run(n, c.at > from || n.Owner != nil)
	}
	switch last := len(run) - 1; {
	case c.peek(0).Text == "one" && (last >= 0 && !run[last].names() || last < 0 && c.at > from) && !c.startsNoun(1) || c.peek(0).Text == "ones":
		n.Plural, n.Pronoun = c.take().Text == "ones", "one"
	case last >= 0 && (run[last].Is(lexicon.Noun) && (!run[last].Is(lexicon.Color) || n.Determiner != "" || run[last].Plural) || run[last].names() ||
		n.Determiner != "" && !run[last].Known() || n.Determiner == "a" && c.endsPhrase()):
		n.name(run)
		return n
	case n.Count > 0 || last >= 0 && run[last].Is(lexicon.Ordinal):
		n.Pronoun, n.Plural = "one", n.Count > 1
	case last < 0 && len(n.Measures) == 0:
		c.at = from
		return nil
	}
	n.describe(run)
	return n
}

// endsPhrase reports whether no noun can be still to come, so that the last word, whatever else it
// may be, was one.
func (c *chunker) endsPhrase() bool {
	t := c.peek(0)
	return t.Text == "" || t.Is(lexicon.Preposition) && !t.Is(lexicon.Adjective)
}

// actsAlone reports whether a verb follows a number directly: "one holds a lamp", "two facing it".
func (c *chunker) actsAlone(n *Noun) bool {
	t := c.peek(0)
	switch {
	case !t.Is(lexicon.Verb):
		return false
	case t.Form == lexicon.Third:
		return n.Count == 1
	case t.Form == lexicon.Plain:
		return n.Count > 1 && !c.startsNoun(1) && c.peek(1).Text != "of" && (!t.Is(lexicon.Noun) || t.Manner())
	}
	return !c.startsNoun(1) && c.peek(1).Text != comma && !t.Is(lexicon.Noun)
}

// opensRun reports whether the words at offset go on with a noun phrase that a determiner began.
func (c *chunker) opensRun(offset int) bool {
	t := c.peek(offset)
	verb := t.Is(lexicon.Verb) && (t.Form == lexicon.Third || !c.startsNoun(offset+1) && !t.Is(lexicon.Region))
	return t.Is(lexicon.Number) || t.digits() || c.startsNoun(offset) && (!verb || t.Is(lexicon.Noun) && c.peek(offset+1).Text == "of")
}

func pronoun(t token) *Noun {
	n := &Noun{Pronoun: t.Value(lexicon.Pronoun), Another: t.Text == "another", Both: strings.HasPrefix(t.Text, "both")}
	n.Plural = n.Pronoun == "them" || n.Pronoun == "one" && t.Text != "the other" && t.Text != "another"
	if n.Pronoun == "one" {
		n.Determiner = "other"
	} else if (strings.HasPrefix(t.Text, "each") || strings.HasPrefix(t.Text, "every")) && n.Pronoun == "them" {
		n.Determiner = "each"
	}
	return n
}

func (c *chunker) determiner(n *Noun) {
	t := c.peek(0)
	switch kind := t.Value(lexicon.Determiner); kind {
	case "":
		return
	case "its":
		n.Determiner, n.Owner = "the", &Noun{Pronoun: "it", Personal: strings.HasPrefix(t.Text, "h")}
	case "their":
		n.Determiner, n.Owner = "the", &Noun{Pronoun: "them", Plural: true}
	case "no":
		n.Negated = true
		if c.peek(1).Value(lexicon.Determiner) == "a" || c.peek(1).Text == "the" { // neither a vase
			c.take()
		}
	default:
		n.Determiner, n.Another = kind, kind == "a" && len(t.Text) > len("some")
		if strings.HasPrefix(t.Text, "both") {
			n.Count, n.Both = 2, true
		}
		n.single = slices.Contains([]string{"a", "an", "another", "each", "every", "this", "that"}, t.Text)
	}
	c.take()
}

func (c *chunker) quantity(n *Noun) {
	for c.approximates() {
		c.take()
	}
	from := c.at
	if c.measureWithin(n) {
		return
	}
	t := c.peek(0)
	value, ok := c.number()
	if !ok {
		return
	}
	// In "a 3 seater sofa" and "a twin bed" the number describes one thing.
	article := t.Is(lexicon.Vague) || t.Text == "dozen" || numeral(t) >= 100 // a dozen, a hundred
	describes := t.Text == "twin" || t.Text == "dual" || n.Determiner == "a" && value > 1 && !article
	if describes && !c.pluralAhead() {
		n.Words = append(n.Words, c.text(from))
		return
	}
	if (c.peek(0).Text == "or" || c.peek(0).Text == "to") && (c.peek(1).digits() || c.peek(1).Is(lexicon.Number)) { // two or three
		c.take()
		c.number()
	}
	n.Count, n.Vague, n.Negated = int(min(math.MaxInt32, math.Ceil(value))), t.Is(lexicon.Vague), n.Negated || value == 0
	n.single = n.Count == 1
}

// pluralAhead reports whether the coming run of words holds a plural that is no verb.
func (c *chunker) pluralAhead() bool {
	for i := 0; i < longestRun && c.peek(i).content(); i++ {
		if c.peek(i).Plural && !c.peek(i).Is(lexicon.Verb) {
			return true
		}
	}
	return false
}

// name sets the head, name and traits from the words of the phrase.
func (n *Noun) name(run []token) {
	const longestName = 3
	last := len(run) - 1
	n.Head = run[last].Word
	// Counted or qualified, "glasses" are no longer one pair.
	qualified := n.Count > 1 || last > 0 && classifies(run[last-1])
	if single := lexicon.Lookup(strings.TrimSuffix(n.Head.Text, "es")); n.Is(lexicon.Paired) && qualified && single.Is(lexicon.Container) {
		n.Head, n.Head.Plural = single, true
	}
	n.Plural = n.Head.Plural && !n.Is(lexicon.Paired) || n.Count > 1
	n.Plural = n.Plural && !n.single
	first := last
	for first > 0 && last-first < longestName-1 && n.namedBy(run[first-1]) {
		first--
	}
	n.describe(run[:last])
	if last > 0 && n.Is(lexicon.Plant) && n.Material == run[last-1].Text && concept.Exact(n.Material+" "+n.Head.Lemma) != nil { // A pine tree is not made of planks.
		n.Material, first = "", last-1
	}
	n.Words = append(n.Words, n.Head.Lemma)
	n.Name = strings.Join(n.Words[len(n.Words)-1-(last-first):], " ")
}

// namedBy reports whether a word before the head joins the name. That of a toy does, lest a plush
// lion be a lion, and what an animal is doing does not.
func (n *Noun) namedBy(t token) bool {
	return t.Is(lexicon.Toy) && n.Is(lexicon.Large, lexicon.Being) || classifies(t) && (t.Form != lexicon.Ing || !n.Is(lexicon.Being))
}

// classifies reports whether t, before a noun, says what kind of thing it is and so joins its name.
func classifies(t token) bool {
	acts := t.Form == lexicon.Ing && !t.Is(lexicon.Noun) && (t.Manner() || t.Value(lexicon.Verb) == lexicon.MeansTurn)
	return t.content() && !acts && t.Text != "style" && !t.Is(lexicon.Adjective, lexicon.Ordinal) && !t.Describes() && !t.Modifies()
}
