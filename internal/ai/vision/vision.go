// Package vision has a vision model review scenes for the supervisor.
package vision

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"slices"

	"setpiece/internal/ai/llm"
	"setpiece/internal/picture/views"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

//go:embed prompt.txt
var system string

const (
	questionTurns = 2 // after which the model must answer
	maxQuestions  = 6 // in a turn
)

// A Reviewer is a [supervisor.Reviewer] that asks a model.
type Reviewer struct {
	Client *llm.Client
	// Facts returns what has been measured of a draft, in words.
	Facts func(supervisor.Draft) []string
	// Draw returns the pictures to show, as [views.Draw] does.
	Draw     func(*scenegraph.Graph, *scene.Scene) []views.View
	Votes    int // answers to take the majority of; zero means one
	Examples []Example
}

// Review returns a verdict for each marked object. It fails unless most answers are valid.
func (r Reviewer) Review(ctx context.Context, brief supervisor.Brief) ([]supervisor.Verdict, error) {
	var ids []string
	for _, i := range views.Marked(brief.Scene) {
		ids = append(ids, brief.Scene.Objects[i].ID)
	}
	if len(ids) == 0 {
		return nil, nil
	}
	pictures := r.Draw(brief.Graph, brief.Scene)
	request := llm.Request{System: system}
	for _, e := range r.Examples {
		request.Messages = append(request.Messages, e.message())
	}
	subject := llm.Message{Text: describe(brief, ids, r.Facts(brief.Draft), pictures)}
	for _, p := range pictures {
		subject.Images = append(subject.Images, p.PNG)
	}
	request.Messages = append(request.Messages, subject)

	var ballots [][]supervisor.Verdict
	votes, spoilt := max(1, r.Votes), 0
	for request.Vote = range votes {
		verdicts, err := r.ask(ctx, request, brief, ids)
		if err == nil {
			ballots = append(ballots, verdicts)
		} else if spoilt++; !errors.Is(err, llm.ErrInvalidReply) || 2*spoilt >= votes {
			return nil, err
		}
	}
	return majority(ids, ballots), nil
}

// ask gets one set of verdicts, and answers the model's questions on the way.
func (r Reviewer) ask(ctx context.Context, request llm.Request, brief supervisor.Brief, ids []string) ([]supervisor.Verdict, error) {
	for turn := 0; ; turn++ {
		request.Narrow = func(all *schema) *schema { return narrow(all, brief, ids, turn < questionTurns) }
		a, err := llm.Ask(ctx, r.Client, request, func(a *answer) error {
			if a.asks() && turn < questionTurns {
				return nil
			}
			return a.check(brief, ids)
		})
		if err != nil {
			return nil, err
		}
		if !a.asks() {
			return a.verdicts(), nil
		}
		a.Questions = a.Questions[:min(maxQuestions, len(a.Questions))]
		asked, err := json.Marshal(a)
		if err != nil {
			return nil, err
		}
		reply := "The engine tried these:\n"
		for _, q := range a.Questions {
			reply += "- " + brief.Try(ctx, q.Correction.of(q.ID)) + "\n"
		}
		if turn == questionTurns-1 {
			reply += "Ask no more. "
		}
		request.Messages = append(slices.Clip(request.Messages), llm.Message{FromModel: true, Text: string(asked)}, llm.Message{Text: reply + "Give your verdicts."})
	}
}

// majority calls an object negative when more than half the ballots do, and then takes the first
// correction of the kind that most of them propose.
func majority(ids []string, ballots [][]supervisor.Verdict) []supervisor.Verdict {
	byID := map[string][]supervisor.Verdict{}
	for _, v := range slices.Concat(ballots...) {
		byID[v.ID] = append(byID[v.ID], v)
	}
	verdicts := make([]supervisor.Verdict, len(ids))
	for i, id := range ids {
		side := slices.DeleteFunc(slices.Clone(byID[id]), func(v supervisor.Verdict) bool { return !v.Negative })
		if 2*len(side) <= len(ballots) {
			side = slices.DeleteFunc(byID[id], func(v supervisor.Verdict) bool { return v.Negative })
		}
		backers := func(v supervisor.Verdict) (n int) {
			for _, other := range side {
				if v.Correction != nil && other.Correction != nil && v.Correction.Action == other.Correction.Action {
					n++
				}
			}
			return n
		}
		verdicts[i] = slices.MaxFunc(side, func(a, b supervisor.Verdict) int { return backers(a) - backers(b) })
	}
	return verdicts
}
