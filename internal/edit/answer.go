package edit

import (
	"cmp"
	"encoding/json"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/language/direction"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// An answer is operations as a model may write them. It has no asset and no pose, so no reply can name
// a file or overrule the solver. The prompt explains each field.
type answer struct {
	Reasoning  string   `json:"reasoning"`
	Operations []step   `json:"operations"`
	LeftOut    []string `json:"left_out,omitempty"`
	Question   *string  `json:"question"`
}

// A step has the fields of every operation, as strict schemas have no choice of objects. They are named
// as in package operation, and those that are empty are left out when it is read as one.
type step struct {
	Op          opName      `json:"op"`
	Things      []string    `json:"things,omitempty"`
	Target      []string    `json:"target,omitempty"`
	Objects     []newObject `json:"objects,omitempty"`
	With        *newObject  `json:"with,omitempty"`
	Relations   []placing   `json:"relations,omitempty"`
	By          []float64   `json:"by,omitempty"`
	Away        bool        `json:"away,omitempty"`
	Metres      float64     `json:"metres,omitempty"`
	Degrees     float64     `json:"degrees,omitempty"`
	Copies      int         `json:"copies,omitempty"`
	To          *size       `json:"to,omitempty"`
	Times       *size       `json:"times,omitempty"`
	Color       string      `json:"color,omitempty"`
	Material    string      `json:"material,omitempty"`
	Like        []string    `json:"like,omitempty"`
	Lighten     float64     `json:"lighten,omitempty"`
	Posture     *string     `json:"posture,omitempty" jsonschema:"enum=upright,enum=lying,enum=upside-down"`
	Action      string      `json:"action,omitempty"`
	Stance      string      `json:"stance,omitempty"`
	Arrangement *string     `json:"arrangement,omitempty" jsonschema:"enum=row,enum=stack,enum=pile,enum=grid,enum=scattered"`
	Ground      *ground     `json:"ground,omitempty"`
	Walls       string      `json:"walls,omitempty"`
	Floor       string      `json:"floor,omitempty"`
	Space       string      `json:"space,omitempty"`
	Part        string      `json:"part,omitempty"`
	Share       float64     `json:"share,omitempty"`
	On          bool        `json:"on,omitempty"`
	// Words ask for light or a camera in plain English, which is read as a user's is.
	Words string `json:"words,omitempty"`
}

type newObject struct {
	ID          string  `json:"id"`
	Name        string  `json:"name"`
	Description string  `json:"description"`
	Count       int     `json:"count"`
	Color       string  `json:"color"`
	Material    string  `json:"material"`
	Extent      float64 `json:"extent"`
}

type placing struct {
	Subject  []string     `json:"subject"`
	Type     relationType `json:"type"`
	Target   []string     `json:"target"`
	Part     string       `json:"part"`
	Distance *float64     `json:"distance"`
	Within   float64      `json:"within,omitempty"`
}

type size struct {
	Extent float64 `json:"extent"`
	Width  float64 `json:"width"`
	Depth  float64 `json:"depth"`
	Height float64 `json:"height"`
}

type (
	opName       string
	relationType string
	ground       string
)

func (opName) Values() (names []string) {
	for _, kind := range operation.Kinds() {
		names = append(names, kind.Op())
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return name == operation.SetPose{}.Op() || name == operation.Pin{}.Op() || name == operation.Shuffle{}.Op()
	})
}

func (relationType) Values() []string { return texts(scenegraph.RelationTypes()) }
func (ground) Values() []string       { return texts(scenegraph.Grounds()) }

func texts[S ~string](values []S) (all []string) {
	for _, v := range values {
		all = append(all, string(v))
	}
	return all
}

// list returns the operations of an answer, or what the model must mend.
func (a *answer) list() (ops operation.List, err error) {
	for _, s := range a.Operations {
		if s.Words != "" {
			d, ok := direction.Edit(s.Words)
			if !ok {
				return nil, fault.Inputf("%s: words: %.80q were not understood; use phrases like those of the instructions", s.Op, s.Words)
			}
			if len(s.Things) > 0 {
				d.Camera.Camera.Subject = s.Things[0]
			}
			ops = append(ops, d.Operations()...)
			continue
		}
		var one operation.List
		data, err := json.Marshal([]step{s})
		if err = cmp.Or(err, json.Unmarshal(data, &one)); err != nil {
			return nil, err
		}
		ops = append(ops, one...)
	}
	return ops, nil
}
