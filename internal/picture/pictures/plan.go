package pictures

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/scene"
)

// floorLevel is the height, in metres, below which a thing stands on the floor or a rug.
const floorLevel = 0.02

var (
	ink     = color.NRGBA{45, 48, 54, 255}
	pencil  = color.NRGBA{120, 126, 136, 255}
	paper   = color.NRGBA{246, 244, 239, 255}
	glazing = color.NRGBA{170, 208, 236, 255}
	plate   = color.NRGBA{255, 255, 255, 225}
)

// A plan is a floor plan being drawn.
type plan struct {
	*image.NRGBA
	view raster.View
	room *scene.Room
	text float64 // the size of labels
}

// Plan draws the floor plan of a scene that has a room, with names and dimensions. Its longer side
// has so many pixels.
func Plan(s *scene.Scene, pixels int) *image.NRGBA {
	r := s.Room
	margin := scene.WallThickness + 0.13*max(r.Width, r.Depth)
	width, depth := r.Width+2*margin, r.Depth+2*margin
	scale := float64(pixels) / max(width, depth)
	camera := geom.Camera{Position: r3.Vector{Z: s.Bounds().Max.Z + 1}, Height: depth}
	p := plan{view: raster.View{Camera: camera, Width: int(width * scale), Height: int(depth * scale)}, room: r, text: float64(pixels) / 72}
	p.NRGBA = image.NewNRGBA(image.Rect(0, 0, p.view.Width, p.view.Height))
	draw.Draw(p, p.Rect, image.White, image.Point{}, draw.Src)
	p.fill(r.Inside().Grow(scene.WallThickness), ink)
	p.fill(r.Inside(), paper)

	furniture := slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool {
		return slices.ContainsFunc(r.Openings, func(hole scene.Opening) bool { return hole.ID == o.ID })
	})
	instances := make([]geom.Instance, len(furniture))
	for i, o := range furniture {
		instances[i] = o.Instance
	}
	drawing := raster.New(instances)
	draw.Draw(p, p.Rect, drawing.Picture(p.view, raster.Style{Outline: true, Supersample: 2}), image.Point{}, draw.Over)
	inside, offset := r.Inside(), scene.WallThickness+0.62*(margin-scene.WallThickness)
	p.dimension(inside.Min, r3.Vector{X: r.Width}, r3.Vector{Y: -offset})
	p.dimension(inside.Min, r3.Vector{Y: r.Depth}, r3.Vector{X: -offset})
	for _, o := range r.Openings {
		p.opening(o)
	}
	title := fmt.Sprintf("%s · %.1f m² · %.2f m high", cmp.Or(r.Type, "room"), r.Width*r.Depth, r.Height)
	raster.Label{Text: title, Size: 1.35 * p.text, Bold: true, Color: ink}.Shorten(p.view.Width).Draw(p, p.at(r3.Vector{Y: inside.Max.Y + offset}))
	p.name(furniture, drawing.Mask(p.view).Anchors())
	return p.NRGBA
}

func (p plan) at(v r3.Vector) image.Point {
	x, y, _ := p.view.Project(r3.Vector{X: v.X, Y: v.Y})
	return image.Pt(int(math.Round(x)), int(math.Round(y)))
}

func (p plan) fill(b geom.Box, c color.Color) {
	draw.Draw(p, image.Rectangle{p.at(b.Min), p.at(b.Max)}.Canon(), image.NewUniform(c), image.Point{}, draw.Src)
}

func (p plan) line(from, to r3.Vector, width float64, c color.Color) {
	raster.Line(p, p.at(from), p.at(to), width, c)
}

// opening draws a window as glass, and a door with the floor that it sweeps.
func (p plan) opening(o scene.Opening) {
	hole, inward := p.room.Hole(o), o.Wall.Inward()
	along := inward.Cross(r3.Vector{Z: 1}).Mul(o.Width)
	start := hole.Center().Sub(along.Mul(0.5))
	label := raster.Label{Text: fmt.Sprintf("%s %.2f m", o.Kind, o.Width), Size: 0.85 * p.text, Color: pencil, Background: color.White}
	size := label.Bounds(image.Point{}).Size()
	offset := image.Pt(int(-inward.X)*(size.X/2+4), int(inward.Y)*(size.Y/2+4))
	label.Draw(p, p.at(hole.Center().Sub(inward.Mul(scene.WallThickness/2))).Add(offset))
	if o.Kind != "door" {
		p.fill(hole, glazing)
		p.line(start, start.Add(along), 1.5, ink)
		return
	}
	p.fill(hole, paper)
	if start.Norm2() < start.Add(along).Norm2() { // the hinge is on the side of the nearer corner
		start, along = start.Add(along), along.Mul(-1)
	}
	hinge := start.Add(inward.Mul(scene.WallThickness / 2))
	const steps = 12
	edge := func(i int) r3.Vector {
		sin, cos := math.Sincos(float64(i) / steps * math.Pi / 2)
		return hinge.Add(along.Mul(cos)).Add(inward.Mul(o.Width * sin))
	}
	for i := range steps {
		p.line(edge(i), edge(i+1), 1, pencil)
	}
	p.line(hinge, edge(steps), 3, ink)
}

// dimension marks the length of span, which starts at from, on a line set off to one side.
func (p plan) dimension(from, span, aside r3.Vector) {
	start, tick := from.Add(aside), aside.Mul(0.1)
	p.line(start, start.Add(span), 1, pencil)
	for _, end := range []r3.Vector{start, start.Add(span)} {
		p.line(end.Sub(tick), end.Add(tick), 1, pencil)
	}
	label := raster.Label{Text: fmt.Sprintf("%.2f m", span.Norm()), Size: 1.1 * p.text, Bold: true, Color: ink, Background: color.White}
	// Off centre, it stays clear of the label of a door or window in the middle of the wall.
	label.Draw(p, p.at(start.Add(span.Mul(0.35))))
}

// name labels each object, and gives the width and depth of those that stand on the floor. Copies
// that share a shelf or a table share a label.
func (p plan) name(objects []scene.Object, anchors []raster.Anchor) {
	group := func(o scene.Object) [2]string {
		if len(o.RestingOn) == 0 || o.Position.Z < floorLevel {
			return [2]string{o.ID}
		}
		return [2]string{o.Object, o.RestingOn[0]}
	}
	counts := map[[2]string]int{}
	for _, o := range objects {
		counts[group(o)]++
	}
	var labels []raster.Label
	var points []image.Point
	for i, o := range objects {
		n := counts[group(o)]
		delete(counts, group(o))
		if n == 0 {
			continue
		}
		label := raster.Label{Text: o.Name, Size: 0.9 * p.text, Color: ink, Background: plate}.Shorten(p.view.Width / 4)
		box, point := o.Bounds(), anchors[i].Point
		if size := (geom.Instance{Mesh: o.Mesh, Scale: o.Scale}).Bounds().Size(); n > 1 {
			label.Text = fmt.Sprintf("%d × %s", n, label.Text)
		} else if box.Min.Z < floorLevel && max(size.X, size.Y) > 0.7 {
			label.Text += fmt.Sprintf(" %.2f × %.2f", size.X, size.Y)
		}
		if anchors[i].Room == 0 {
			point = p.at(box.Center())
		}
		labels, points = append(labels, label), append(points, point)
	}
	raster.Annotate(p, labels, points)
}
