package edit

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/internal/ai/llm"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
)

//go:embed prompt.txt
var prompt string

// Ask has a model put a request into operations, and carries them out. One that fails goes back to
// the model with the reason.
func (e *Editor) Ask(ctx context.Context, client *llm.Client, request string) error {
	if err := errors.Join(checkText(request), e.agree()); err != nil {
		return err
	}
	quoted, err := json.Marshal(request)
	if err != nil {
		return err
	}
	instructions := prompt + "\nThe types of relation. The subject is:\n"
	for _, r := range relation.All() {
		instructions += fmt.Sprintf("- %s: %s. %s\n", r.Name, r.Means, r.Hint)
	}
	instructions += "The actions: " + strings.Join(action.Names(false), ", ") + ".\n"
	var done *Editor
	reply, err := llm.Ask(ctx, client, llm.Prompt(instructions, "Scene: "+e.describe()+"\nRequest: "+string(quoted)), func(a *answer) error {
		if len(a.Operations) == 0 && a.Question != nil {
			return nil
		}
		ops, err := a.list()
		if err != nil {
			return err
		}
		done = e.clone()
		return done.Apply(ctx, ops)
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return err
	case err != nil:
		return fmt.Errorf("%w; or go on without a model, with --offline", err)
	case len(reply.Operations) == 0:
		return fault.Inputf("edit: the model asks: %.500q", *reply.Question)
	}
	*e = *done
	for _, words := range reply.LeftOut {
		e.note(diagnostic.New(diagnostic.NotSupported, "%.200q was not done", words).Try("say it in another way, or leave it out"))
	}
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
		Space    string     `json:"space,omitempty"`
	}
	var shown struct {
		Room      *[3]float64       `json:"room"`
		Regions   map[string]string `json:"spaces_or_features,omitempty"`
		Things    []thing           `json:"things"`
		Relations []string          `json:"relations"`
		Last      []string          `json:"last_changed,omitempty"`
		Previous  string            `json:"previous_request,omitempty"`
	}
	cm := func(x float64) float64 { return math.Round(100*x)/100 + 0 } // Adding zero makes -0 plain.
	rounded := func(v r3.Vector) [3]float64 { return [3]float64{cm(v.X), cm(v.Y), cm(v.Z)} }
	const most = 400
	for _, o := range e.Scene.Objects[:min(len(e.Scene.Objects), most)] {
		shown.Things = append(shown.Things, thing{o.ID, o.Name, e.Graph.Object(o.ID).Color, rounded(o.Position), rounded(sides(&o)), o.RestingOn, e.spaceOf(o.ID)})
	}
	shown.Regions = map[string]string{}
	for _, r := range e.regions() {
		shown.Regions[r.id] = r.name
	}
	for _, r := range e.Graph.Relations[:min(len(e.Graph.Relations), most)] {
		shown.Relations = append(shown.Relations, measure.Say(r))
	}
	if shown.Last, shown.Previous = e.Last, e.Text; e.Scene.Room != nil {
		shown.Room = new(rounded(e.Scene.Room.Inside().Size()))
	}
	text, _ := json.Marshal(shown) // it holds only finite numbers and strings
	return string(text)
}
