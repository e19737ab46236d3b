package raster

import (
	"bytes"
	"image"
	_ "image/jpeg" // textures
	_ "image/png"  // textures
	"math"
	"sync"

	"golang.org/x/image/draw"

	"setpiece/geom"
)

// maxTexture is the longest side, in pixels, at which a texture is kept. Finer ones only alias.
const maxTexture = 1024

// An rgba is a linear colour with its opacity. Unlike an array, a struct stays in registers.
type rgba struct{ r, g, b, a float32 }

func (c rgba) times(o rgba) rgba { return rgba{c.r * o.r, c.g * o.g, c.b * o.b, c.a * o.a} }

func (c rgba) mix(o rgba, t float32) rgba {
	return rgba{c.r + (o.r-c.r)*t, c.g + (o.g-c.g)*t, c.b + (o.b-c.b)*t, c.a + (o.a-c.a)*t}
}

// A surface is a material whose colour map is decoded on first use, which for most masks is never.
type surface struct {
	color   rgba
	alpha   geom.AlphaMode
	texture func() *image.NRGBA // nil without a colour map
}

type surfaceCache struct {
	surfaces map[*geom.Material]*surface
	textures map[*geom.Texture]func() *image.NRGBA
}

func newSurfaceCache() surfaceCache {
	return surfaceCache{map[*geom.Material]*surface{nil: {color: rgba{0.6, 0.6, 0.6, 1}}}, map[*geom.Texture]func() *image.NRGBA{nil: nil}}
}

func (c surfaceCache) of(m *geom.Material) *surface {
	if s, ok := c.surfaces[m]; ok {
		return s
	}
	if _, ok := c.textures[m.ColorMap]; !ok {
		c.textures[m.ColorMap] = sync.OnceValue(func() *image.NRGBA { return decode(m.ColorMap) })
	}
	s := &surface{rgba{float32(m.Color[0]), float32(m.Color[1]), float32(m.Color[2]), float32(m.Color[3])}, m.Alpha, c.textures[m.ColorMap]}
	c.surfaces[m] = s
	return s
}

func decode(t *geom.Texture) *image.NRGBA {
	src, _, err := image.Decode(bytes.NewReader(t.Data))
	if err != nil || src.Bounds().Empty() {
		return nil
	}
	size := src.Bounds().Size()
	dst := image.NewNRGBA(image.Rect(0, 0, min(size.X, maxTexture), min(size.Y, maxTexture)))
	if dst.Rect.Size() == size {
		draw.Draw(dst, dst.Rect, src, src.Bounds().Min, draw.Src)
	} else {
		draw.ApproxBiLinear.Scale(dst, dst.Rect, src, src.Bounds(), draw.Src, nil)
	}
	return dst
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
	if p.surface.texture == nil || len(p.UVs) == 0 {
		return out
	}
	if texture := p.surface.texture(); texture != nil {
		u, v, w := p.UVs[t[0]], p.UVs[t[1]], p.UVs[t[2]]
		out = out.times(sample(texture, a*u[0]+b*v[0]+c*w[0], a*u[1]+b*v[1]+c*w[1]))
	}
	return out
}

// sample reads a repeating texture between its pixels.
func sample(t *image.NRGBA, u, v float32) rgba {
	x0, x1, s := straddle(u, t.Rect.Max.X)
	y0, y1, r := straddle(v, t.Rect.Max.Y)
	at := func(x, y int) rgba {
		p := t.Pix[y*t.Stride+4*x:][:4]
		return rgba{toLinear[p[0]], toLinear[p[1]], toLinear[p[2]], float32(p[3]) / 255}
	}
	return at(x0, y0).mix(at(x1, y0), s).mix(at(x0, y1).mix(at(x1, y1), s), r)
}

// straddle returns the two of n pixels on either side of coordinate u, and the second one's share.
func straddle(u float32, n int) (first, second int, share float32) {
	x := (float64(u)-math.Floor(float64(u)))*float64(n) + 0.5
	if !(x >= 0.5) { // not a number
		return 0, 0, 0
	}
	second = int(x)
	first, share = second-1, float32(x-float64(second))
	if first < 0 {
		first = n - 1
	}
	if second >= n {
		second = 0
	}
	return first, second, share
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
