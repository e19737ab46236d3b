// Package llmparse turns a description into a scene graph by asking a language model.
package llmparse

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/relation"
	"setpiece/scenegraph"
)

//go:embed prompt.txt
var promptText string

// prompt returns the instructions, with a line for each relation.
func prompt() string {
	var lines strings.Builder
	for _, r := range relation.All() {
		fmt.Fprintln(&lines, strings.TrimSpace(fmt.Sprintf("- %s: %s. %s", r.Name, r.Means, r.Hint)))
	}
	return strings.Replace(promptText, "{{relations}}", lines.String(), 1)
}

// Extract returns the valid graph of text, with warnings about what it leaves out.
func Extract(ctx context.Context, client *llm.Client, text string) (*scenegraph.Graph, []string, error) {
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
	var warnings []string
	for _, words := range reply.LeftOut {
		if words = strings.TrimSpace(words); words != "" {
			warnings = append(warnings, fmt.Sprintf("the model left out %.200q", words))
		}
	}
	return g, warnings, nil
}
