// Package diagnostic holds what Setpiece has to say about a result, as data: what happened, to
// which object or words, and what to do about it. The same value serves the terminal, the report,
// batch tables and MCP.
package diagnostic

import (
	"fmt"
	"slices"
)

// A Diagnostic tells where a result differs from what was asked, or may not be what was meant.
type Diagnostic struct {
	Code Code `json:"code"`
	// Object is the id in the graph of the object that it is about, if any.
	Object string `json:"object,omitempty"`
	// Words are those of the description or the edit that it is about, if any, and Span is where they stand.
	Words  string `json:"words,omitempty"`
	Span   Span   `json:"span,omitzero"`
	Text   string `json:"text"`
	Remedy string `json:"remedy"`
}

// A Span is a part of a text, in Unicode code points from its start. End is just past the part.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// New returns a diagnostic with a formatted text.
func New(code Code, format string, args ...any) Diagnostic {
	return Diagnostic{Code: code, Text: fmt.Sprintf(format, args...)}
}

// Try returns d with a formatted remedy.
func (d Diagnostic) Try(format string, args ...any) Diagnostic {
	d.Remedy = fmt.Sprintf(format, args...)
	return d
}

// About returns d for an object.
func (d Diagnostic) About(object string) Diagnostic {
	d.Object = object
	return d
}

// At returns d for some words.
func (d Diagnostic) At(words string, span Span) Diagnostic {
	d.Words, d.Span = words, span
	return d
}

// String returns "text; remedy".
func (d Diagnostic) String() string {
	if d.Remedy == "" {
		return d.Text
	}
	return d.Text + "; " + d.Remedy
}

// A List is diagnostics in the order in which they arose.
type List []Diagnostic

// Shortfalls returns those that tell of something that was asked for and not delivered. It is never nil.
func (l List) Shortfalls() List {
	return slices.DeleteFunc(append(List{}, l...), func(d Diagnostic) bool { return !d.Code.Shortfall() })
}

// Lines returns each as a line of text, and each line once. It is never nil.
func (l List) Lines() []string {
	seen, lines := map[string]bool{}, []string{}
	for _, d := range l {
		if line := d.String(); !seen[line] {
			seen[line], lines = true, append(lines, line)
		}
	}
	return lines
}

// Distinct returns each once.
func (l List) Distinct() List {
	seen := map[Diagnostic]bool{}
	return slices.DeleteFunc(slices.Clone(l), func(d Diagnostic) bool {
		repeated := seen[d]
		seen[d] = true
		return repeated
	})
}

// Each returns a diagnostic of one code for each of some messages.
func Each(code Code, messages ...string) (l List) {
	for _, message := range messages {
		l = append(l, Diagnostic{Code: code, Text: message})
	}
	return l
}

// About returns a copy of l for an object.
func (l List) About(object string) (about List) {
	for _, d := range l {
		about = append(about, d.About(object))
	}
	return about
}

// Notes returns those that are no shortfalls.
func (l List) Notes() List {
	return slices.DeleteFunc(slices.Clone(l), func(d Diagnostic) bool { return d.Code.Shortfall() })
}

// Has reports whether any has a code.
func (l List) Has(code Code) bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Code == code })
}

// shortfallWeight makes one shortfall take a score of 1 to 0.83, however many objects there are.
const shortfallWeight = 0.2

// Penalty returns what a score is divided by for the shortfalls in l: 1 if there are none.
func (l List) Penalty() float64 { return 1 + shortfallWeight*float64(len(l.Shortfalls())) }
