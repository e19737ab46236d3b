// Package views draws a scene for a reviewer, in software: each axis view plain, and again with a
// coloured mask and a numbered mark on every object.
package views

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/golang/geo/r3"

	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
	"setpiece/scene"
	"setpiece/scenegraph"
)

const (
	side, pointer = 512, 20 // pixels
	// maxMarks is as many numbers as stay legible in one picture.
	maxMarks = 60
)

var (
	style  = raster.Style{Outline: true, Supersample: 2, Background: color.NRGBA{238, 240, 243, 255}}
	earth  = color.NRGBA{120, 112, 100, 255}
	red    = color.NRGBA{220, 30, 30, 255}
	titles = map[framing.Axis]string{
		framing.X: "from the right (+X), with +Y to the right",
		framing.Y: "from the front (−Y), with +X to the right",
		framing.Z: "from above, with +X to the right and +Y up",
	}
)

// A View is one picture.
type View struct {
	Name    string // fit for a file
	Caption string
	PNG     []byte
}

// Marked returns the indexes, in order, of the objects that get a mark: all, or in a crowded scene
// the first copies of each kind. A mark's number is its place in this list, counted from one.
func Marked(s *scene.Scene) []int {
	order, rank, seen := make([]int, len(s.Objects)), make([]int, len(s.Objects)), map[string]int{}
	for i, o := range s.Objects {
		order[i], rank[i] = i, seen[o.Object]
		seen[o.Object]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return rank[a] - rank[b] })
	return slices.Sorted(slices.Values(order[:min(maxMarks, len(order))]))
}

// Draw returns the views of a scene: the three axes plain and marked, the hero camera's, and one
// with the stacks moved apart if they hide each other.
func Draw(g *scenegraph.Graph, s *scene.Scene) []View {
	stage, marked := framing.New(g, s), Marked(s)
	var views []View
	for _, axis := range framing.Axes() {
		p := paint(stage, stage.Along(axis, 0, 1), axis != framing.Z, side)
		views = append(views, p.view(string(axis), titles[axis]))
		caption := "the same, marked"
		p.mark(marked)
		if axis == framing.Z {
			caption += ", with a red pointer along each object's listed facing"
			p.point(s, marked)
		}
		views = append(views, p.view(string(axis)+"-marked", caption))
	}
	views = append(views, paint(stage, stage.Hero(1), false, side).view("hero", "as the final picture will show it"))
	if apart := spread(s); apart != nil {
		stage = framing.New(g, apart)
		p := paint(stage, stage.Along(framing.Y, 0, 1), true, side)
		views = append(views, p.mark(marked).view("apart", "from the front, marked, with each stack moved sideways to clear the others; heights are true"))
	}
	return views
}

// Marks returns only the three marked axis views, at less cost: a record for a scene that no
// reviewer is to see.
func Marks(g *scenegraph.Graph, s *scene.Scene) []View {
	stage, marked := framing.New(g, s), Marked(s)
	var views []View
	for _, axis := range framing.Axes() {
		p := paint(stage, stage.Along(axis, 0, 1), axis != framing.Z, side*3/4)
		views = append(views, p.mark(marked).view(string(axis)+"-marked", titles[axis]))
	}
	return views
}

// A painting is a view being made.
type painting struct {
	*image.NRGBA
	drawing *raster.Scene
	from    raster.View
}

// paint draws a shot and, if it is from the side, a line for the ground.
func paint(stage *framing.Stage, shot framing.Shot, level bool, side int) painting {
	p := painting{drawing: stage.Drawing(shot), from: raster.View{Camera: shot.Camera, Width: side, Height: side}}
	p.NRGBA = p.drawing.Picture(p.from, style)
	if _, y, _ := p.from.Project(r3.Vector{X: shot.Camera.Target.X, Y: shot.Camera.Target.Y}); level {
		raster.Line(p, image.Pt(0, int(y)+1), image.Pt(side, int(y)+1), 2, earth)
	}
	return p
}

func (p painting) view(name, caption string) View { return View{name, caption, raster.PNG(p.NRGBA)} }

// point draws a line out of the front of each of the objects.
func (p painting) point(s *scene.Scene, objects []int) {
	for _, i := range objects {
		o := s.Objects[i]
		middle, front := o.Bounds().Center(), o.Rotation.Front()
		x, y, _ := p.from.Project(middle.Add(front.Mul(o.Mesh.Bounds().Size().Y * o.Scale.Y / 2)))
		raster.Line(p, image.Pt(int(x), int(y)), image.Pt(int(x+pointer*front.X), int(y-pointer*front.Y)), 3, red)
	}
}

// mark tints each of the objects, and numbers those that show.
func (p painting) mark(objects []int) painting {
	mask, tints := p.drawing.Mask(p.from), map[int32]color.NRGBA{}
	anchors := mask.Anchors()
	var labels []raster.Label
	var points []image.Point
	for n, i := range objects {
		tints[int32(i)] = tint(n)
		if a := anchors[i]; a.Room > 0 {
			label := raster.Label{Text: strconv.Itoa(n + 1), Size: 15, Bold: true, Background: tint(n)}
			labels, points = append(labels, label), append(points, a.Point)
		}
	}
	for i, id := range mask.IDs {
		if t, tinted := tints[id]; tinted {
			for c, v := range []uint8{t.R, t.G, t.B} {
				p.Pix[4*i+c] = uint8((2*int(p.Pix[4*i+c]) + 3*int(v)) / 5)
			}
		}
	}
	raster.Annotate(p, labels, points)
	return p
}

// tint returns a light colour. The golden angle keeps the hues of near numbers far apart.
func tint(n int) color.NRGBA {
	channel := func(third float64) uint8 { return uint8(170 + 85*math.Cos(float64(n)*2.39996-third*2*math.Pi/3)) }
	return color.NRGBA{channel(0), channel(1), channel(2), 255}
}
