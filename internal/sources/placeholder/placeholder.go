// Package placeholder stands in for any object with a box of its size that bears its name.
package placeholder

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/mesh/texture"
	"setpiece/internal/picture/raster"
	"setpiece/internal/sources/catalog"
	"setpiece/scenegraph"
)

const scheme = "placeholder:"

// A Source is the "placeholder" source. It serves every request.
type Source struct{ Cache *meshcache.Cache }

// Name implements [assets.Source].
func (Source) Name() string { return "placeholder" }

// Find implements [assets.Source].
func (s Source) Find(_ context.Context, req assets.Request) (*assets.Model, error) {
	name := req.Object.Name
	size := catalog.TypicalSize(req)
	open := slices.Contains(req.Needs, scenegraph.In)
	entry, err := s.Cache.Remember(fmt.Sprint(scheme, name, size, open), func() (meshcache.Entry, error) {
		return meshcache.Entry{Mesh: box(name, size, open)}, nil
	})
	warning := catalog.Substitute(diagnostic.Placeholder, name, "a labelled box")
	return &assets.Model{ID: scheme + name, Source: s.Name(), Mesh: entry.Mesh, SizeGuessed: true, Warnings: diagnostic.List{warning}}, err
}

// Open implements [assets.Opener].
func (s Source) Open(ctx context.Context, req assets.Request) (*assets.Model, error) {
	name, ok := strings.CutPrefix(req.Object.Asset, scheme)
	if !ok {
		return nil, assets.ErrNotFound
	}
	req.Object.Name = name
	return s.Find(ctx, req)
}

// box returns a box with the name on each face. An open one has a floor and walls, but no lid.
func box(name string, size r3.Vector, open bool) *geom.Mesh {
	x, y, z := r3.Vector{X: size.X}, r3.Vector{Y: size.Y}, r3.Vector{Z: size.Z}
	low := r3.Vector{X: -size.X / 2, Y: -size.Y / 2}
	faces := [][3]r3.Vector{ // the bottom left corner, then right and up as seen from outside
		{low, x, z}, {low.Add(x), y, z}, {low.Add(x).Add(y), x.Mul(-1), z}, {low.Add(y), y.Mul(-1), z},
		{low.Add(y), x, y.Mul(-1)}, {low.Add(z), x, y},
	}
	if open {
		faces = faces[:5]
	}
	mesh := &geom.Mesh{}
	materials := map[float64]*geom.Material{}
	for _, f := range faces {
		corner, right, up := f[0], f[1], f[2]
		aspect := right.Norm() / up.Norm()
		if materials[aspect] == nil {
			materials[aspect] = &geom.Material{Name: "label", Color: [4]float64{1, 1, 1, 1}, Roughness: 0.9, ColorMap: label(name, aspect)}
		}
		mesh.Parts = append(mesh.Parts, geom.Part{
			Positions: []geom.Vertex{geom.VertexOf(corner), geom.VertexOf(corner.Add(right)), geom.VertexOf(corner.Add(right).Add(up)), geom.VertexOf(corner.Add(up))},
			UVs:       [][2]float32{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
			Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}},
			Material:  materials[aspect],
		})
	}
	return mesh
}

// label draws the name in a frame, for a face whose width over its height is aspect.
func label(name string, aspect float64) *geom.Texture {
	const side, frame = 256.0, 3
	width, height := int(max(side*min(aspect, 1), 16)), int(max(side/max(aspect, 1), 16))
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 140}), image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect.Inset(frame), image.NewUniform(color.NRGBA{R: 226, G: 220, B: 206, A: 255}), image.Point{}, draw.Src)
	text := raster.Label{Text: name, Size: min(float64(height)/2, 56), Bold: true, Color: color.Gray{Y: 40}}
	room := width * 85 / 100
	if needed := text.Bounds(image.Point{}).Dx(); needed > room {
		text.Size = max(float64(int(text.Size)*room/needed-1), 9)
	}
	text.Shorten(room).Draw(picture, image.Pt(width/2, height/2))
	return texture.PNG(picture)
}
