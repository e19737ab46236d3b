package vision

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"setpiece/scenegraph"
	"setpiece/supervisor"
)

// maxReason is the most characters kept of a model's reason.
const maxReason = 300

// An answer is one reply of the model. Its fields are written in order, so the goal comes first.
type answer struct {
	Goal      string     `json:"goal" jsonschema:"maxLength=600" jsonschema_description:"What a viewer must see for the description to be true, and where this scene differs."`
	Questions []question `json:"questions" jsonschema_description:"Corrections for the engine to try before you answer. Usually empty."`
	Verdicts  []verdict  `json:"verdicts" jsonschema_description:"One for every numbered object, or none if you ask questions."`
}

type question struct {
	ID         string     `json:"id"`
	Correction correction `json:"correction"`
}

type verdict struct {
	ID         string      `json:"id" jsonschema_description:"The object's id as listed, not its number."`
	Reason     string      `json:"reason" jsonschema:"maxLength=300" jsonschema_description:"One short sentence."`
	Label      string      `json:"label" jsonschema:"enum=positive,enum=negative"`
	Correction *correction `json:"correction" jsonschema_description:"Null for a positive object."`
}

type correction struct {
	Action   string    `json:"action" jsonschema:"enum=relate,enum=move,enum=turn,enum=reface,enum=resize,enum=substitute,enum=place"`
	Relation *relation `json:"relation"`
	Move     *offset   `json:"move"`
	Degrees  *float64  `json:"degrees"`
	Extent   *float64  `json:"extent"`
}

type offset struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

type relation struct {
	Replaces int          `json:"replaces"`
	Type     relationType `json:"type"`
	Target   string       `json:"target" jsonschema_description:"An object's id, or ground, wall, ceiling or room."`
	Part     *string      `json:"part" jsonschema:"maxLength=40" jsonschema_description:"A place on the target, such as seat or top shelf."`
	Second   *string      `json:"second" jsonschema_description:"The other end of between."`
}

type relationType string

// Values lists the types for the schema, but for rotation, which a turn stands for.
func (relationType) Values() (names []string) {
	for _, t := range scenegraph.RelationTypes() {
		if t != scenegraph.Rotation {
			names = append(names, string(t))
		}
	}
	return names
}

func orZero[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

func (c correction) of(id string) supervisor.Correction {
	move := orZero(c.Move)
	out := supervisor.Correction{
		ID: id, Action: supervisor.Action(c.Action), Offset: [3]float64{move.X, move.Y, move.Z}, Degrees: orZero(c.Degrees), Extent: orZero(c.Extent),
	}
	if r := c.Relation; r != nil {
		out.Replaces = r.Replaces
		out.Relation = &scenegraph.Relation{Subject: id, Type: scenegraph.RelationType(r.Type), Target: r.Target, Part: orZero(r.Part), Second: orZero(r.Second)}
	}
	return out
}

// asks reports whether the answer is questions and not yet verdicts.
func (a *answer) asks() bool { return len(a.Verdicts) == 0 && len(a.Questions) > 0 }

// check returns what the model must mend in verdicts that should cover ids.
func (a *answer) check(brief supervisor.Brief, ids []string) error {
	var problems []error
	missing := slices.Clone(ids)
	for i, v := range a.Verdicts[:min(len(a.Verdicts), len(ids)+1)] {
		at := slices.Index(missing, v.ID)
		if at < 0 {
			problems = append(problems, fmt.Errorf("verdicts[%d].id: %.40q is not a listed id, or has a verdict already", i, v.ID))
			continue
		}
		missing = slices.Delete(missing, at, at+1)
		if v.Label == "negative" && v.Correction != nil {
			if err := brief.Check(v.Correction.of(v.ID)); err != nil {
				problems = append(problems, fmt.Errorf("verdicts[%d].correction: %w", i, err))
			}
		}
	}
	if len(missing) > 0 {
		problems = append(problems, fmt.Errorf("verdicts: there is none for %s; give one for every numbered object", strings.Join(missing, ", ")))
	}
	return errors.Join(problems...)
}

func (a *answer) verdicts() []supervisor.Verdict {
	out := make([]supervisor.Verdict, len(a.Verdicts))
	for i, v := range a.Verdicts {
		out[i] = supervisor.Verdict{ID: v.ID, Negative: v.Label == "negative", Reason: fmt.Sprintf("%.*s", maxReason, v.Reason)}
		if out[i].Negative && v.Correction != nil {
			out[i].Correction = new(v.Correction.of(v.ID))
		}
	}
	return out
}
