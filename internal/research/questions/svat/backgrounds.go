package svat

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece"
	"setpiece/geom"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/questions"
	"setpiece/internal/spatial/framing"
	"setpiece/scenegraph"
)

// roomsPerLevel is how many different rooms are rendered for each of the last two levels.
const roomsPerLevel = 12

// background returns a picture of a level: white, one colour, a pattern, a room with one piece of
// furniture, or a furnished place.
func (a *artist) background(ctx context.Context, level string, random *rand.Rand) (*image.NRGBA, error) {
	var fill paint
	switch level {
	case "1":
		fill = flat(color.NRGBA{255, 255, 255, 255})
	case "2":
		fill = flat(hue(random, 205, 45))
	case "3":
		fill = weave(random, hue(random, 205, 35), hue(random, 180, 35), 12+random.IntN(24))
	default:
		n := random.IntN(roomsPerLevel)
		return a.once(fmt.Sprint("room ", level, n), func() (*image.NRGBA, error) { return a.room(ctx, level == "5", n) })
	}
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		picture.SetNRGBA(i%side, i/side, fill(i%side, i/side))
	}
	return picture, nil
}

// scene returns any place, or else a room with one piece of furniture.
func (a *artist) scene(ctx context.Context, furnished bool, n int) (*setpiece.Result, error) {
	random := a.job.Rand("background", n)
	if furnished {
		return a.job.Somewhere(ctx, random)
	}
	return a.job.Compose(ctx, &scenegraph.Graph{
		Room:    &scenegraph.Room{Type: []string{"bedroom", "living room", "kitchen", "dining room"}[n%4]},
		Objects: []scenegraph.Object{{ID: "piece", Name: []string{"sofa", "dresser", "bookcase", "table"}[n%4]}},
	}, random.Uint64()>>32)
}

// room is paled, so that no furniture is taken for one of the objects before it.
func (a *artist) room(ctx context.Context, furnished bool, n int) (*image.NRGBA, error) {
	r, err := a.scene(ctx, furnished, n)
	if err != nil {
		return nil, err
	}
	a.job.Credit(r)
	stage := framing.New(r.Graph, r.Scene)
	var instances []geom.Instance
	aim := stage.EyeLevel
	if furnished {
		aim = stage.Hero
	}
	shot := aim(1)
	if r.Scene.Room != nil {
		instances = append(instances, questions.Floor(r.Scene.Room.Inside()))
	}
	for _, o := range stage.Objects {
		if !slices.Contains(shot.Hide, o.ID) {
			instances = append(instances, o.Instance)
		}
	}
	picture := raster.New(instances).Picture(raster.View{Camera: shot.Camera, Width: side, Height: side}, questions.Look())
	for i, v := range picture.Pix {
		picture.Pix[i] = 255 - uint8(0.6*float64(255-v))
	}
	return picture, nil
}

func vertices(in geom.Instance) (points []r3.Vector) {
	for _, part := range in.Mesh.Parts {
		for _, v := range part.Positions {
			points = append(points, in.World(v))
		}
	}
	return points
}
