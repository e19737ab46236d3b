// Package llmparse turns a description into a scene graph by asking a language model.
package llmparse

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"setpiece/diagnostic"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/language/direction"
	"setpiece/internal/language/grammar"
	"setpiece/scenegraph"
)

//go:embed prompt.txt
var promptText string

// prompt returns the instructions, with a line for each relation, and the kinds of feature.
func prompt() string {
	var lines strings.Builder
	for _, r := range relation.All() {
		fmt.Fprintln(&lines, strings.TrimSpace(fmt.Sprintf("- %s: %s. %s", r.Name, r.Means, r.Hint)))
	}
	var features []string
	for _, f := range place.Features() {
		features = append(features, f.Name)
	}
	return strings.NewReplacer("{{relations}}", lines.String(), "{{features}}", strings.Join(features, ", "), "{{actions}}", strings.Join(action.Names(false), ", ")).Replace(promptText)
}

// Extract returns the valid graph of text, and tells of what the model left out, by its own word or not.
func Extract(ctx context.Context, client *llm.Client, text string) (*scenegraph.Graph, diagnostic.List, error) {
	// As a JSON string, the description cannot close its own quotation and pose as the prompt.
	var quoted strings.Builder
	enc := json.NewEncoder(&quoted)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(text); err != nil {
		return nil, nil, err
	}
	reply, err := llm.Ask(ctx, client, llm.Prompt(prompt(), "Description: "+quoted.String()), (*answer).check)
	if err != nil {
		return nil, nil, err
	}
	if reply.empty() {
		return nil, nil, fault.Inputf(`description: the model found no object and no room in it; name some things, as in "a lamp on a desk"`)
	}
	g := reply.graph()
	g.Prompt = text
	list, restated := grammar.Audit(text, g), direction.Read(reply.Picture)
	restated.Direct(g)
	direction.Read(text).Direct(g) // The user's own words have the last say.
	if left := unread(restated); left != "" {
		reply.LeftOut = append(reply.LeftOut, left)
	}
	for _, words := range reply.LeftOut {
		words = strings.TrimSpace(words)
		told := func(d diagnostic.Diagnostic) bool {
			return strings.Contains(words, d.Words) || strings.Contains(d.Words, words)
		}
		if !slices.ContainsFunc(list, told) && unread(direction.Read(words)) != "" {
			list = append(list, leftOut(text, words))
		}
	}
	return g, list, nil
}

// unread returns the words that some directions leave.
func unread(d direction.Directions) string {
	return strings.Trim(strings.Join(strings.Fields(d.Rest), " "), " ,.")
}

// leftOut tells of words that the model says it could not put in the graph.
func leftOut(text, words string) diagnostic.Diagnostic {
	var span diagnostic.Span
	if before, _, found := strings.Cut(text, words); found {
		span.Start = utf8.RuneCountInString(before)
		span.End = span.Start + utf8.RuneCountInString(words)
	}
	code, remedy := diagnostic.NotSupported, "a graph cannot say it, so leave it out or ask for it with things and their places"
	if grammar.OnlyMood(words) {
		code, remedy = diagnostic.Mood, "name any thing that should show it"
	}
	return diagnostic.New(code, "the model left out %.200q", words).Try("%s", remedy).At(words, span)
}
