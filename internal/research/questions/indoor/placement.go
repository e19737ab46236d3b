package indoor

import (
	"context"
	"errors"
	"fmt"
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
	Shown  []string           `json:"shown"`
	Fault  string             `json:"fault,omitempty"`
	Victim string             `json:"victim,omitempty"`
	Marks  map[int][2]float64 `json:"marks,omitempty"`
}

func makePlacements(ctx context.Context, j *questions.Job) error {
	kinds := []string{collision, blockedAccess, wrongWay, outOfLine}
	err := j.Each(ctx, j.Pairs(0), func(item int) (err error) {
		random := j.Rand("s3", item)
		for next := range kinds {
			kind := kinds[(item+next)%len(kinds)]
			err = search(ctx, j, item, func(r *setpiece.Result) bool {
				c, twin := findContrast(r.Scene, kind, true, random)
				ok := twin
				if !ok && len(j.Sources) > 0 { // the user's rooms are few, and must do
					c, ok = findContrast(r.Scene, kind, false, random)
				}
				if ok {
					c.ask(j, item, twin, j.Scene(r))
				}
				return ok
			})
			if !errors.Is(err, questions.ErrUnsuited) {
				break
			}
			j.Warn("some scenes allow no clear case of %s, so other faults take its place", kind)
		}
		return err
	})
	return j.Explain(err, "a room with a piece of furniture that is plainly well placed")
}

func (c contrast) ask(j *questions.Job, item int, twin bool, source string) {
	var shown []string
	for _, o := range c.rest {
		shown = append(shown, o.ID)
	}
	for i, t := range []trial{c.home, c.wrong} {
		g := newGrid(c.stage.room, t.rect.Center, j.Rand("s3 marks", item, t.rect))
		for n, cell := range j.Cells {
			if item >= j.Pairs(n) {
				continue
			}
			f := frame{c.stage.room, cell["coordinates"], g}
			truth := placementTruth{New: t.object, Shown: shown, Marks: f.positions()}
			if i == 1 {
				truth.Fault, truth.Victim = c.kind, c.victim
			}
			j.Add(item, questions.Question{
				Prompt: c.prompt(f, cell, t), Images: c.stage.pictures(j, cell["visual"], f),
				Format: questions.YesNo, Answer: questions.Word(i == 0), Chance: 0.5, Factors: cell.With("contrast", c.kind), Scene: source,
				// Facing a wall, or standing askew far from one, can be told from the numbers.
				NeedsPicture: twin && c.victim != "" && cell["prompt"] != "redundant",
			}, truth)
		}
	}
}

// prompt never gives the sizes of what is in the room, and only the redundant one names it at all.
func (c contrast) prompt(f frame, cell questions.Cell, t trial) string {
	var text strings.Builder
	style := cell["prompt"]
	text.WriteString(f.preamble(cell["visual"], style == "redundant"))
	if style == "redundant" {
		text.WriteString("\n\nThe room already holds these, each centred at or near the place given:")
		for i, it := range c.items {
			if it.InTheWay() && it.Floored() || it.Has(concept.Passage) {
				fmt.Fprintf(&text, "\n- %q: %s", c.rest[i].Name, f.sayPlace(it.Rect.Center))
			}
		}
	}
	text.WriteString("\n\nA bearing says where the front of a piece points, in degrees clockwise on the plan: 0 is towards +Y and 90 is towards +X. " +
		"The front is the side that it is used from, or the foot of a bed. Width runs along the front, and depth from front to back.")
	fmt.Fprintf(&text, "\n\nA piece that is not in the picture is to be added: %q, %s wide and %s deep, centred on %s, with bearing %d. ",
		t.object.Name, f.sayLength(extent(t.rect).X), f.sayLength(extent(t.rect).Y), f.sayPlace(t.rect.Center), bearing(t.rect.Front()))
	text.WriteString("Does that placement make sense? It must collide with nothing, leave the door and the other furniture usable, face a useful way, and be in line with the room.")
	if style != "implicit" {
		text.WriteString("\n\nBefore you decide, write the room down as a scene graph, with one line for each thing that you see, such as:\n" +
			"sofa | against the left wall | faces +X | beside the side table\nThen add the new piece to the graph, and judge it against each line.")
	}
	return text.String() + questions.Closing("yes or no")
}
