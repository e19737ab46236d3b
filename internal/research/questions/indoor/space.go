package indoor

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/research/questions"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

// clearly is the least gap or overlap, in metres, that a question turns on. It is far above the
// rounding of any prompt, and shows in every picture.
const clearly = 0.1

// A space is one object where its scene has it, and two places for another: one free and one not.
type space struct {
	existing       scene.Object
	rect           plan.Rect
	grid           grid
	free, collides trial
}

// A trial is an object at a place that is asked about.
type trial struct {
	object scene.Object
	rect   plan.Rect
}

// spaceTruth is the truth of an S2 question.
type spaceTruth struct {
	questions.ToolTruth
	Existing string       `json:"existing"`
	New      scene.Object `json:"new"`
}

func makeSpaces(tool bool) func(context.Context, *questions.Job) error {
	return func(ctx context.Context, j *questions.Job) error {
		err := j.Each(ctx, j.Pairs(0), func(item int) error {
			random := j.Rand("s2", item)
			azimuth := slant(random)
			return search(ctx, j, item, func(r *setpiece.Result) bool {
				sp, ok := findSpace(r.Scene, azimuth, random)
				if ok {
					sp.ask(j, item, tool, bare(r.Scene.Room), azimuth, j.Scene(r))
				}
				return ok
			})
		})
		return j.Explain(err, "a room with two pieces of furniture that stand square to its walls")
	}
}

// standing returns the indexes of the furniture that stands upright on the floor.
func standing(items []*measure.Item) (indexes []int) {
	for i, it := range items {
		if size := it.Box.Size(); !it.Fixed && !it.Has(concept.Person) && it.InTheWay() && it.Floored() && it.Upright() && min(size.X, size.Y, size.Z) >= 0.25 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func findSpace(s *scene.Scene, azimuth float64, random *rand.Rand) (space, bool) {
	if s.Room == nil {
		return space{}, false
	}
	world, items, _ := measure.Load(s)
	square := slices.DeleteFunc(standing(items), func(i int) bool {
		return min(math.Abs(items[i].Front.X), math.Abs(items[i].Front.Y)) > 0.01 || world.Outside(items[i]) > 0.01
	})
	for _, a := range questions.Shuffled(random, square) {
		for _, b := range questions.Shuffled(random, square) {
			if s.Objects[a].Name == s.Objects[b].Name {
				continue
			}
			if sp, ok := spaceFor(bare(s.Room), s.Objects[a], s.Objects[b], azimuth, random); ok {
				return sp, true
			}
		}
	}
	return space{}, false
}

// spaceFor tries the newcomer on each mark. A place counts only where the footprints, which the
// prompt gives, and the meshes, which the picture shows, agree. Of the free places one of the
// nearest is taken, so that distance alone does not answer.
func spaceFor(room *scene.Room, existing, newcomer scene.Object, azimuth float64, random *rand.Rand) (space, bool) {
	world, items, _ := measure.Load(&scene.Scene{Room: room, Objects: []scene.Object{existing, newcomer}})
	sp := space{existing: existing, rect: plan.Of(items[0].Box)}
	sp.grid = newGrid(room, sp.rect.Center, random)
	it, start := items[1], plan.Flat(items[1].Box.Center())
	world.Remove(it)
	var free, collides []trial
	for _, m := range questions.Shuffled(random, sp.grid.all()) {
		t := trial{object: newcomer}
		t.object.Pose = newcomer.Shift(plan.Lift(m.at.Sub(start), 0))
		it.Pose(t.object.Pose)
		t.rect = plan.Of(it.Box)
		switch gap := t.rect.Gap(sp.rect); {
		case world.Outside(it) > 0 || m.at.Sub(sp.rect.Center).Norm() < clearly:
		case gap >= clearly:
			free = append(free, t)
		case gap <= -clearly && !world.Footing(it).Clear():
			collides = append(collides, t)
		}
	}
	slices.SortStableFunc(free, func(a, b trial) int { return cmp.Compare(a.rect.Gap(sp.rect), b.rect.Gap(sp.rect)) })
	visible := func(t trial) bool {
		st := newStage(room, azimuth, existing, t.object)
		return st.shows(0, 0.3, topDown, perspective, eyeLevel) && st.shows(1, 0.3, topDown, perspective, eyeLevel)
	}
	free = questions.Shuffled(random, free[:min(4, len(free))])
	if len(free) == 0 {
		return sp, false
	}
	c := slices.IndexFunc(collides, visible)
	if c < 0 {
		return sp, false
	}
	f := slices.IndexFunc(free, visible)
	sp.collides, sp.free = collides[c], free[max(0, f)]
	return sp, f >= 0
}

var shownWords = map[string]string{
	"empty":       " The picture leaves out both pieces.",
	"existing-in": " The picture has only the piece that is already there.",
	"all-in":      " The picture has both pieces in their places.",
}

func (sp space) ask(j *questions.Job, item int, tool bool, room *scene.Room, azimuth float64, source string) {
	stages := map[string]*stage{"empty": newStage(room, azimuth), "existing-in": newStage(room, azimuth, sp.existing)}
	for i, t := range []trial{sp.free, sp.collides} {
		stages["all-in"] = newStage(room, azimuth, sp.existing, t.object)
		for c, cell := range j.Cells {
			if item >= j.Pairs(c) {
				continue
			}
			f, visual := frame{room, cell["coordinates"], sp.grid}, cell["visual"]
			q := questions.Question{Format: questions.YesNo, Answer: questions.Word(i == 0), Chance: 0.5, Factors: cell, Scene: source}
			q.Images = stages[cell["shown"]].pictures(j, visual, f)
			q.NeedsPicture = f.kind == marks && q.Images != nil && !tool
			q.Prompt = fmt.Sprintf("%s\n\nThe room holds one piece of furniture: %s. A new piece is to be added: %s.", f.preamble(visual, false),
				f.sayFootprint(sp.existing.Name, sp.rect), f.sayFootprint(t.object.Name, t.rect))
			if q.Images != nil {
				q.Prompt += shownWords[cell["shown"]]
			}
			if q.Prompt += " Can the new piece stand there without colliding with the other?"; tool {
				q.Format, q.Prompt = questions.ToolYesNo, q.Prompt+questions.ToolOffer(f.marked())
			}
			q.Prompt += questions.Closing("yes or no")
			call := questions.ToolCall{Existing: f.footprint(sp.rect), New: f.footprint(t.rect)}
			j.Add(item, q, spaceTruth{questions.ToolTruth{Call: call, Marks: f.positions()}, sp.existing.ID, t.object})
		}
	}
}

func extent(r plan.Rect) r2.Point { return r.Half.Mul(2) }

func (f frame) sayFootprint(name string, r plan.Rect) string {
	return fmt.Sprintf("%q, %s along X by %s along Y, centred on %s", name, f.sayLength(extent(r).X), f.sayLength(extent(r).Y), f.sayPlace(r.Center))
}

func (f frame) footprint(r plan.Rect) questions.Footprint {
	if f.marked() {
		return questions.Footprint{Mark: f.grid.nearest(r.Center).number, Size: f.size(extent(r))}
	}
	return questions.Footprint{Center: f.point(r.Center), Size: f.size(extent(r))}
}
