// Package pattern gives plain surfaces their grain: wood, brickwork, cloth, leaves and the like. A pattern is
// a grey picture of a real size, with relief and roughness, so a surface keeps its own colour and can be given another.
package pattern

import (
	"bytes"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"sync"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
)

// A spot is what a pattern has at one point.
type spot struct {
	shade  float64 // in sRGB, up to 1
	height float64 // from 0 to 1
	gloss  float64 // how much smoother than the surface's own it is, from 0 to 1
	joint  bool    // it is mortar or grout
}

// A drawing gives the spot at a point of the unit square, and repeats beyond it. V runs down the surface.
type drawing func(u, v float64) spot

// A Pattern is a drawing of a real size.
type Pattern struct {
	// Width and Height are the metres that its picture covers.
	Width, Height float64
	// Along is set if it runs along the longest side of a thing, as wood does. Others lie level.
	Along bool

	relief float64 // metres
	side   int     // pixels
	draw   drawing
	once   sync.Once
	made   *pictures
}

type pictures struct {
	spots                 []spot
	color, normal, finish *geom.Texture
	mean                  float64 // linear
	tinted                sync.Map
}

// Names returns the patterns that there are.
func Names() []string { return slices.Sorted(maps.Keys(patterns)) }

// Named returns a pattern, or nil.
func Named(name string) *Pattern { return patterns[name] }

func (p *Pattern) pictures() *pictures {
	p.once.Do(func() {
		made := &pictures{spots: make([]spot, p.side*p.side)}
		var glossy bool
		for i := range made.spots {
			s := p.draw((float64(i%p.side)+0.5)/float64(p.side), (float64(i/p.side)+0.5)/float64(p.side))
			made.spots[i], glossy = s, glossy || s.gloss > 0
		}
		grey := image.NewGray(image.Rect(0, 0, p.side, p.side))
		var counts [256]float64
		for i, s := range made.spots {
			grey.Pix[i] = level(s.shade)
			counts[grey.Pix[i]]++
		}
		for value, n := range counts {
			made.mean += n * texture.Linear(float64(value)/255) / float64(len(made.spots))
		}
		made.color = texture.Encode(grey)
		if p.relief > 0 {
			made.normal = p.paint(func(i int) color.RGBA { return p.slope(made.spots, i) })
		}
		if glossy {
			made.finish = p.paint(func(i int) color.RGBA { return color.RGBA{255, level(1 - made.spots[i].gloss), 255, 255} })
		}
		p.made = made
	})
	return p.made
}

func level(share float64) uint8 { return uint8(255*min(max(share, 0), 1) + 0.5) }

func (p *Pattern) paint(at func(i int) color.RGBA) *geom.Texture {
	picture := image.NewRGBA(image.Rect(0, 0, p.side, p.side))
	for i := range p.side * p.side {
		picture.SetRGBA(i%p.side, i/p.side, at(i))
	}
	return texture.Encode(picture)
}

// slope returns a pixel of the normal map, in which green is up.
func (p *Pattern) slope(spots []spot, i int) color.RGBA {
	n := p.side
	height := func(dx, dy int) float64 { return spots[(i/n+dy+n)%n*n+(i%n+dx+n)%n].height * p.relief * float64(n) / 2 }
	x, y := (height(-1, 0)-height(1, 0))/p.Width, (height(0, 1)-height(0, -1))/p.Height
	half := 0.5 / math.Sqrt(x*x+y*y+1)
	return color.RGBA{level(0.5 + x*half), level(0.5 + y*half), level(0.5 + half), 255}
}

// Cover gives a material the pattern's maps, which shade its colour.
func (p *Pattern) Cover(m *geom.Material) {
	made := p.pictures()
	m.ColorMap, m.NormalMap, m.MetallicRoughnessMap = made.color, made.normal, made.finish
}

// Match is [Pattern.Cover], but the surface keeps its colour on average, as far as it can be made lighter.
func (p *Pattern) Match(m *geom.Material) {
	p.Cover(m)
	gain := min(1/p.pictures().mean, 1/max(m.Color[0], m.Color[1], m.Color[2]))
	for i := range 3 {
		m.Color[i] = min(1, gain*m.Color[i])
	}
}

// Point is [Pattern.Match] for masonry, whose joints get a linear colour of their own. The material's colour goes into its map.
func (p *Pattern) Point(m *geom.Material, joints [3]float64) {
	p.Match(m)
	made, key := p.pictures(), [2][3]float64{[3]float64(m.Color[:3]), joints}
	tinted, known := made.tinted.Load(key)
	if !known {
		for c := range 6 {
			key[c/3][c%3] = texture.SRGB(key[c/3][c%3])
		}
		tinted = p.paint(func(i int) color.RGBA {
			s, rgb := made.spots[i], key[0]
			if s.joint {
				s.shade, rgb = 1, key[1]
			}
			return color.RGBA{level(s.shade * rgb[0]), level(s.shade * rgb[1]), level(s.shade * rgb[2]), 255}
		})
		made.tinted.Store([2][3]float64{[3]float64(m.Color[:3]), joints}, tinted)
	}
	m.ColorMap, m.Color = tinted.(*geom.Texture), [4]float64{1, 1, 1, m.Color[3]}
}

// Covers reports whether a material has the pattern.
func (p *Pattern) Covers(m *geom.Material) bool {
	return m != nil && m.ColorMap != nil && bytes.Equal(m.ColorMap.Data, p.pictures().color.Data)
}
