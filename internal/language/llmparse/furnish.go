package llmparse

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"

	"setpiece/internal/ai/llm"
	"setpiece/scenegraph"
)

//go:embed furnish.txt
var furnishPrompt string

// Furnish returns the contents that a model would give the room of g, which include what it has.
func Furnish(ctx context.Context, client *llm.Client, g *scenegraph.Graph) (*scenegraph.Graph, error) {
	shown := g.Clone()
	for i := range shown.Objects {
		shown.Objects[i].Asset = "" // the user's paths are not the model's business
	}
	room, err := json.Marshal(shown)
	if err != nil {
		return nil, err
	}
	reply, err := llm.Ask(ctx, client, llm.Prompt(prompt()+furnishPrompt, "Room: "+string(room)), func(a *answer) error {
		if len(a.Objects) == 0 {
			return errors.New("objects: the list is empty; furnish the room")
		}
		return a.graph().Validate()
	})
	if err != nil {
		return nil, err
	}
	return reply.graph(), nil
}
