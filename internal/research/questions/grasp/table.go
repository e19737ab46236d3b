package grasp

import (
	_ "embed" // for things.txt
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"setpiece/internal/research/questions"
	"setpiece/scenegraph"
)

//go:embed things.txt
var thingsText string

// A sort is what is known of one kind of thing.
type sort struct {
	name, group, need string
	paint, flat, lies bool
	extent            float64
}

var sorts = sync.OnceValue(func() (list []sort) {
	for line := range strings.Lines(thingsText) {
		if f := strings.Split(line, "|"); !strings.HasPrefix(line, "#") {
			s := sort{name: strings.TrimSpace(f[0]), group: strings.TrimSpace(f[1]), need: strings.TrimSpace(f[3])}
			for _, trait := range strings.Fields(f[2]) {
				s.paint, s.flat, s.lies = s.paint || trait == "paint", s.flat || trait == "flat", s.lies || trait == "lies"
				if extent, err := strconv.ParseFloat(trait, 64); err == nil {
					s.extent = extent
				}
			}
			list = append(list, s)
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
	g := &scenegraph.Graph{Ground: scenegraph.GroundPlain}
	var grounded, carriers []string
	for i, s := range questions.Shuffled(random, chosen) {
		o := scenegraph.Object{ID: fmt.Sprint("thing-", i+1), Name: s.name, Asset: "builtin:" + s.name, Extent: s.extent}
		if s.paint {
			o.Color = questions.Pick(random, paints)
		}
		if s.lies {
			o.Posture = scenegraph.Lying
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
