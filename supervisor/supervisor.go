package supervisor

import (
	"context"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Draft is a scene with what it was made from. The loop never changes one: it makes another.
type Draft struct {
	Graph  *scenegraph.Graph
	Models map[string]*assets.Model // by the id of the graph's object
	Scene  *scene.Scene
}

// A Solver measures and changes drafts.
type Solver interface {
	// Faults returns what is measurably wrong with d.
	Faults(d Draft) []Fault
	// Solve places the changed copies again, by the graph and models of d, and settles them. Other
	// objects keep the poses of d.Scene, unless they ride on a changed one.
	Solve(ctx context.Context, d Draft, changes []Change) (*scene.Scene, error)
	// Substitute returns a model for an object of g that is not among those to avoid.
	Substitute(ctx context.Context, g *scenegraph.Graph, object string, avoid []string) (*assets.Model, error)
}

// A Fault is one measured thing that is wrong with one copy.
type Fault struct {
	ID       string  `json:"id"`
	Physical bool    `json:"physical"` // as opposed to an unmet relation
	Degree   float64 `json:"degree"`   // from 0.5 to 1
	Text     string  `json:"text"`
}

// A Change asks for one copy to be placed again: from its pose moved and turned, or afresh if
// both are zero.
type Change struct {
	ID   string
	Move r3.Vector
	Turn float64 // radians, anticlockwise seen from above
}

// A Reviewer judges a scene by more than its geometry.
type Reviewer interface {
	Review(ctx context.Context, brief Brief) ([]Verdict, error)
}

// A Brief is what a reviewer is asked to judge.
type Brief struct {
	Draft
	Faults []Fault
	// Failures say, oldest first, which corrections came to nothing and why.
	Failures []string
	// MaxMove is the longest move that may be proposed, in metres.
	MaxMove float64
	// Try says in words what a correction would lead to, and changes nothing.
	Try func(ctx context.Context, c Correction) string
}

// A Verdict is a reviewer's judgement of one copy.
type Verdict struct {
	ID         string      `json:"id"`
	Negative   bool        `json:"negative"`
	Reason     string      `json:"reason,omitempty"`
	Correction *Correction `json:"correction,omitempty"`
}

// Options configure [Run]. The zero value reviews by geometry alone, with the default settings.
type Options struct {
	Settings *Settings
	Reviewer Reviewer
	// Progress, if set, is called as each round ends.
	Progress func(Round)
}

// A Round is a set of corrections and the review of what they made. Round 0 reviews the scene as
// it came.
type Round struct {
	Number   int       `json:"number"`
	Attempts []Attempt `json:"attempts"`
	Faults   []Fault   `json:"faults"`
	Verdicts []Verdict `json:"verdicts"`
	Score    float64   `json:"score"`
	// RolledBack is set when the next round starts from an earlier scene, not from this one.
	RolledBack bool `json:"rolled_back"`
	Draft      `json:"-"`
}

// An Attempt is a correction and what became of it.
type Attempt struct {
	Correction Correction `json:"correction"`
	// Refused says why the correction was not applied, and is empty if it was.
	Refused string `json:"refused,omitempty"`
	// Moved is how far each corrected copy went, in metres.
	Moved map[string]float64 `json:"moved,omitempty"`
}

// A Stop is a reason for the loop to end.
type Stop string

// The reasons.
const (
	Passed         Stop = "passed"
	RoundLimit     Stop = "round limit"
	NothingToTry   Stop = "nothing left to try"
	ReviewerFailed Stop = "reviewer failed"
)

// A Result is every round, and the best draft among them. Its scene has that round's score.
type Result struct {
	Draft  `json:"-"`
	Rounds []Round `json:"rounds"`
	Best   int     `json:"best"` // the number of the round whose draft this is
	Stop   Stop    `json:"stop"`
	// Warnings tell of a reviewer that failed, and of negative verdicts that still stand.
	Warnings diagnostic.List `json:"-"`
}
