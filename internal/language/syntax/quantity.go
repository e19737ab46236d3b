package syntax

import "setpiece/diagnostic"

// A Quantity is a number or a measurement of a text, whatever phrase it went into.
type Quantity struct {
	Value    float64  // of a number
	Measure  *Measure // nil for a number
	Span     diagnostic.Span
	From, To int // its tokens
}

// Quantities returns those among some tokens, for a reader that answers for each of them.
func Quantities(tokens []Token) (all []Quantity) {
	c := chunker{}
	for _, t := range tokens {
		c.tokens = append(c.tokens, token{Word: t.Word, span: t.Span})
	}
	for c.at < len(c.tokens) {
		q := Quantity{From: c.at}
		if q.Measure = c.measure(); q.Measure == nil {
			q.Value, _ = c.number()
		}
		if c.at == q.From {
			c.take()
			continue
		}
		q.To, q.Span = c.at, c.span(q.From)
		all = append(all, q)
	}
	return all
}
