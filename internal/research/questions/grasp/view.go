package grasp

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece"
	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
	"setpiece/internal/spatial/measure"
)

const (
	// handy is the longest side, in metres, of a thing that a gripper might take.
	handy = 0.5
	// A thing can be asked about when this many pixels, and this share of it, are in sight.
	leastPixels, leastShare = 350, 0.6
	width, height           = 1024, 768
	// A clutter has the things within these distances, in metres, of one of them: a table top, but
	// not the floor below it.
	reachAcross, reachUp = 1.35, 0.15
	// With fewer things there is no choice, and with more their marks crowd.
	leastThings, mostThings = 3, 24
)

// A thing is a small object, as the camera sees it.
type thing struct {
	*measure.Item
	name, color string
	mark        int      // zero if it is out of sight
	at          r2.Point // the middle of its pixels
	plain       bool     // enough of it shows to ask about it
}

// A clutter is the small things of one part of a scene. Masks index things, and then what is around them.
type clutter struct {
	things  []*thing
	world   *measure.World
	bounds  geom.Box
	drawing *raster.Scene
	view    raster.View
	mask    *raster.Mask
	saved   []string
}

// newClutter takes the small things that stand on about one level round a random one of them.
func newClutter(r *setpiece.Result, random *rand.Rand) (*clutter, bool) {
	world, items, _ := measure.Load(r.Scene)
	small := slices.DeleteFunc(slices.Clone(items), func(it *measure.Item) bool { return it.Fixed || it.Box.Extent() > handy })
	if len(small) < leastThings {
		return nil, false
	}
	c := &clutter{world: world, bounds: geom.EmptyBox()}
	middle, reach := questions.Pick(random, small).Box, r3.Vector{X: reachAcross, Y: reachAcross, Z: reachUp}
	region := geom.Box{Min: middle.Min.Sub(reach), Max: middle.Max.Add(reach)}
	var instances, around []geom.Instance
	var corners []r3.Vector
	for i, it := range items {
		if o := r.Scene.Objects[i]; slices.Contains(small, it) && it.Box.Meets(region) {
			t := &thing{Item: it, name: o.Name}
			if asked := r.Graph.Object(o.Object); asked != nil {
				t.color = asked.Color
			}
			box := it.Box.Corners()
			c.things, c.bounds, instances, corners = append(c.things, t), c.bounds.Union(it.Box), append(instances, o.Instance), append(corners, box[:]...)
		} else if !it.Fixed && it.Box.Extent() > handy && it.Box.Meets(region) {
			around = append(around, o.Instance)
		}
	}
	if len(c.things) < leastThings || len(c.things) > mostThings {
		return nil, false
	}
	c.drawing = raster.New(slices.Concat(instances, around, []geom.Instance{questions.Tabletop(c.bounds.Grow(10))}))
	fit := raster.Fit{From: raster.Direction(0, 55*math.Pi/180), Field: 0.5, Aspect: float64(width) / height, Margin: 0.03}
	c.view = raster.View{Camera: fit.Points(corners), Width: width, Height: height}
	c.mask = c.drawing.Mask(c.view)
	c.survey(random)
	return c, true
}

// survey finds how each thing shows, and numbers at random those that show at all.
func (c *clutter) survey(random *rand.Rand) {
	counts := c.mask.Counts()
	for p, id := range c.mask.IDs {
		if id != raster.None && int(id) < len(c.things) {
			c.things[id].at = c.things[id].at.Add(r2.Point{X: float64(p % width), Y: float64(p / width)}.Mul(1 / float64(counts[id])))
		}
	}
	mark := 0
	for _, i := range random.Perm(len(c.things)) {
		if t := c.things[i]; counts[i] > 0 {
			whole := c.drawing.Only(func(other int) bool { return other == i }).Mask(c.view).Counts()[i]
			mark++
			t.mark, t.plain = mark, counts[i] >= leastPixels && float64(counts[i]) >= leastShare*float64(whole)
		}
	}
}

// visible returns the things that have a mark.
func (c *clutter) visible() []*thing {
	return slices.DeleteFunc(slices.Clone(c.things), func(t *thing) bool { return t.mark == 0 })
}

// tint returns the colour of a mark. Steps of the golden angle keep near numbers far apart in hue.
func tint(mark int) color.NRGBA {
	channel := func(phase float64) uint8 { return uint8(115 + 105*math.Cos(2.39996*float64(mark)-phase)) }
	return color.NRGBA{channel(0), channel(2 * math.Pi / 3), channel(4 * math.Pi / 3), 255}
}

func badge(mark int) raster.Label {
	c, ink := tint(mark), color.Color(color.White)
	if color.GrayModel.Convert(c).(color.Gray).Y > 135 {
		ink = color.Black
	}
	return raster.Label{Text: strconv.Itoa(mark), Size: 19, Bold: true, Color: ink, Background: c}
}

// marked tints and outlines each thing of a picture in the colour of its number.
func (c *clutter) marked(plain *image.NRGBA, mask *raster.Mask) *image.NRGBA {
	picture := &image.NRGBA{Pix: slices.Clone(plain.Pix), Stride: plain.Stride, Rect: plain.Rect}
	for p, id := range mask.IDs {
		if id == raster.None || int(id) >= len(c.things) || c.things[id].mark == 0 {
			continue
		}
		x, y, weight, paint := p%mask.Width, p/mask.Width, 0.3, tint(c.things[id].mark)
		if i := int(id); mask.At(x-2, y) != i || mask.At(x+2, y) != i || mask.At(x, y-2) != i || mask.At(x, y+2) != i {
			weight = 1
		}
		for channel, v := range []uint8{paint.R, paint.G, paint.B} {
			at := picture.PixOffset(x, y) + channel
			picture.Pix[at] = uint8(weight*float64(v) + (1-weight)*float64(picture.Pix[at]))
		}
	}
	var labels []raster.Label
	var points []image.Point
	for i, anchor := range mask.Anchors()[:len(c.things)] {
		if anchor.Room > 0 && c.things[i].mark > 0 {
			labels, points = append(labels, badge(c.things[i].mark)), append(points, anchor.Point)
		}
	}
	pin(picture, labels, points)
	return picture
}

// pin paints labels with a white rim, which sets each off from the tint that it shares.
func pin(picture *image.NRGBA, labels []raster.Label, points []image.Point) {
	for i, plate := range raster.Annotate(picture, labels, points) {
		if !plate.Empty() {
			draw.Draw(picture, plate.Inset(-2), image.White, image.Point{}, draw.Src)
			labels[i].Draw(picture, plate.Min.Add(plate.Size().Div(2)))
		}
	}
}

// marks returns a picture in which each pixel is the mark of what it shows, or zero.
func (c *clutter) marks() *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	for p, id := range c.mask.IDs {
		if id != raster.None && int(id) < len(c.things) {
			picture.Pix[p] = uint8(c.things[id].mark)
		}
	}
	return picture
}

// ids returns the id in the scene of the thing with each mark.
func (c *clutter) ids() map[int]string {
	ids := map[int]string{}
	for _, t := range c.visible() {
		ids[t.mark] = t.ID
	}
	return ids
}

// overhead returns an orthographic view of a box from straight above.
func overhead(b geom.Box, w, h int) raster.View {
	return raster.View{Camera: raster.Fit{From: r3.Vector{Z: 1}, Aspect: float64(w) / float64(h), Margin: 0.03}.Box(b), Width: w, Height: h}
}
