// Package pattern covers plain surfaces with brickwork, tiles, leaves and the like. A pattern is a
// grey picture of a real size, so a surface keeps its own colour and can be given another.
package pattern

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
)

// side is that of each picture, in pixels.
const side = 256

type pattern struct {
	metres  float64 // that one side of the picture covers
	picture func() *geom.Texture
}

// A shading gives the lightness, up to 1, at a point of the unit square. V runs down the surface.
type shading func(u, v float64) float64

var patterns = map[string]pattern{
	"brick":  drawn(1.5, courses(6, 16, 0.16, 0.8, 1)),
	"blocks": drawn(3.2, courses(5, 10, 0.09, 0.93, 0.68)),
	"tiles":  drawn(2.4, tiles),
	"boards": drawn(1.6, func(_, v float64) float64 { return strips(v, 8) }),
	"planks": drawn(2.2, func(u, _ float64) float64 { return strips(u, 8) }),
	"ribs":   drawn(2.4, func(u, _ float64) float64 { return 0.91 + 0.09*math.Sin(2*math.Pi*8*u) }),
	"straw":  drawn(1.6, straw),
	"rubble": drawn(2, cells(6, 9, func(near, next, tone float64) float64 { return min(0.6+3*(next-near), 0.8+0.2*tone) })),
	"leaves": drawn(1.8, cells(18, 20, func(near, _, tone float64) float64 { return 0.8 + 0.24*tone - 0.3*near*near })),
}

// Names returns the patterns that there are.
func Names() []string { return slices.Sorted(maps.Keys(patterns)) }

func drawn(metres float64, shade shading) pattern {
	return pattern{metres, sync.OnceValue(func() *geom.Texture {
		picture := image.NewGray(image.Rect(0, 0, side, side))
		for i := range picture.Pix {
			picture.Pix[i] = uint8(255 * min(max(shade(float64(i%side)/side, float64(i/side)/side), 0), 1))
		}
		return texture.PNG(picture)
	})}
}

// noise is a number from 0 to 1 that depends only on a cell of a grid.
func noise(column, row int) float64 {
	h := uint32(column)*0x9e3779b1 + uint32(row)*0x85ebca6b + 1
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float64((h^h>>13)*0x297a2d39>>16) / (1 << 16)
}

// bond returns the tone of the block that a point is in, and where in it the point is. Every other row is shifted by half a block.
func bond(u, v float64, columns, rows int) (tone, across, down float64) {
	row, down := math.Modf(v * float64(rows))
	column, across := math.Modf(u*float64(columns) + row/2)
	return noise(int(column)%columns, int(row)), across, down
}

// courses is masonry, whose joints take a share of a row's height.
func courses(columns, rows int, joint, block, mortar float64) shading {
	return func(u, v float64) float64 {
		tone, across, down := bond(u, v, columns, rows)
		if down < joint || across < joint*float64(columns)/float64(rows) {
			return mortar
		}
		return block + 0.14*(tone-0.5)
	}
}

func tiles(u, v float64) float64 {
	tone, across, down := bond(u, v, 8, 8)
	if across < 0.06 {
		return 0.74
	}
	return 0.66 + 0.24*min(1, 4*down) + 0.1*tone
}

// strips is boards side by side, each with a shadow along one edge.
func strips(at, count float64) float64 {
	strip, across := math.Modf(at * count)
	return 0.68 + 0.26*min(1, 6*across) + 0.06*noise(int(strip), 0)
}

func straw(u, v float64) float64 {
	stalk := int(u * 96)
	return 0.78 + 0.22*noise(stalk, int(4*v+noise(stalk, 9))%4)
}

// cells scatters a point in each cell of a grid. Shade gets the distances, in cells, to the nearest two, and the tone of the nearest.
func cells(columns, rows int, shade func(near, next, tone float64) float64) shading {
	return func(u, v float64) float64 {
		x, y := u*float64(columns), v*float64(rows)
		near, next, tone := math.Inf(1), math.Inf(1), 0.0
		for i := range 9 {
			column, row := int(x)+i%3-1, int(y)+i/3-1
			c, r := (column+columns)%columns, (row+rows)%rows
			d := math.Hypot(float64(column)+noise(c, r)-x, float64(row)+noise(c+columns, r)-y)
			if next = min(next, max(d, near)); d < near {
				near, tone = d, noise(c, r+rows)
			}
		}
		return shade(near, next, tone)
	}
}

// Apply returns mesh with patterns, which are listed by the name of a material or, where none has it, of a part.
// A pattern that is none of [Names] changes nothing.
func Apply(mesh *geom.Mesh, by map[string]string) *geom.Mesh {
	type coat struct {
		material *geom.Material
		pattern  string
	}
	out, coats := &geom.Mesh{Parts: slices.Clone(mesh.Parts)}, map[coat]*geom.Material{}
	byPart := maps.Clone(by)
	for _, part := range mesh.Parts {
		delete(byPart, part.Material.Name)
	}
	for i, part := range out.Parts {
		c := coat{part.Material, cmp.Or(by[part.Material.Name], byPart[part.Name])}
		p, ok := patterns[c.pattern]
		if !ok {
			continue
		}
		if coats[c] == nil {
			coats[c] = new(*part.Material)
			coats[c].ColorMap = p.picture()
		}
		out.Parts[i] = mapped(part, p.metres)
		out.Parts[i].Material = coats[c]
	}
	return out
}

// mapped returns a part with the picture laid on each triangle from the side that it faces, so that courses are level.
func mapped(part geom.Part, metres float64) geom.Part {
	const level = 0.05 // the sine of the slope below which a face has no downhill
	type corner struct {
		vertex uint32
		uv     [2]float32
	}
	out, indices := geom.Part{Name: part.Name, Joint: part.Joint}, map[corner]uint32{}
	for _, t := range part.Triangles {
		n := meshops.Area(&part, t).Normalize()
		across, down := r3.Vector{X: 1}, r3.Vector{Y: 1}
		if slope := math.Hypot(n.X, n.Y); slope > level {
			if down = (r3.Vector{Z: -1 / slope}); math.Abs(n.X) > math.Abs(n.Y) {
				across = r3.Vector{Y: 1}
			}
		}
		for k, v := range t {
			at := part.Positions[v].Vector().Mul(1 / metres)
			c := corner{v, [2]float32{float32(at.Dot(across)), float32(at.Dot(down))}}
			if _, ok := indices[c]; !ok {
				indices[c] = uint32(len(out.Positions))
				out.Positions, out.Normals, out.UVs = append(out.Positions, part.Positions[v]), append(out.Normals, part.Normals[v]), append(out.UVs, c.uv)
			}
			t[k] = indices[c]
		}
		out.Triangles = append(out.Triangles, t)
	}
	return out
}
