package raster

import (
	"image"
	"math"
	"sync"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
)

// An rgba is a linear colour with its opacity. Unlike an array, a struct stays in registers.
type rgba struct{ r, g, b, a float32 }

func (c rgba) times(o rgba) rgba { return rgba{c.r * o.r, c.g * o.g, c.b * o.b, c.a * o.a} }

func (c rgba) mix(o rgba, t float32) rgba {
	return rgba{c.r + (o.r-c.r)*t, c.g + (o.g-c.g)*t, c.b + (o.b-c.b)*t, c.a + (o.a-c.a)*t}
}

// A surface is a material whose colour map is decoded on first use, which for most masks is never.
type surface struct {
	color    rgba
	alpha    geom.AlphaMode
	cutoff   float32
	oneSided bool
	colorMap *geom.Texture
	texture  func() *image.NRGBA // nil without a colour map
}

type surfaceCache struct {
	surfaces map[*geom.Material]*surface
	textures map[geom.Picture]func() *image.NRGBA
}

func newSurfaceCache() surfaceCache {
	return surfaceCache{map[*geom.Material]*surface{nil: {color: rgba{0.6, 0.6, 0.6, 1}}}, map[geom.Picture]func() *image.NRGBA{}}
}

func (c surfaceCache) of(m *geom.Material) *surface {
	if s, ok := c.surfaces[m]; ok {
		return s
	}
	shown := m.Blended()
	s := &surface{
		color: rgba{float32(m.Color[0]), float32(m.Color[1]), float32(m.Color[2]), float32(shown.Color[3])},
		alpha: shown.Alpha, cutoff: float32(m.Threshold()), oneSided: m.OneSided, colorMap: m.ColorMap,
	}
	if t := m.ColorMap; t != nil {
		if c.textures[t.Picture()] == nil {
			c.textures[t.Picture()] = sync.OnceValue(func() *image.NRGBA {
				pixels, _ := texture.Pixels(t, texture.Side, false) // one that is damaged counts as white
				return pixels
			})
		}
		s.texture = c.textures[t.Picture()]
	}
	c.surfaces[m] = s
	return s
}

// colorAt returns the unlit colour of a triangle where its second and third corners weigh b and c.
func (p *piece) colorAt(triangle int32, b, c float32) rgba {
	t, a, out := &p.Triangles[triangle], 1-b-c, p.surface.color
	if len(p.Colors) > 0 {
		u, v, w := &p.Colors[t[0]], &p.Colors[t[1]], &p.Colors[t[2]]
		out = rgba{
			out.r * (a*u[0] + b*v[0] + c*w[0]), out.g * (a*u[1] + b*v[1] + c*w[1]),
			out.b * (a*u[2] + b*v[2] + c*w[2]), out.a * (a*u[3] + b*v[3] + c*w[3]),
		}
	}
	if p.surface.texture == nil {
		return out
	}
	if pixels, uvs := p.surface.texture(), p.UVsFor(p.surface.colorMap); pixels != nil && len(uvs) > 0 {
		u, v, w := uvs[t[0]], uvs[t[1]], uvs[t[2]]
		out = out.times(sample(pixels, &p.surface.colorMap.Sampling, float64(a*u[0]+b*v[0]+c*w[0]), float64(a*u[1]+b*v[1]+c*w[1])))
	}
	return out
}

// sample reads a picture at a part's texture coordinates.
func sample(t *image.NRGBA, how *geom.Sampling, u, v float64) rgba {
	at := func(x, y int) rgba {
		p := t.Pix[y*t.Stride+4*x:][:4]
		return rgba{toLinear[p[0]], toLinear[p[1]], toLinear[p[2]], float32(p[3]) / 255}
	}
	if how.Nearest {
		return at(how.Pixel(u, v, t.Rect.Max.X, t.Rect.Max.Y))
	}
	u, v = how.Transform.Apply(u, v)
	x0, x1, s := straddle(u, t.Rect.Max.X, how.Wrap[0])
	y0, y1, r := straddle(v, t.Rect.Max.Y, how.Wrap[1])
	return at(x0, y0).mix(at(x1, y0), s).mix(at(x0, y1).mix(at(x1, y1), s), r)
}

// straddle returns the two of n pixels on either side of coordinate u, and the second one's share.
func straddle(u float64, n int, wrap geom.Wrap) (first, second int, share float32) {
	x := u*float64(n) - 0.5
	if !(math.Abs(x) < math.MaxInt32) { // also where it is not a number
		return 0, 0, 0
	}
	low := math.Floor(x)
	return wrap.Pixel(int(low), n), wrap.Pixel(int(low)+1, n), float32(x - low)
}

var toLinear = func() (table [256]float32) {
	for i := range table {
		v := float64(i) / 255
		table[i] = float32(v / 12.92)
		if v > 0.04045 {
			table[i] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return table
}()

var toSRGB = func() (table [1 << 13]uint8) {
	for i := range table {
		v := float64(i) / float64(len(table)-1)
		s := v * 12.92
		if v > 0.0031308 {
			s = 1.055*math.Pow(v, 1/2.4) - 0.055
		}
		table[i] = uint8(s*255 + 0.5)
	}
	return table
}()

func encode(linear float32) uint8 {
	return toSRGB[max(0, min(len(toSRGB)-1, int(linear*float32(len(toSRGB)-1)+0.5)))]
}
