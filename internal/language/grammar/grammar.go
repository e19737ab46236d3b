// Package grammar turns an English description into a scene graph, with no model.
//
// Package syntax supplies flat phrases. Here each clause is read from left to right against what
// is known of the scene so far, which decides what a phrase attaches to and what "it" means.
// What the text only suggests, such as the lamp being on "a desk with a lamp", is kept as an
// assumption, and gives way to anything that the text states. Words that end nowhere in the graph
// are accounted for in a diagnostic.
package grammar

import (
	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/language/direction"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// Extract returns the valid graph of text, and tells of all that the text says and the graph does not.
func Extract(text string) (*scenegraph.Graph, diagnostic.List, error) {
	w, english := read(text)
	if !english {
		return nil, nil, fault.Inputf("description: it does not look like English, and other languages need a model; " +
			"set OPENAI_API_KEY or OPENAI_BASE_URL and leave out --offline, or write it in English")
	}
	if len(w.things) == 0 && w.room == nil && w.land == nil {
		cause := ""
		if shortfalls := w.account().Shortfalls(); len(shortfalls) > 0 {
			cause = ", and " + shortfalls[0].Text
		}
		return nil, nil, fault.Inputf(`description: found no object and no room in it%s; name some things, as in "a lamp on a desk"`, cause)
	}
	g := w.graph()
	g.Prompt = text
	if err := w.reconcile(g); err != nil {
		return nil, nil, err
	}
	w.doubt(g)
	w.directions.Direct(g)
	return g, w.account(), nil
}

// read returns what a text says, or false if it is not English.
func read(text string) (w *world, english bool) {
	directions := direction.Read(text)
	sentences, english := syntax.Parse(directions.Rest)
	if !english {
		return nil, false
	}
	w = &world{ledger: ledger{text: []rune(text), directions: directions, sentences: sentences, tokens: syntax.Tokens(directions.Rest), heard: map[*syntax.Noun]bool{}}, roomsAt: roomsIn(sentences)}
	r := &reader{world: w}
	for _, sentence := range sentences {
		r = &reader{world: w, sentence: sentence, firstFact: len(w.facts), earlierFact: r.firstFact, earlierSurface: r.surface()}
		r.read()
	}
	w.auditTokens(w.tokens)
	w.conclude()
	w.auditNouns(sentences)
	return w, true
}
