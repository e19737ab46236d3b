// Package indoor asks about places in a room, after the paper on vision-language models for indoor
// layout: coordinates (S1), free space (S2) and whether a placement makes sense (S3).
//
// Questions use that paper's frame and not ours: the origin is a corner of the room, and angles
// start at +Y and turn clockwise.
package indoor

import (
	"context"
	_ "embed"
	"math/rand/v2"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece"
	"setpiece/geom"
	"setpiece/internal/research/questions"
	"setpiece/scene"
	"setpiece/scenegraph"
)

const family = "indoor"

// The levels of the visual axis, the coordinates and the faults.
const (
	noPicture   = "none"
	sketch      = "sketch"
	topDown     = "top-down"
	perspective = "perspective"
	eyeLevel    = "eye-level"

	absolute   = "absolute"
	normalized = "normalized"
	marks      = "marks"
	marksText  = "marks-text"

	pictured = "pictured" // of faults that only the picture shows
	numeric  = "numeric"  // of those that the prompt's numbers tell
)

// Tasks returns the indoor tasks. At their defaults, s1, s2 and s3 are the paper's 3,400 questions.
func Tasks() []questions.Task {
	visual := questions.Factor{Name: "visual", Levels: []string{noPicture, sketch, topDown, perspective, eyeLevel}}
	coordinates := questions.Factor{Name: "coordinates", Levels: []string{absolute, normalized, marks, marksText}}
	space := []questions.Factor{{Name: "shown", Levels: []string{"empty", "existing-in", "all-in"}}, visual, coordinates}
	return []questions.Task{{
		Name: "s1", Family: family, About: "The corners of a room, and the place to the left or right of another",
		Factors: []questions.Factor{{Name: "ask", Levels: []string{"corners", "left", "right"}}, visual, coordinates},
		PerCell: 25, Tables: [][]string{{"coordinates"}, {"visual"}, {"ask"}, {"coordinates", "visual"}}, Make: makePlaces,
	}, {
		Name: "s2", Family: family, About: "Whether a new piece of furniture would collide with the one that is there",
		Factors: space, PerCell: 25, Tables: [][]string{{"shown"}, {"visual"}, {"coordinates"}, {"visual", "shown"}}, Make: makeSpaces(false),
	}, {
		Name: "s2-tool", Family: family, About: "Whether a new piece would collide, with a tool for it whose arguments are scored too",
		Factors: space, PerCell: 25, Tables: [][]string{{"coordinates"}, {"coordinates", "visual"}}, Make: makeSpaces(true),
	}, {
		Name: "s3", Family: family, About: "Whether a placement makes sense in a furnished room",
		Factors: []questions.Factor{
			{Name: "prompt", Levels: []string{"implicit", "scene-graph", "redundant"}, Default: []string{"implicit"}},
			{Name: "visual", Levels: []string{topDown, perspective}}, coordinates,
			{Name: "faults", Levels: []string{pictured, numeric}, Default: []string{pictured}},
		},
		PerCell: 50, Tables: [][]string{{"coordinates", "prompt"}, {"prompt", "visual"}, {"contrast"}}, Make: makePlacements,
	}}
}

// longestSide is that, in metres, of the largest place in whose pictures the margins of a question still show.
const longestSide = 12

// search offers rooms to try. A bedroom that was made here is turned at random first, since the
// solver favours the walls that its camera faces.
func search(ctx context.Context, j *questions.Job, item int, try func(*setpiece.Result) bool) error {
	return j.Search(ctx, "bedroom", item, inventBedroom, func(r *setpiece.Result) bool {
		switch room := r.Scene.Room; {
		case len(j.Places) > 0:
			return room != nil && max(room.Width, room.Depth) <= longestSide && try(r)
		case len(j.Sources) == 0:
			for range r.Scene.Seed % 4 {
				turnQuarter(r)
			}
		}
		return try(r)
	})
}

// turnQuarter turns a run's room and all that is in it anticlockwise.
func turnQuarter(r *setpiece.Result) {
	r.Scene.Room, r.Scene.Objects = quarterTurned(r.Scene.Room, r.Scene.Objects)
	r.Graph.Room.Width, r.Graph.Room.Depth = r.Scene.Room.Width, r.Scene.Room.Depth
}

// quarterTurned returns copies of a room and its objects that are turned anticlockwise.
func quarterTurned(from *scene.Room, objects []scene.Object) (*scene.Room, []scene.Object) {
	room := *from
	room.Width, room.Depth, room.Openings, objects = from.Depth, from.Width, slices.Clone(from.Openings), slices.Clone(objects)
	next := map[scene.Wall]scene.Wall{scene.BackWall: scene.LeftWall, scene.LeftWall: scene.FrontWall, scene.FrontWall: scene.RightWall, scene.RightWall: scene.BackWall}
	for i := range room.Openings {
		o := &room.Openings[i]
		if o.Wall = next[o.Wall]; o.Wall == scene.FrontWall || o.Wall == scene.BackWall {
			o.Center = -o.Center
		}
	}
	for i := range objects {
		objects[i].Pose = objects[i].Pivot(r3.Vector{}, geom.Yaw(90*degree))
	}
	return &room, objects
}

//go:embed bedroom.json
var bedroom []byte

// inventBedroom returns a plain bedroom at a random size, with some things left out and others added.
func inventBedroom(random *rand.Rand) *scenegraph.Graph {
	side := func() float64 { return float64(340+2*random.IntN(90)) / 100 }
	g, _ := scenegraph.Decode(bedroom) // it is part of the program, and any test reads it
	g.Room.Width, g.Room.Depth = side(), side()
	drop := questions.Shuffled(random, []string{"dresser", "armchair", "plant", "wardrobe", "rug"})[:2]
	for _, r := range g.Relations {
		if slices.Contains(drop, r.Target) {
			drop = append(drop, r.Subject)
		}
	}
	g.Objects = slices.DeleteFunc(g.Objects, func(o scenegraph.Object) bool { return slices.Contains(drop, o.ID) })
	g.Relations = slices.DeleteFunc(g.Relations, func(r scenegraph.Relation) bool { return slices.Contains(drop, r.Subject) })
	for _, name := range questions.Pick(random, [][]string{{"desk", "office chair"}, {"bookcase"}, {"sideboard"}, {"desk", "chair"}, {"bookcase", "floor lamp"}}) {
		g.Objects = append(g.Objects, scenegraph.Object{ID: name, Name: name})
	}
	if bed := g.Object("bed"); bed != nil {
		bed.Color = questions.Pick(random, []string{"", "blue", "green", "beige", "red"})
	}
	return g
}
