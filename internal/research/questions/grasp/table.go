package grasp

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"slices"

	"setpiece/internal/knowledge"
	"setpiece/internal/research/questions"
	"setpiece/scenegraph"
)

//go:embed things.toml
var data embed.FS

// A sort is what is known of one kind of thing.
type sort struct {
	Name, Group, Need string
	Paint, Flat, Lies bool
	Extent            float64
}

var sorts = knowledge.Define(data, func(files []knowledge.File[struct{ Graspable []sort }]) (all []sort, _ error) {
	for _, f := range files {
		all = append(all, f.Data.Graspable...)
	}
	return all, nil
})

// sortOf returns the zero sort for an unknown name.
func sortOf(name string) sort {
	if i := slices.IndexFunc(sorts(), func(s sort) bool { return s.Name == name }); i >= 0 {
		return sorts()[i]
	}
	return sort{}
}

// paints are colours that nobody confuses, and that no unpainted thing of the list has as a whole.
var paints = []string{"blue", "green", "purple", "pink"}

// inventTable returns clutter: some sorts twice or more, to distract, and many things nearly touching.
func inventTable(random *rand.Rand) *scenegraph.Graph {
	var chosen []sort
	painted := slices.DeleteFunc(questions.Shuffled(random, sorts()), func(s sort) bool { return !s.Paint })
	plain := slices.DeleteFunc(questions.Shuffled(random, sorts()), func(s sort) bool { return s.Paint })
	chosen = append(chosen, painted[0], painted[0], painted[1], plain[0])
	chosen = append(chosen, plain[:4+random.IntN(3)]...)
	if random.IntN(2) == 0 {
		chosen = append(chosen, painted[0])
	}
	g := &scenegraph.Graph{Ground: scenegraph.GroundPlain}
	var grounded, carriers []string
	for i, s := range questions.Shuffled(random, chosen) {
		o := scenegraph.Object{ID: fmt.Sprint("thing-", i+1), Name: s.Name, Asset: "builtin:" + s.Name, Extent: s.Extent}
		if s.Paint {
			o.Color = questions.Pick(random, paints)
		}
		if s.Lies {
			o.Posture = scenegraph.Lying
		}
		g.Objects = append(g.Objects, o)
		g.Relations = append(g.Relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.Rotation, Angle: float64(random.IntN(360))})
		if len(carriers) > 0 && !s.Flat && random.IntN(3) == 0 {
			g.Relations = append(g.Relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.On, Target: carriers[0]})
			carriers = carriers[1:]
			continue
		}
		if len(grounded) > 0 {
			gap := questions.Pick(random, []float64{0.004, 0.004, 0.004, 0.07})
			g.Relations = append(g.Relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.Near, Target: questions.Pick(random, grounded), Distance: &gap})
		}
		if grounded = append(grounded, o.ID); s.Flat {
			carriers = append(carriers, o.ID)
		}
	}
	return g
}
