package setpiece

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"setpiece/diagnostic"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/language/grammar"
	"setpiece/internal/language/llmparse"
	"setpiece/scenegraph"
)

// Parsed is what a description was understood to say.
type Parsed struct {
	Graph    *scenegraph.Graph // always valid
	Warnings diagnostic.List   // all that the text says and the graph does not; some may be shortfalls
}

// Parse turns a description into a scene graph: by opts.Model, or by the built-in English grammar
// when that is nil. A model that fails is an error; the grammar never takes over unasked.
func Parse(ctx context.Context, text string, opts Options) (*Parsed, error) {
	client, err := opts.client()
	if err != nil {
		return nil, err
	}
	return parse(ctx, client, text)
}

// parse is Parse with the caller's client, which is nil offline.
func parse(ctx context.Context, client *llm.Client, text string) (*Parsed, error) {
	text = strings.TrimSpace(strings.ToValidUTF8(text, " "))
	if text == "" {
		return nil, fault.Inputf(`description: it is empty; name some things, as in "a lamp on a desk"`)
	}
	if n := utf8.RuneCountInString(text); n > scenegraph.MaxPrompt {
		return nil, fault.Inputf("description: %d characters are past the limit of %d; shorten it", n, scenegraph.MaxPrompt)
	}
	var parsed Parsed
	var err error
	if client == nil {
		parsed.Graph, parsed.Warnings, err = grammar.Extract(text)
	} else if parsed.Graph, parsed.Warnings, err = llmparse.Extract(ctx, client, text); err != nil && ctx.Err() == nil && !errors.Is(err, ErrInput) {
		err = fmt.Errorf("%w; or go on without a model, with --offline", err)
	}
	if err != nil {
		return nil, err
	}
	return &parsed, nil
}
