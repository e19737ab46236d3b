package grasp

import (
	_ "embed" // for things.txt
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"setpiece/internal/questions"
	"setpiece/scenegraph"
)

//go:embed things.txt
var thingsText string

// A sort is what is known of one kind of thing.
type sort struct {
	name, group, need string
	paint, flat       bool
}

var sorts = sync.OnceValue(func() (list []sort) {
	for line := range strings.Lines(thingsText) {
		if f := strings.Split(line, "|"); !strings.HasPrefix(line, "#") {
			list = append(list, sort{strings.TrimSpace(f[0]), strings.TrimSpace(f[1]), strings.TrimSpace(f[3]), strings.Contains(f[2], "paint"), strings.Contains(f[2], "flat")})
		}
	}
	return list
})

// sortOf returns the zero sort for an unknown name.
func sortOf(name string) sort {
	if i := slices.IndexFunc(sorts(), func(s sort) bool { return s.name == name }); i >= 0 {
		return sorts()[i]
	}
	return sort{}
}

// paints are colours that nobody confuses, and that no unpainted thing of the list has as a whole.
var paints = []string{"blue", "green", "purple", "pink"}

// inventTable returns clutter: some sorts twice or more, to distract, and many things nearly touching.
func inventTable(random *rand.Rand) *scenegraph.Graph {
	var chosen []sort
	painted := slices.DeleteFunc(questions.Shuffled(random, sorts()), func(s sort) bool { return !s.paint })
	plain := slices.DeleteFunc(questions.Shuffled(random, sorts()), func(s sort) bool { return s.paint })
	chosen = append(chosen, painted[0], painted[0], painted[1], plain[0])
	chosen = append(chosen, plain[:4+random.IntN(3)]...)
	if random.IntN(2) == 0 {
		chosen = append(chosen, painted[0])
	}
	g := &scenegraph.Graph{Ground: scenegraph.Plain}
	var grounded, carriers []string
	for i, s := range questions.Shuffled(random, chosen) {
		o := scenegraph.Object{ID: fmt.Sprint("thing-", i+1), Name: s.name, Asset: "builtin:" + s.name}
		if s.paint {
			o.Color = questions.Pick(random, paints)
		}
		switch s.name {
		case "box":
			o.Extent = 0.13
		case "dice":
			o.Extent = 0.04
		}
		g.Objects = append(g.Objects, o)
		g.Relations = append(g.Relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.Rotation, Angle: float64(random.IntN(360))})
		if len(carriers) > 0 && !s.flat && random.IntN(3) == 0 {
			g.Relations = append(g.Relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.On, Target: carriers[0]})
			carriers = carriers[1:]
			continue
		}
		if len(grounded) > 0 {
			gap := questions.Pick(random, []float64{0.004, 0.004, 0.004, 0.07})
			g.Relations = append(g.Relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.Near, Target: questions.Pick(random, grounded), Distance: &gap})
		}
		if grounded = append(grounded, o.ID); s.flat {
			carriers = append(carriers, o.ID)
		}
	}
	return g
}
