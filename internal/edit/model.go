package edit

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/golang/geo/r3"

	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/spatial/measure"
)

//go:embed prompt.txt
var prompt string

const mostCommands = 50

type answer struct {
	Reasoning string   `json:"reasoning"`
	Commands  []string `json:"commands"`
	Question  *string  `json:"question"`
}

// Ask has a model put a request into commands, and carries them out. A command that fails goes
// back to the model with the reason.
func (e *Editor) Ask(ctx context.Context, client *llm.Client, request string) error {
	if err := errors.Join(checkText(request), e.agree()); err != nil {
		return err
	}
	quoted, err := json.Marshal(request)
	if err != nil {
		return err
	}
	var done *Editor
	reply, err := llm.Ask(ctx, client, llm.Prompt(prompt, "Scene: "+e.describe()+"\nRequest: "+string(quoted)), func(a *answer) error {
		if n := len(a.Commands); n == 0 && a.Question == nil || n > mostCommands {
			return fmt.Errorf("commands: there are %d; give from 1 to %d, or a question", n, mostCommands)
		}
		done = e.clone()
		for _, command := range a.Commands {
			if err := done.Do(ctx, command); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return err
	case err != nil:
		return fmt.Errorf("%w; or go on without a model, with --offline", err)
	case len(reply.Commands) == 0:
		return fault.Inputf("edit: the model asks: %.500q", *reply.Question)
	}
	*e = *done
	return nil
}

// describe returns the scene as the model is shown it.
func (e *Editor) describe() string {
	type thing struct {
		ID       string     `json:"id"`
		Name     string     `json:"name"`
		Color    string     `json:"color,omitempty"`
		Position [3]float64 `json:"position"`
		Size     [3]float64 `json:"size"`
		On       []string   `json:"on"`
	}
	var shown struct {
		Room      bool     `json:"in_a_room"`
		Things    []thing  `json:"things"`
		Relations []string `json:"relations"`
	}
	cm := func(x float64) float64 { return math.Round(100*x)/100 + 0 } // Adding zero makes -0 plain.
	rounded := func(v r3.Vector) [3]float64 { return [3]float64{cm(v.X), cm(v.Y), cm(v.Z)} }
	const most = 300
	for _, o := range e.Scene.Objects[:min(len(e.Scene.Objects), most)] {
		shown.Things = append(shown.Things, thing{o.ID, o.Name, e.Graph.Object(o.ID).Color, rounded(o.Position), rounded(o.Bounds().Size()), o.RestingOn})
	}
	for _, r := range e.Graph.Relations[:min(len(e.Graph.Relations), most)] {
		shown.Relations = append(shown.Relations, measure.Say(r))
	}
	shown.Room = e.Scene.Room != nil
	text, _ := json.Marshal(shown) // it holds only finite numbers and strings
	return string(text)
}
