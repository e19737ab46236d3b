package indoor

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strconv"

	"github.com/golang/geo/r2"

	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

var (
	markColor   = color.NRGBA{255, 228, 92, 255}
	hiddenColor = color.NRGBA{215, 215, 215, 255}
	doorColor   = color.NRGBA{150, 60, 170, 255}
	axisColors  = [2]color.NRGBA{{205, 30, 30, 255}, {10, 130, 50, 255}}
	boxColors   = [2]color.NRGBA{{30, 100, 210, 255}, {225, 110, 0, 255}}
)

// pixel returns where a point of the floor is in a view.
func pixel(v raster.View, p r2.Point) image.Point {
	x, y, _ := v.Project(plan.Lift(p, 0)) // every camera has the whole floor before it
	return image.Pt(int(x), int(y))
}

func outline(dst draw.Image, v raster.View, corners [4]r2.Point, c color.Color) {
	for i, from := range corners {
		raster.Line(dst, pixel(v, from), pixel(v, corners[(i+1)%4]), 3, c)
	}
}

// sketch draws the room and each object's footprint as boxes, with a legend.
func (st *stage) sketch(v raster.View) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, v.Width, v.Height))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	outline(picture, v, frame{room: st.room}.corners(), color.Black)
	for i, o := range st.objects {
		corners, c := plan.Of(o.Bounds()).Corners(), boxColors[i%2]
		box := image.Rectangle{pixel(v, corners[0]), pixel(v, corners[2])}.Canon()
		draw.Draw(picture, box, image.NewUniform(color.NRGBA{c.R, c.G, c.B, 70}), image.Point{}, draw.Over)
		outline(picture, v, corners, c)
		legend := raster.Label{Text: o.Name, Size: 17, Bold: true, Color: color.White, Background: c}
		legend.Shorten(v.Width/3).Draw(picture, image.Pt(v.Width*(i+1)/3, 20))
	}
	return picture
}

// annotate returns a copy of a view with the axes, the doorways, and the marks or the corners' coordinates.
func (st *stage) annotate(v *rendering, f frame, flat bool) *image.NRGBA {
	picture := &image.NRGBA{Pix: slices.Clone(v.picture.Pix), Stride: v.picture.Stride, Rect: v.picture.Rect}
	var labels []raster.Label
	var points []image.Point
	put := func(text string, size float64, ink, plate color.Color, at r2.Point) {
		labels = append(labels, raster.Label{Text: text, Size: size, Bold: true, Color: ink, Background: plate})
		points = append(points, pixel(v.View, at))
	}
	if f.marked() { // first, so that it is never a mark that makes way
		size := markSize(v.View, f.grid)
		for _, m := range f.grid.all() {
			plate, at := markColor, pixel(v.View, m.at)
			if id := v.mask.At(at.X, at.Y); id != raster.None && id < len(st.objects) && (flat || st.objects[id].Bounds().Max.Z > 0.02) {
				plate = hiddenColor
			}
			put(strconv.Itoa(m.number), size, color.Black, plate, m.at)
		}
	}
	longer := max(st.room.Width, st.room.Depth)
	for _, corner := range f.corners() {
		if !f.marked() {
			put(pair(f.point(corner)), 16, color.Black, color.White, corner)
		}
	}
	origin := f.corners()[0].Sub(r2.Point{X: 1, Y: 1}.Mul(0.035 * longer))
	for i, along := range []r2.Point{{X: 1}, {Y: 1}} {
		tip := origin.Add(along.Mul(0.25 * longer))
		arrow(picture, pixel(v.View, origin), pixel(v.View, tip), axisColors[i])
		put("XY"[i:i+1], 16, color.White, axisColors[i], tip.Add(along.Mul(0.04*longer)))
	}
	for _, o := range st.room.Openings {
		if o.Kind == "door" {
			middle, along := doorway(st.room, o)
			raster.Line(picture, pixel(v.View, middle.Sub(along)), pixel(v.View, middle.Add(along)), 5, doorColor)
			put("door", 14, color.White, doorColor, middle.Sub(plan.Flat(o.Wall.Inward()).Mul(0.12)))
		}
	}
	raster.Annotate(picture, labels, points)
	return picture
}

// doorway returns the middle of a door's threshold, and the way from there to one end.
func doorway(room *scene.Room, o scene.Opening) (middle, along r2.Point) {
	inward := plan.Flat(o.Wall.Inward())
	return plan.Flat(room.Hole(o).Center()).Add(inward.Mul(scene.WallThickness / 2)), inward.Ortho().Mul(o.Width / 2)
}

// markSize returns the largest size of type at which no mark covers another.
func markSize(v raster.View, g grid) float64 {
	const largest, smallest = 17, 11
	for size := float64(largest); size > smallest; size-- {
		var plates []image.Rectangle
		if !slices.ContainsFunc(g.all(), func(m mark) bool {
			plate := raster.Label{Text: "88", Size: size, Bold: true}.Bounds(pixel(v, m.at))
			plates = append(plates, plate)
			return slices.ContainsFunc(plates[:len(plates)-1], plate.Inset(-2).Overlaps)
		}) {
			return size
		}
	}
	return smallest
}

func arrow(dst draw.Image, from, to image.Point, c color.Color) {
	raster.Line(dst, from, to, 3, c)
	back := math.Atan2(float64(from.Y-to.Y), float64(from.X-to.X))
	for _, turn := range []float64{-0.45, 0.45} {
		raster.Line(dst, to, to.Add(image.Pt(int(14*math.Cos(back+turn)), int(14*math.Sin(back+turn)))), 3, c)
	}
}
