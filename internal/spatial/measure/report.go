package measure

import (
	"fmt"
	"strings"

	"setpiece/internal/spatial/form"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Report is all that [Check] measured.
type Report struct {
	Objects   int         `json:"objects"`
	Faults    []Fault     `json:"faults"`
	Relations []Finding   `json:"relations"`
	Facts     []Fact      `json:"facts"`
	Room      *RoomReport `json:"room,omitempty"`
}

// A Kind is a kind of fault.
type Kind string

// The kinds of fault. The last two are problems of a room, and do not make a scene faulty.
const (
	Collision   Kind = "collision"
	Buried      Kind = "buried"
	Floating    Kind = "floating"
	Tipping     Kind = "tipping"
	OutOfBounds Kind = "out-of-bounds"
	Missing     Kind = "missing"
	Blocking    Kind = "blocking"
	NoAccess    Kind = "no-access"
)

// A Fault is something physically wrong with one copy.
type Fault struct {
	Kind  Kind   `json:"kind"`
	ID    string `json:"id"`
	Other string `json:"other,omitempty"` // the copy or wall that it cuts, blocks or bears
	// Degree runs from 0.5, for a fault that can barely be seen, to 1.
	Degree float64 `json:"degree,omitempty"`
	Words  string  `json:"words"`
}

// A Finding says how one relation holds for one copy of its subject.
type Finding struct {
	Relation scenegraph.Relation `json:"relation"`
	Index    int                 `json:"index"`   // of the relation in the graph
	Subject  string              `json:"subject"` // a copy
	Target   string              `json:"target"`  // a copy or a place
	Met      bool                `json:"met"`
	// Degree is 0 when the relation is met, and otherwise runs from 0.5 to 1.
	Degree float64 `json:"degree"`
	// Words give the measure, or the reason why the relation is not met.
	Words string `json:"words"`
}

// A Fact says how one copy is held up.
type Fact struct {
	ID        string   `json:"id"`
	RestingOn []string `json:"resting_on"`
	Parent    string   `json:"parent,omitempty"`
	Words     string   `json:"words"`
}

// OK reports whether the scene has no fault and meets every relation.
func (r *Report) OK() bool { return len(r.Faults) == 0 && len(r.Unmet()) == 0 }

// Degrees returns, for each copy with something wrong, the degree of the worst of it.
func (r *Report) Degrees() map[string]float64 {
	degrees := map[string]float64{}
	for _, f := range r.Faults {
		degrees[f.ID] = max(degrees[f.ID], f.Degree)
	}
	for _, f := range r.Relations {
		if !f.Met {
			degrees[f.Subject] = max(degrees[f.Subject], f.Degree)
		}
	}
	return degrees
}

// Unmet returns each relation that fails for some copy, with the reason for the first such copy.
func (r *Report) Unmet() []scene.Unmet {
	failed, asked := map[int]int{}, map[int]int{}
	var firsts []Finding
	for _, f := range r.Relations {
		asked[f.Index]++
		if !f.Met {
			failed[f.Index]++
			if failed[f.Index] == 1 {
				firsts = append(firsts, f)
			}
		}
	}
	unmet := make([]scene.Unmet, len(firsts))
	for i, f := range firsts {
		unmet[i] = scene.Unmet{Relation: f.Relation, Reason: f.Words}
		if n := asked[f.Index]; n > 1 {
			unmet[i].Reason = fmt.Sprintf("for %d of %d copies; %s: %s", failed[f.Index], n, f.Subject, f.Words)
		}
	}
	return unmet
}

// Record writes into the scene that was measured what rests on what, what each weighs, the unmet relations, and the
// score that it has by geometry alone.
func (r *Report) Record(s *scene.Scene) {
	const alpha = 0.8 // the weight of a violation in the supervisor's score
	degrees, sum := r.Degrees(), 0.0
	for i, fact := range r.Facts {
		s.Objects[i].RestingOn, s.Objects[i].Parent = fact.RestingOn, fact.Parent
		s.Objects[i].Physics = physicsOf(FormOf(&s.Objects[i]))
		sum += degrees[fact.ID]
	}
	s.Unmet, s.Score = r.Unmet(), 1-alpha*sum/float64(max(1, len(s.Objects)))
}

func physicsOf(f *form.Form) scene.Physics {
	w := f.Weights
	return scene.Physics{Mass: w.Mass, CenterOfMass: [3]float64{w.Center.X, w.Center.Y, w.Center.Z}, Inertia: w.Inertia, Friction: f.Friction}
}

// Say puts a relation into words, as in "cat under table (leg)".
func Say(r scenegraph.Relation) string {
	words := strings.TrimSpace(fmt.Sprintf("%s %s %s", r.Subject, r.Type, r.Target))
	if r.Type == scenegraph.Between && r.Second != "" {
		return words + " and " + r.Second
	}
	if r.Part != "" {
		words += " (" + strings.TrimSpace(r.Part+" "+r.Second) + ")"
	}
	return words
}
