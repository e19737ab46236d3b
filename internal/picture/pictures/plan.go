package pictures

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"
	"golang.org/x/image/vector"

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
	text float64 // the size of labels
}

// Plan draws the floor plan of a scene that has a room or spaces, with names and dimensions. Its longer side
// has so many pixels.
func Plan(s *scene.Scene, pixels int) *image.NRGBA {
	rooms, inside, area, filled := s.Rooms(), geom.EmptyBox(), 0.0, map[string]bool{}
	for _, r := range rooms {
		inside, area = inside.Union(r.Inside()), area+r.Outline().Area()
		for _, o := range r.Openings {
			filled[o.ID] = true
		}
	}
	size, title := inside.Size(), cmp.Or(rooms[0].Type, "room")
	if s.Site != nil && len(rooms) > 1 {
		title, area = cmp.Or(s.Site.Type, "floor"), 0
		for _, space := range s.Site.Spaces {
			area += space.Outline.Tidy().Area()
		}
	}
	margin := scene.WallThickness + 0.13*max(size.X, size.Y)
	width, depth := size.X+2*margin, size.Y+2*margin
	scale, middle := float64(pixels)/max(width, depth), r3.Vector{X: inside.Center().X, Y: inside.Center().Y}
	camera := geom.Camera{Position: middle.Add(r3.Vector{Z: s.Bounds().Max.Z + 1}), Target: middle, Height: depth}
	p := plan{view: raster.View{Camera: camera, Width: int(width * scale), Height: int(depth * scale)}, text: float64(pixels) / 72}
	p.NRGBA = image.NewNRGBA(image.Rect(0, 0, p.view.Width, p.view.Height))
	draw.Draw(p, p.Rect, image.White, image.Point{}, draw.Src)
	for _, r := range rooms {
		p.fill(r.Outline(), paper)
		for _, f := range r.Faces() {
			p.fill(f.Plan(f.Slab(r.Height)), ink)
		}
	}

	furniture := slices.DeleteFunc(slices.Clone(s.Objects), func(o scene.Object) bool { return filled[o.ID] })
	instances := make([]geom.Instance, len(furniture))
	for i, o := range furniture {
		instances[i] = o.Instance
	}
	drawing := raster.New(instances)
	draw.Draw(p, p.Rect, drawing.Picture(p.view, raster.Style{Outline: true, Supersample: 2}), image.Point{}, draw.Over)
	offset := scene.WallThickness + 0.62*(margin-scene.WallThickness)
	p.dimension(inside.Min, r3.Vector{X: size.X}, r3.Vector{Y: -offset})
	p.dimension(inside.Min, r3.Vector{Y: size.Y}, r3.Vector{X: -offset})
	for _, r := range rooms {
		for _, o := range r.Openings {
			p.opening(r.Face(o.Wall), o)
		}
	}
	title = fmt.Sprintf("%s · %.1f m² · %.2f m high", title, area, size.Z)
	raster.Label{Text: title, Size: 1.35 * p.text, Bold: true, Color: ink}.Shorten(p.view.Width).Draw(p, p.at(r3.Vector{X: middle.X, Y: inside.Max.Y + offset}))
	if len(rooms) == 1 {
		p.name(furniture, drawing.Mask(p.view).Anchors())
	}
	for i := 0; len(rooms) > 1 && i < len(rooms); i++ {
		p.nameSpace(rooms[i])
	}
	return p.NRGBA
}

// nameSpace gives a space its type, and the size of its inside.
func (p plan) nameSpace(r *scene.Room) {
	at := p.at(r.Inside().Center())
	raster.Label{Text: r.Type, Size: p.text, Bold: true, Color: ink, Background: plate}.Shorten(p.view.Width/4).Draw(p, at.Sub(image.Pt(0, int(0.75*p.text))))
	size := fmt.Sprintf("%.2f × %.2f · %.1f m²", r.Width, r.Depth, r.Outline().Area())
	raster.Label{Text: size, Size: 0.8 * p.text, Color: ink, Background: plate}.Draw(p, at.Add(image.Pt(0, int(0.75*p.text))))
}

func (p plan) at(v r3.Vector) image.Point {
	x, y, _ := p.view.Project(r3.Vector{X: v.X, Y: v.Y})
	return image.Pt(int(math.Round(x)), int(math.Round(y)))
}

func (p plan) fill(outline geom.Polygon, c color.Color) {
	corners := make([]image.Point, len(outline))
	var box image.Rectangle
	for i, at := range outline {
		corners[i] = p.at(r3.Vector{X: at.X, Y: at.Y})
		box = box.Union(image.Rectangle{corners[i], corners[i].Add(image.Pt(1, 1))})
	}
	shape := vector.NewRasterizer(box.Dx(), box.Dy())
	for i, at := range corners {
		if at = at.Sub(box.Min); i == 0 {
			shape.MoveTo(float32(at.X), float32(at.Y))
		}
		shape.LineTo(float32(at.X), float32(at.Y))
	}
	shape.ClosePath()
	shape.Draw(p, box, image.NewUniform(c), image.Point{})
}

func (p plan) line(from, to r3.Vector, width float64, c color.Color) {
	raster.Line(p, p.at(from), p.at(to), width, c)
}

// opening draws a window as glass, and a door with the floor that it sweeps.
func (p plan) opening(f scene.Face, o scene.Opening) {
	flat := func(v r2.Point) r3.Vector { return r3.Vector{X: v.X, Y: v.Y} }
	inward, middle := flat(f.Inward), flat(f.At(o.Center).Sub(f.Inward.Mul(scene.WallThickness/2)))
	along := flat(f.Along).Mul(o.Width)
	start := middle.Sub(along.Mul(0.5))
	if f.Outer {
		label := raster.Label{Text: fmt.Sprintf("%s %.2f m", o.Kind, o.Width), Size: 0.85 * p.text, Color: pencil, Background: color.White}
		size := label.Bounds(image.Point{}).Size()
		offset := image.Pt(int(-inward.X*float64(size.X/2+4)), int(inward.Y*float64(size.Y/2+4)))
		label.Draw(p, p.at(middle.Sub(inward.Mul(scene.WallThickness/2))).Add(offset))
	}
	if o.Kind == scene.Window {
		p.fill(f.Plan(f.Hole(o)), glazing)
		p.line(start, start.Add(along), 1.5, ink)
		return
	}
	if p.fill(f.Plan(f.Hole(o)), paper); o.ID == "" {
		return
	}
	if middle.Sub(flat(f.Middle)).Dot(along) > 0 { // the hinge is on the side of the nearer corner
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
