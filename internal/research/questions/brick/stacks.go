package brick

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"setpiece"
	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// labelRoom is the half height, in pixels, that a thing must show to carry a letter.
const labelRoom = 7

// inventStacks returns three stacks of boxes, which narrow towards the top.
func inventStacks(random *rand.Rand) *scenegraph.Graph {
	g := &scenegraph.Graph{Ground: scenegraph.GroundWood}
	for x := range 3 {
		colors := questions.Shuffled(random, []string{"red", "green", "blue", "yellow", "orange", "purple", "white"})
		width, height := 0.26, 0.055+0.04*random.Float64()
		for y := range 2 + random.IntN(4) {
			o := scenegraph.Object{ID: fmt.Sprintf("thing-%d-%d", x, y), Name: "box", Asset: "builtin:box", Color: colors[y], Width: width, Depth: 0.8 * width, Height: height * (1 + random.Float64()/2)}
			if y == 0 {
				o.Pose = &scenegraph.Pose{Position: [3]float64{0.33 * float64(x-1), 0.08 * random.Float64()}, Yaw: 16*random.Float64() - 8}
			} else {
				g.Relations = append(g.Relations, scenegraph.Relation{Subject: o.ID, Type: scenegraph.On, Target: g.Objects[len(g.Objects)-1].ID})
			}
			g.Objects, width = append(g.Objects, o), width*(0.84+0.14*random.Float64())
		}
	}
	return g
}

func makeStacks(ctx context.Context, j *questions.Job) error {
	err := j.Each(ctx, j.PerCell, func(item int) error {
		random := j.Rand("stack question", item)
		return j.Search(ctx, "stacks", item, inventStacks, func(r *setpiece.Result) bool {
			_, items, _ := measure.Load(r.Scene)
			for _, target := range questions.Shuffled(random, items) {
				if tower := towerOn(target); len(tower) > 1 && askStack(j, item, random, r, items, tower) {
					return true
				}
			}
			return false
		})
	})
	return j.Explain(err, "a stack in plain view, with each thing on just one other")
}

// towerOn returns an item and what is stacked on it, top first, or nil unless they form one chain.
func towerOn(it *measure.Item) []*measure.Item {
	tower := []*measure.Item{it}
	for len(it.Riders) > 0 {
		if len(it.Riders) > 1 || len(it.Riders[0].On) > 1 || slices.Contains(tower, it.Riders[0]) {
			return nil
		}
		it = it.Riders[0]
		tower = append(tower, it)
	}
	slices.Reverse(tower)
	return tower
}

// askStack letters the tower and its surroundings from the first side that shows the whole tower.
func askStack(j *questions.Job, item int, random *rand.Rand, r *setpiece.Result, items, tower []*measure.Item) bool {
	target := tower[len(tower)-1]
	var near []*measure.Item
	var instances []geom.Instance
	bounds := geom.EmptyBox()
	for i, it := range items {
		if slices.Contains(tower, it) || !it.Fixed && it.Box.Meets(target.Box.Grow(3*target.Span())) {
			near, instances = append(near, it), append(instances, r.Scene.Objects[i].Instance)
			if slices.Contains(tower, it) || it.Span() < 3*target.Span() {
				bounds = bounds.Union(it.Box)
			}
		}
	}
	drawing := raster.New(append(instances, questions.Tabletop(bounds.Grow(20*bounds.Extent()))))
	for _, azimuth := range []float64{0, 0.4, -0.4, math.Pi / 2, -math.Pi / 2, math.Pi} {
		fit := raster.Fit{From: raster.Direction(azimuth+0.2*random.Float64()-0.1, 0.25), Field: 0.4, Aspect: 1.5, Margin: 0.06}
		view := raster.View{Camera: fit.Box(bounds), Width: 960, Height: 640}
		letters, lettered := alphabet(random), map[string]string{}
		var labels []raster.Label
		var points []image.Point
		for i, anchor := range drawing.Mask(view).Anchors()[:len(near)] {
			if anchor.Room >= labelRoom && len(labels) < len(letters) {
				lettered[near[i].ID] = letters[len(labels)]
				labels = append(labels, raster.Label{Text: letters[len(labels)], Size: 19, Bold: true, Background: color.White})
				points = append(points, anchor.Point)
			}
		}
		var order []string
		for _, it := range tower {
			order = append(order, lettered[it.ID])
		}
		if slices.Contains(order, "") || len(labels) < 3 {
			continue
		}
		picture := drawing.Picture(view, questions.Look())
		if slices.ContainsFunc(raster.Annotate(picture, labels, points), image.Rectangle.Empty) {
			continue
		}
		q := removal(order, len(labels))
		q.Factors, q.Scene, q.Images, q.NeedsPicture = j.Cells[0], j.Scene(r), []string{j.Picture(picture)}, true
		q.Prompt = "The picture shows lettered things, some of them stacked." + request("thing", lettered[target.ID])
		j.Add(item, q, map[string]any{"target": target.ID, "letters": lettered})
		return true
	}
	return false
}
