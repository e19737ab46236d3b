package supervisor_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// row is a world of cubes along X, each of which must be on the ground and clear of the others.
type row struct{}

func (row) Faults(d supervisor.Draft) (faults []supervisor.Fault) {
	for i, o := range d.Scene.Objects {
		if o.Position.Z > 0 {
			faults = append(faults, supervisor.Fault{ID: o.ID, Physical: true, Degree: 0.5, Text: o.ID + " floats"})
		}
		if slices.ContainsFunc(d.Scene.Objects[:i], func(other scene.Object) bool { return other.Bounds().Meets(o.Bounds()) }) {
			faults = append(faults, supervisor.Fault{ID: o.ID, Physical: true, Degree: 1, Text: o.ID + " collides"})
		}
	}
	return faults
}

func (row) Solve(_ context.Context, d supervisor.Draft, changes []supervisor.Change) (*scene.Scene, error) {
	s := d.Scene.Clone()
	for _, c := range changes {
		o := s.Object(c.ID)
		o.Position = r3.Vector{X: o.Position.X + c.Move.X, Y: o.Position.Y + c.Move.Y}
	}
	return s, nil
}

func (row) Substitute(context.Context, *scenegraph.Graph, string, []string) (*assets.Model, error) {
	return nil, errors.New("there is no other model")
}

// cubes returns n cubes of 0.2 m, named c0, c1…, whose middles are 0.5 m apart.
func cubes(n int) supervisor.Draft {
	d := supervisor.Draft{Graph: &scenegraph.Graph{}, Scene: &scene.Scene{}, Models: map[string]*assets.Model{}}
	for i := range n {
		id, mesh := fmt.Sprint("c", i), testmesh.Block(.2, .2, .2)
		d.Graph.Objects, d.Models[id] = append(d.Graph.Objects, scenegraph.Object{ID: id, Name: "cube"}), &assets.Model{Mesh: mesh}
		d.Scene.Objects = append(d.Scene.Objects, scene.Object{ID: id, Object: id, Instance: geom.Instance{
			Mesh: mesh, Pose: geom.Pose{Position: r3.Vector{X: float64(i) / 2}}, Scale: r3.Vector{X: 1, Y: 1, Z: 1},
		}})
	}
	return d
}

// A script gives each list of verdicts in turn, and then fails.
type script struct {
	replies [][]supervisor.Verdict
	briefs  []supervisor.Brief
}

func (s *script) Review(_ context.Context, b supervisor.Brief) ([]supervisor.Verdict, error) {
	if s.briefs = append(s.briefs, b); len(s.briefs) > len(s.replies) {
		return nil, errors.New("the server is down")
	}
	return s.replies[len(s.briefs)-1], nil
}

func move(id string, x, y float64) supervisor.Verdict {
	return supervisor.Verdict{ID: id, Negative: true, Reason: "misplaced", Correction: &supervisor.Correction{Action: supervisor.Move, Offset: [3]float64{x, y}}}
}

func run(t *testing.T, d supervisor.Draft, replies ...[]supervisor.Verdict) (*supervisor.Result, *script) {
	t.Helper()
	var opts supervisor.Options
	s := &script{replies: replies}
	if replies != nil {
		opts.Reviewer = s
	}
	result, err := supervisor.Run(t.Context(), d, row{}, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result, s
}

func wantScores(t *testing.T, r *supervisor.Result, stop supervisor.Stop, want ...float64) {
	t.Helper()
	var got []float64
	for _, round := range r.Rounds {
		got = append(got, round.Score)
	}
	if r.Stop != stop || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Errorf("got scores %v and %q, want %v and %q", got, r.Stop, want, stop)
	}
}

func TestScoreIsEquationTwo(t *testing.T) {
	r, _ := run(t, cubes(4), []supervisor.Verdict{move("c1", 0, 0.25)}, nil)
	wantScores(t, r, supervisor.Passed, 1-0.8/4, 1-0.2*(0.25/0.5)/4)
	if got := r.Scene.Object("c1").Position.Y; got != 0.25 || r.Scene.Score != r.Rounds[1].Score {
		t.Errorf("c1 is at y = %v, and the scene scores %v", got, r.Scene.Score)
	}
}

func TestOneWrongAmongFiftyDoesNotPass(t *testing.T) {
	d := cubes(50)
	d.Scene.Objects[7].Position.Z = 1
	r, _ := run(t, d)
	wantScores(t, r, supervisor.Passed, 1-0.8*0.5/50, 1-0.2/50)
	if r.Scene.Objects[7].Position.Z != 0 || d.Scene.Objects[7].Position.Z != 1 {
		t.Error("want the result mended, and the draft that came in untouched")
	}
}

func TestALowerScoreIsRolledBackAndTold(t *testing.T) {
	r, s := run(t, cubes(4),
		[]supervisor.Verdict{move("c1", 0, 0.25)}, []supervisor.Verdict{move("c1", 0, 0.25), move("c2", 0, 0.1)},
		[]supervisor.Verdict{move("c1", 0, -0.25)}, nil)
	wantScores(t, r, supervisor.Passed, 0.8, 0.575, 0.975)
	if !r.Rounds[1].RolledBack || r.Best != 2 || r.Scene.Object("c1").Position.Y != -0.25 {
		t.Errorf("want round 1 undone, got %+v", r.Rounds)
	}
	if told := strings.Join(s.briefs[2].Failures, ""); !strings.Contains(told, `"move c1 by (0.00, 0.25, 0.00) m" was undone`) {
		t.Errorf("the next round was told %q", told)
	}
}

func TestCorrectionsAreRefusedWithTheirReason(t *testing.T) {
	relate := func(target string, replaces int) supervisor.Correction {
		return supervisor.Correction{Action: supervisor.Relate, Relation: &scenegraph.Relation{Type: scenegraph.On, Target: target}, Replaces: replaces}
	}
	for want, c := range map[string]supervisor.Correction{
		"c2 collides":    *move("c1", 0.45, 0).Correction,
		"at most 0.5 m":  *move("c1", 0, 0.6).Correction,
		"longer than 0":  *move("c1", math.NaN(), 0).Correction,
		"longest side":   {Action: supervisor.Resize, Extent: math.Inf(1)},
		"no action":      {Action: "delete"},
		"no other model": {Action: supervisor.Substitute},
		"moon":           relate("moon", 0),
		"relation 3":     relate("c0", 3),
	} {
		r, _ := run(t, cubes(3), []supervisor.Verdict{{ID: "c1", Negative: true, Correction: &c}})
		if got := r.Rounds[1].Attempts[0].Refused; !strings.Contains(got, want) || r.Best != 0 {
			t.Errorf("%v: refused with %q, want %q", c, got, want)
		}
	}
}

func TestAPinnedObjectIsNeverMoved(t *testing.T) {
	d := cubes(2)
	d.Graph.Objects[1].Pose, d.Scene.Objects[1].Position.Z = &scenegraph.Pose{}, 1
	if r, _ := run(t, d); r.Stop != supervisor.NothingToTry || r.Scene.Objects[1].Position.Z != 1 {
		t.Errorf("stopped with %q at %v", r.Stop, r.Scene.Objects[1].Position)
	}
}

func TestAReviewerThatFailsLeavesTheBestScene(t *testing.T) {
	d := cubes(3)
	d.Scene.Objects[0].Position.Z = 1
	verdicts := []supervisor.Verdict{move("c1", 0, 0.25)}
	r, _ := run(t, d, verdicts, verdicts)
	if r.Stop != supervisor.ReviewerFailed || !strings.Contains(r.Warnings[0].Text, "the server is down") {
		t.Errorf("stopped with %q and warnings %q", r.Stop, r.Warnings)
	}
	if r.Scene.Objects[0].Position.Z != 0 || r.Scene.Objects[1].Position.Y != 0 {
		t.Error("want geometry's repair kept, and the move that nobody reviewed undone")
	}
}

func TestAReviewerThatIsNeverContentMeetsTheLimit(t *testing.T) {
	r, _ := run(t, cubes(2), slices.Repeat([][]supervisor.Verdict{{move("c1", 0, 0.1)}}, 20)...)
	if r.Stop != supervisor.RoundLimit || len(r.Rounds) != 6 || r.Best != 0 || !strings.Contains(r.Warnings[0].Text, "still faults c1") {
		t.Errorf("stopped with %q after %d rounds, keeping round %d; warnings %q", r.Stop, len(r.Rounds), r.Best, r.Warnings)
	}
}

func ExampleRun() {
	draft := cubes(2)
	draft.Scene.Objects[1].Position.Z = 0.2
	result, err := supervisor.Run(context.Background(), draft, row{}, supervisor.Options{})
	if err != nil {
		panic(err)
	}
	for _, round := range result.Rounds {
		fmt.Printf("round %d: score %.2f, faults %d\n", round.Number, round.Score, len(round.Faults))
	}
	fmt.Println(result.Stop)
	// Output:
	// round 0: score 0.80, faults 1
	// round 1: score 0.96, faults 0
	// passed
}
