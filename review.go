package setpiece

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"setpiece/assets"
	"setpiece/internal/ai/llm"
	"setpiece/internal/ai/vision"
	"setpiece/internal/base/fault"
	"setpiece/internal/picture/views"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// maxVotes bounds what a mistyped number can spend on a paid model.
const maxVotes = 15

// A ReviewConfig says how a scene is reviewed and corrected. Every field is optional.
type ReviewConfig struct {
	// Settings weigh the score and end the loop. Nil means [supervisor.DefaultSettings].
	Settings *supervisor.Settings
	// GeometryOnly keeps the vision model out of the review, even when there is one.
	GeometryOnly bool
	// Votes is the number of the vision model's answers to take the majority of. Zero means one.
	Votes int
	// Examples is a folder whose subfolders "right" and "wrong" hold pictures of placements, which
	// are shown to the vision model.
	Examples string
	// Reviewer, if set, takes the place of the vision model.
	Reviewer supervisor.Reviewer
}

// supervision returns the options for [supervisor.Run], or an error for a bad ReviewConfig. The
// client is nil offline.
func (o Options) supervision(client *llm.Client) (supervisor.Options, error) {
	c := cmp.Or(o.Review, &ReviewConfig{})
	opts := supervisor.Options{Settings: c.Settings, Reviewer: c.Reviewer}
	if c.Settings != nil {
		if err := c.Settings.Validate(); err != nil {
			return opts, err
		}
	}
	if c.Votes < 0 || c.Votes > maxVotes {
		return opts, fault.Inputf("votes: %d is out of range; give a number from 1 to %d", c.Votes, maxVotes)
	}
	var examples []vision.Example
	if c.Examples != "" {
		var err error
		if examples, err = vision.ReadExamples(c.Examples); err != nil {
			return opts, err
		}
	}
	if c.Reviewer == nil && client != nil && !c.GeometryOnly {
		opts.Reviewer = vision.Reviewer{Client: client, Facts: facts, Draw: views.Draw, Votes: c.Votes, Examples: examples}
	}
	return opts, nil
}

// facts returns what is measurably true of a draft, in words.
func facts(d supervisor.Draft) (words []string) {
	report := measure.Check(d.Graph, d.Scene)
	for _, f := range report.Facts {
		words = append(words, f.Words)
	}
	for _, f := range report.Relations {
		if f.Met {
			words = append(words, sayFinding(f)+" holds: "+f.Words)
		}
	}
	if report.Room != nil {
		for _, p := range report.Room.Problems {
			words = append(words, p.Words)
		}
	}
	return words
}

func sayFinding(f measure.Finding) string {
	r := f.Relation
	r.Subject, r.Target = f.Subject, f.Target
	return measure.Say(r)
}

// A mender is the [supervisor.Solver] of one run.
type mender struct {
	resolver *assets.Resolver
	assets   assets.Options
	solve    func(context.Context, supervisor.Draft, []supervisor.Change) (*scene.Scene, error)
}

func (mender) Faults(d supervisor.Draft) []supervisor.Fault {
	report, faults := measure.Check(d.Graph, d.Scene), []supervisor.Fault{}
	for _, f := range report.Faults {
		faults = append(faults, supervisor.Fault{ID: f.ID, Physical: true, Degree: f.Degree, Text: f.Words})
	}
	for _, f := range report.Relations {
		if !f.Met {
			faults = append(faults, supervisor.Fault{ID: f.Subject, Degree: f.Degree, Text: sayFinding(f) + " is unmet: " + f.Words})
		}
	}
	return faults
}

func (m mender) Solve(ctx context.Context, d supervisor.Draft, changes []supervisor.Change) (*scene.Scene, error) {
	return m.solve(ctx, d, changes)
}

func (m mender) Substitute(ctx context.Context, g *scenegraph.Graph, object string, avoid []string) (*assets.Model, error) {
	opts := m.assets
	opts.Avoid = map[string][]string{object: avoid}
	models, err := m.resolver.Resolve(ctx, g, opts)
	if err != nil && !errors.Is(err, assets.ErrNotFound) {
		return nil, err
	}
	if model := models[object]; model != nil && !slices.Contains(avoid, model.ID) && model.Source != "placeholder" {
		return model, nil
	}
	return nil, fmt.Errorf("no source has another model for %s", object)
}
