// Package cost names all that the layout weighs when it chooses a place. The scale is set by
// straying: one length of a thing from where it is aimed costs about 1.
package cost

import "fmt"

// A Term is one reason to prefer one place to another.
type Term struct {
	Name   string
	Weight float64
	Reason string
}

// Of returns the cost of an amount of the term.
func (t *Term) Of(amount float64) float64 { return t.Weight * amount }

// A Ledger records what one place costs, term by term. A nil ledger records nothing.
type Ledger struct{ Entries []Entry }

// An Entry is what one term costs because of one thing or relation.
type Entry struct {
	*Term
	Cost  float64
	Cause fmt.Stringer // or nil
}

// Charge returns the cost of an amount of a term, and records it.
func (l *Ledger) Charge(t *Term, amount float64, cause fmt.Stringer) float64 {
	if l != nil {
		l.Entries = append(l.Entries, Entry{t, t.Of(amount), cause})
	}
	return t.Of(amount)
}
