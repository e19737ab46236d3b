// Package grammar turns an English description into a scene graph, with no model.
//
// Package syntax supplies flat phrases. Here each clause is read from left to right against what
// is known of the scene so far, which decides what a phrase attaches to and what "it" means.
// What the text only suggests, such as the lamp being on "a desk with a lamp", is kept as an
// assumption, and gives way to anything that the text states.
package grammar

import (
	"fmt"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// Extract returns the valid graph of text, with warnings about what it leaves out.
func Extract(text string) (*scenegraph.Graph, []string, error) {
	sentences, english := syntax.Parse(text)
	if !english {
		return nil, nil, fault.Inputf("description: it does not look like English, and other languages need a model; " +
			"set OPENAI_API_KEY or OPENAI_BASE_URL and leave out --offline, or write it in English")
	}
	w := &world{}
	r := &reader{world: w}
	for _, sentence := range sentences {
		r = &reader{world: w, sentence: sentence, firstFact: len(w.facts), earlierFact: r.firstFact, earlierSurface: r.surface()}
		r.read()
	}
	w.conclude()
	if len(w.things) == 0 && w.room == nil {
		return nil, nil, fault.Inputf(`description: found no object and no room in it; name some things, as in "a lamp on a desk"`)
	}
	g := w.graph()
	g.Prompt = text
	if err := w.reconcile(g); err != nil {
		return nil, nil, err
	}
	return g, append(w.warnings, unusedWarning(w.unused)...), nil
}

func unusedWarning(phrases []string) []string {
	const shown = 20
	var quoted []string
	for _, phrase := range phrases {
		if q := fmt.Sprintf("%.80q", phrase); len(quoted) == shown {
			quoted = append(quoted, "and more")
			break
		} else if !slices.Contains(quoted, q) {
			quoted = append(quoted, q)
		}
	}
	if quoted == nil {
		return nil
	}
	return []string{"these words were not used: " + strings.Join(quoted, ", ")}
}
