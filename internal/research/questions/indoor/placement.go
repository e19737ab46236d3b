package indoor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"setpiece"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/research/questions"
	"setpiece/scene"
)

// placementTruth is the truth of an S3 question.
type placementTruth struct {
	New scene.Object `json:"new"`
	// Shown lists the objects of the source scene that are in the room.
	Shown []string `json:"shown"`
	// Turned is set if the question has that scene turned half round. New is posed in the scene as it is saved.
	Turned bool               `json:"turned,omitempty"`
	Fault  string             `json:"fault,omitempty"`
	Victim string             `json:"victim,omitempty"`
	Marks  map[int][2]float64 `json:"marks,omitempty"`
}

func makePlacements(ctx context.Context, j *questions.Job) error {
	err := j.Each(ctx, j.Pairs(0), func(item int) (err error) {
		for _, faults := range []string{pictured, numeric} {
			if err == nil && slices.ContainsFunc(j.Cells, func(c questions.Cell) bool { return c["faults"] == faults }) {
				err = makePair(ctx, j, item, faults)
			}
		}
		return err
	})
	return j.Explain(err, "a room with a piece of furniture that is plainly well placed")
}

// makePair asks about the kinds of fault by turns. The user's rooms are few and must do, so for
// them it goes on to places that are not twins, and then to the other kinds.
func makePair(ctx context.Context, j *questions.Job, item int, faults string) error {
	type want struct {
		kind string
		twin bool
	}
	own, twin := faultsOf[faults], faults == pictured
	wants := []want{{own[item%2], twin}, {own[1-item%2], twin}}
	if len(j.Sources) > 0 {
		for _, kind := range slices.Concat([]string{own[item%2]}, faultsOf[pictured], faultsOf[numeric]) {
			wants = append(wants, want{kind, false})
		}
	}
	random := j.Rand("s3", item, faults)
	for _, w := range wants {
		err := search(ctx, j, item, func(r *setpiece.Result) bool {
			c, ok := findContrast(r.Scene, w.kind, w.twin, random)
			if ok {
				c.ask(j, item, faults, j.Scene(r))
			}
			return ok
		})
		if errors.Is(err, questions.ErrUnsuited) {
			continue
		}
		if w.kind != wants[0].kind {
			j.Warn("some scenes allow no clear case of %s, so other faults take its place", wants[0].kind)
		}
		if w.twin != twin {
			j.Warn("some scenes allow no pair with one prompt, so its text may hint at its answers and needs_picture is false; give more rooms")
		}
		return err
	}
	return questions.ErrUnsuited
}

func (c contrast) ask(j *questions.Job, item int, faults, source string) {
	var shown []string
	for _, o := range c.rest {
		shown = append(shown, o.ID)
	}
	for i, s := range []showing{c.good, c.wrong} {
		g := newGrid(s.stage.room, s.told.Center, j.Rand("s3 marks", item, s.told))
		for n, cell := range j.Cells {
			if item >= j.Pairs(n) || cell["faults"] != faults {
				continue
			}
			f := frame{s.stage.room, cell["coordinates"], g}
			truth := placementTruth{New: s.object, Shown: shown, Turned: s.turned, Marks: f.positions()}
			if i == 1 {
				truth.Fault, truth.Victim = c.kind, c.victim
			}
			j.Add(item, questions.Question{
				Prompt: c.prompt(f, cell, s), Images: s.stage.pictures(j, cell["visual"], f),
				Format: questions.YesNo, Answer: questions.Word(i == 0), Chance: 0.5, Factors: cell.With("contrast", c.kind), Scene: source,
				NeedsPicture: c.twins && cell["prompt"] != "redundant",
			}, truth)
		}
	}
}

// prompt never gives the sizes of what is in the room, and only the redundant one names it at all.
func (c contrast) prompt(f frame, cell questions.Cell, s showing) string {
	var text strings.Builder
	style := cell["prompt"]
	text.WriteString(f.preamble(cell["visual"], style == "redundant"))
	if style == "redundant" {
		text.WriteString("\n\nThe room already holds these, each centred at or near the place given:")
		for i, it := range c.items {
			if it.InTheWay() && it.Floored() || it.Has(concept.Passage) {
				at := it.Rect.Center
				if s.turned {
					at = at.Mul(-1)
				}
				fmt.Fprintf(&text, "\n- %q: %s", c.rest[i].Name, f.sayPlace(at))
			}
		}
	}
	text.WriteString("\n\nA bearing says where the front of a piece points, in degrees clockwise on the plan: 0 is towards +Y and 90 is towards +X. " +
		"The front is the side that it is used from, or the foot of a bed. Width runs along the front, and depth from front to back.")
	fmt.Fprintf(&text, "\n\nA piece that is not in the picture is to be added: %q, %s wide and %s deep, centred on %s, with bearing %d. ",
		s.object.Name, f.sayLength(extent(s.told).X), f.sayLength(extent(s.told).Y), f.sayPlace(s.told.Center), bearing(s.told.Front()))
	text.WriteString("Does that placement make sense? It must collide with nothing, leave the door and the other furniture usable, face a useful way, and be in line with the room.")
	if style != "implicit" {
		text.WriteString("\n\nBefore you decide, write the room down as a scene graph, with one line for each thing that you see, such as:\n" +
			"sofa | against the left wall | faces +X | beside the side table\nThen add the new piece to the graph, and judge it against each line.")
	}
	return text.String() + questions.Closing("yes or no")
}
