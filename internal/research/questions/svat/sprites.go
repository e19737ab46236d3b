package svat

import (
	"context"
	"embed"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"sync"

	"setpiece/geom"
	"setpiece/internal/knowledge"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
	"setpiece/scenegraph"
)

//go:embed objects.toml
var data embed.FS

type objectSet struct {
	Set   string
	Names []string
}

var objectSets = knowledge.Define(data, func(files []knowledge.File[struct{ Sprites []objectSet }]) (all []objectSet, _ error) {
	for _, f := range files {
		all = append(all, f.Data.Sprites...)
	}
	return all, nil
})

// Sizes in pixels.
const side, spriteSide = 384, 76

// names returns the objects of a set.
func names(set string) (list []string) {
	if set == "shape" || set == "tshape" {
		return []string{"circle", "square", "triangle", "pentagon", "star"}
	}
	for _, s := range objectSets() {
		if s.Set == set || set == "hard" {
			list = append(list, s.Names...)
		}
	}
	return list
}

// An artist draws objects and backgrounds. It renders each model and each room once.
type artist struct {
	job   *questions.Job
	drawn sync.Map // of func() (*image.NRGBA, error)
}

func (a *artist) once(key string, draw func() (*image.NRGBA, error)) (*image.NRGBA, error) {
	f, _ := a.drawn.LoadOrStore(key, sync.OnceValues(draw))
	return f.(func() (*image.NRGBA, error))()
}

// sprite returns an object on a clear square, centred.
func (a *artist) sprite(ctx context.Context, set, name string, random *rand.Rand) (*image.NRGBA, error) {
	if set == "shape" || set == "tshape" {
		paint := flat(hue(random, 110, 100))
		if set == "tshape" {
			paint = weave(random, hue(random, 70, 60), hue(random, 205, 50), 5)
		}
		return shape(name, paint), nil
	}
	return a.once(name, func() (*image.NRGBA, error) {
		r, err := a.job.Compose(ctx, &scenegraph.Graph{Objects: []scenegraph.Object{{ID: "thing", Name: name, Asset: "builtin:" + name}}}, 1)
		if err != nil {
			return nil, err
		}
		o, elevation := r.Scene.Objects[0], 0.35
		if size := o.Bounds().Size(); size.Z < 0.3*max(size.X, size.Y) { // what lies flat is known from above
			elevation = 1.2
		}
		view := raster.View{Camera: raster.Fit{From: raster.Direction(0.6, elevation), Margin: 0.03}.Points(vertices(o.Instance)), Width: spriteSide, Height: spriteSide}
		return raster.New([]geom.Instance{o.Instance}).Picture(view, raster.Style{Outline: true, Supersample: 3}), nil
	})
}

// A paint gives the colour of each pixel.
type paint func(x, y int) color.NRGBA

func flat(c color.NRGBA) paint { return func(int, int) color.NRGBA { return c } }

// hue returns a colour whose channels are spread about a level.
func hue(random *rand.Rand, level, spread float64) color.NRGBA {
	angle := 2 * math.Pi * random.Float64()
	channel := func(third float64) uint8 { return uint8(level + spread*math.Cos(angle+third*2*math.Pi/3)) }
	return color.NRGBA{channel(0), channel(1), channel(2), 255}
}

// weave returns stripes, checks or dots of two colours, with a period of twice a step.
func weave(random *rand.Rand, a, b color.NRGBA, step int) paint {
	style := random.IntN(3)
	return func(x, y int) color.NRGBA {
		dx, dy := x%(2*step)-step, y%(2*step)-step
		if []bool{(x+y)/step%2 == 0, (x/step+y/step)%2 == 0, 2*(dx*dx+dy*dy) < step*step}[style] {
			return a
		}
		return b
	}
}

// shape draws a figure with a dark edge, from its signed distance.
func shape(name string, fill paint) *image.NRGBA {
	const radius, edge = spriteSide/2 - 2, 2
	picture := image.NewNRGBA(image.Rect(0, 0, spriteSide, spriteSide))
	corners := map[string]float64{"square": 4, "triangle": 3, "pentagon": 5, "star": 5}[name]
	for y := range spriteSide {
		for x := range spriteSide {
			dx, dy := float64(x)+0.5-spriteSide/2, float64(y)+0.5-spriteSide/2
			r, angle := math.Hypot(dx, dy), math.Atan2(dx, -dy)
			if name == "square" {
				angle += math.Pi / 4
			}
			outside := r - 0.85*radius
			if corners > 0 {
				lean := math.Pi / corners // of a side's normal from the corner's direction
				if name == "star" {
					lean *= 2
				}
				outside = r*math.Cos(math.Abs(math.Remainder(angle, 2*math.Pi/corners))-lean) - radius*math.Cos(lean)
			}
			c := fill(x, y)
			if outside > -edge {
				c = color.NRGBA{30, 30, 30, uint8(255 * min(1, max(0, 0.5-outside)))}
			}
			picture.SetNRGBA(x, y, c)
		}
	}
	return picture
}
