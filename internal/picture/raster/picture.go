package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/safefile"
)

// A Style says how a picture is painted. The zero value is shaded, on a transparent background.
type Style struct {
	Unlit      bool // the surfaces' own colours, with no shading
	Outline    bool // dark lines between instances and at steps in depth
	Creases    bool // corners and gaps are darker
	Background color.Color
	// Supersample is the number of samples along each side of a pixel. Zero means one.
	Supersample int
}

// Picture paints what v sees. Of several see-through surfaces in line, only the nearest shows.
func (s *Scene) Picture(v View, style Style) *image.NRGBA {
	n := max(1, style.Supersample)
	f := s.trace(View{v.Camera, v.Width * n, v.Height * n})
	defer frames.Put(f)
	right, up, forward := v.Camera.Axes()
	p := painter{Scene: s, frame: f, Style: style, forward: forward}
	p.key = right.Mul(-0.45).Add(up.Mul(0.6)).Sub(forward.Mul(0.65)).Normalize()
	if style.Background != nil {
		c := color.NRGBAModel.Convert(style.Background).(color.NRGBA)
		a := float32(c.A) / 255
		p.backdrop = rgba{toLinear[c.R] * a, toLinear[c.G] * a, toLinear[c.B] * a, a}
	}
	out := image.NewNRGBA(image.Rect(0, 0, v.Width, v.Height))
	if n == 1 && style.Unlit && !style.Outline && p.backdrop.a == 1 {
		p.flat(out.Pix)
		return out
	}
	blank := p.backdrop.pixel(1)
	for y := range v.Height {
		for x := range v.Width {
			pixel := (*[4]uint8)(out.Pix[y*out.Stride+4*x:])
			if p.isBlank(x*n, y*n, n) {
				*pixel = blank
				continue
			}
			var sum rgba
			for sy := y * n; sy < (y+1)*n; sy++ {
				for sx := x * n; sx < (x+1)*n; sx++ {
					c := p.at(sx, sy)
					sum = rgba{sum.r + c.r, sum.g + c.g, sum.b + c.b, sum.a + c.a}
				}
			}
			*pixel = sum.pixel(n * n)
		}
	}
	if style.Creases {
		f.darkenCreases(out, n)
	}
	return out
}

// pixel returns the mean of some premultiplied samples, of which c is the sum.
func (c rgba) pixel(samples int) [4]uint8 {
	if !(c.a > 0) {
		return [4]uint8{}
	}
	k := 1 / c.a
	return [4]uint8{encode(c.r * k), encode(c.g * k), encode(c.b * k), uint8(c.a/float32(samples)*255 + 0.5)}
}

type painter struct {
	*Scene
	*frame
	Style
	forward, key r3.Vector
	backdrop     rgba // premultiplied
}

// flat paints an unlit picture of one sample a pixel on an opaque background, where nothing has to
// be summed. Benchmarks ask for such pictures by the thousand.
func (p *painter) flat(pix []uint8) {
	backdrop := p.backdrop.pixel(1)
	for i, depth := range p.solid.depth {
		out := (*[4]uint8)(pix[4*i:])
		var c rgba
		switch h := &p.solid.hits[i]; {
		case p.glass.depth[i] < depth:
			c = p.at(i%p.width, i/p.width)
		case depth < far:
			c = p.pieces[h.piece].colorAt(h.triangle, h.b, h.c)
		default:
			*out = backdrop
			continue
		}
		out[0], out[1], out[2], out[3] = encode(c.r), encode(c.g), encode(c.b), 255
	}
}

// isBlank reports whether n by n samples show nothing, and neither do the next ones, whose outline they would carry.
func (p *painter) isBlank(x, y, n int) bool {
	for sy := y; sy < min(y+n+1, p.height); sy++ {
		for i := sy*p.width + x; i < sy*p.width+min(x+n+1, p.width); i++ {
			if p.solid.depth[i] < far || p.glass.depth[i] < far {
				return false
			}
		}
	}
	return true
}

// at returns the premultiplied colour of one sample.
func (p *painter) at(x, y int) rgba {
	i, c := y*p.width+x, p.backdrop
	if p.solid.depth[i] < far {
		c, _ = p.shade(p.solid.hits[i])
	}
	if p.glass.depth[i] < p.solid.depth[i] {
		c = c.mix(p.shade(p.glass.hits[i]))
	}
	if p.Outline && x > 0 && y > 0 && x < p.width-1 && y < p.height-1 && (p.isEdge(i, 1) || p.isEdge(i, p.width)) {
		c = c.mix(rgba{0.01, 0.01, 0.012, 1}, 0.85)
	}
	return c
}

// shade returns the colour of a hit as if it were solid, and its opacity.
func (p *painter) shade(h hit) (c rgba, opacity float32) {
	part := &p.pieces[h.piece]
	c = part.colorAt(h.triangle, h.b, h.c)
	light := float32(1)
	if !p.Unlit {
		t := part.Triangles[h.triangle]
		a := part.Positions[t[0]].Vector()
		n := part.Positions[t[1]].Vector().Sub(a).Cross(part.Positions[t[2]].Vector().Sub(a))
		if len(part.Normals) > 0 {
			n = part.Normals[t[0]].Vector().Mul(float64(1 - h.b - h.c)).
				Add(part.Normals[t[1]].Vector().Mul(float64(h.b))).Add(part.Normals[t[2]].Vector().Mul(float64(h.c)))
		}
		if n = part.normal.apply(n).Normalize(); n.Dot(p.sight(part.world.apply(a))) > 0 {
			n = n.Mul(-1)
		}
		light = float32(0.33 + 0.12*n.Z + 0.62*max(0, n.Dot(p.key)))
	}
	return rgba{c.r * light, c.g * light, c.b * light, 1}, c.a
}

// sight returns the direction in which the camera sees a point.
func (p *painter) sight(at r3.Vector) r3.Vector {
	if !p.perspective {
		return p.forward
	}
	e := p.eye.apply(at)
	return r3.Vector{X: p.eye[0].Dot(e), Y: p.eye[1].Dot(e), Z: p.eye[2].Dot(e)}
}

// isEdge reports whether sample i differs in instance, or breaks in depth, from those a step away.
func (p *painter) isEdge(i, step int) bool {
	here, next, previous := p.nearest(i), p.nearest(i+step), p.nearest(i-step)
	if here == nil || next == nil || previous == nil {
		return (here == nil) != (next == nil)
	}
	if p.pieces[here.hits[i].piece].instance != p.pieces[next.hits[i+step].piece].instance {
		return true
	}
	const breakPixels = 12 // a bend in depth of this many samples' width is a step
	width := 1 / float32(p.focal)
	if p.perspective {
		width *= here.depth[i]
	}
	return next.depth[i+step]+previous.depth[i-step]-2*here.depth[i] > breakPixels*width
}

// PNG encodes a picture. One without pixels gives nil.
func PNG(picture image.Image) []byte {
	var b bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, picture); err != nil {
		return nil
	}
	return b.Bytes()
}

// WritePNG saves a picture, making its folder if need be.
func WritePNG(path string, picture image.Image) error { return safefile.Write(path, PNG(picture)) }
