package texture

import (
	"image"
	"math"
	"slices"
	"sync"

	"setpiece/geom"
)

// A Texel is the red, green, blue and alpha of a pixel, from 0 to 1.
type Texel [4]float64

var linearOf = sync.OnceValue(func() (table *[256]float64) {
	table = new([256]float64)
	for i := range table {
		table[i] = Linear(float64(i) / 255)
	}
	return table
})

func byteOf(v float64) uint8 { return uint8(255*min(max(v, 0), 1) + 0.5) }

// Linear returns an sRGB texel in linear light.
func (t Texel) Linear() Texel {
	table := linearOf()
	return Texel{table[byteOf(t[0])], table[byteOf(t[1])], table[byteOf(t[2])], t[3]}
}

// SRGB is the inverse of [Texel.Linear].
func (t Texel) SRGB() Texel { return Texel{SRGB(t[0]), SRGB(t[1]), SRGB(t[2]), t[3]} }

// Grey returns the mean of the three colours.
func (t Texel) Grey() float64 { return (t[0] + t[1] + t[2]) / 3 }

func texelAt(img *image.NRGBA, x, y int) Texel {
	p := img.Pix[img.PixOffset(x, y):][:4]
	return Texel{float64(p[0]) / 255, float64(p[1]) / 255, float64(p[2]) / 255, float64(p[3]) / 255}
}

// paint returns a picture whose pixels a function gives.
func paint(size image.Point, at func(x, y int) Texel) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		for k, v := range at(i%size.X, i/size.X) {
			out.Pix[4*i+k] = byteOf(v)
		}
	}
	return out
}

// Combine returns the map that mix makes of what some maps show at each place. A nil one is white,
// and one at least must be given. The result lies as they do or, where their transforms differ,
// has them baked in over the unit square.
func Combine(mix func([]Texel) Texel, maps ...*geom.Texture) (*geom.Texture, error) {
	lead := *maps[slices.IndexFunc(maps, func(t *geom.Texture) bool { return t != nil })]
	bake := slices.ContainsFunc(maps, func(t *geom.Texture) bool { return t != nil && t.Transform != lead.Transform })
	var size image.Point
	if bake {
		lead.Transform, size = geom.UVTransform{}, image.Pt(Side, Side)
	}
	pictures, samplings := make([]*image.NRGBA, len(maps)), make([]geom.Sampling, len(maps))
	for i, t := range maps {
		if t == nil {
			continue
		}
		var err error
		if pictures[i], err = Pixels(t, Side, false); err != nil {
			return nil, err
		}
		if size = image.Pt(max(size.X, pictures[i].Rect.Dx()), max(size.Y, pictures[i].Rect.Dy())); bake {
			samplings[i] = t.Sampling
		}
	}
	texels := slices.Repeat([]Texel{{1, 1, 1, 1}}, len(maps))
	return Replace(&lead, paint(size, func(x, y int) Texel {
		u, v := (float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y)
		for i, img := range pictures {
			if img != nil {
				x, y := samplings[i].Pixel(u, v, img.Rect.Dx(), img.Rect.Dy())
				texels[i] = texelAt(img, x, y)
			}
		}
		return mix(texels)
	})), nil
}

// Normals returns a bump map as a normal map. Files do not say which kind theirs is, so t itself
// is returned if it looks like a normal map, and is otherwise taken for heights, with white on top.
func Normals(t *geom.Texture) (*geom.Texture, error) {
	const depth = 4 // of black below white, in pixels: grain shows, and does not glitter
	img, err := Pixels(t, Side, false)
	if err != nil || holdsNormals(img) {
		return t, err
	}
	size := img.Rect.Size()
	height := func(x, y int) float64 {
		return depth * texelAt(img, t.Wrap[0].Pixel(x, size.X), t.Wrap[1].Pixel(y, size.Y)).Grey()
	}
	return Replace(t, paint(size, func(x, y int) Texel {
		right, up := (height(x-1, y)-height(x+1, y))/2, (height(x, y+1)-height(x, y-1))/2
		half := 0.5 / math.Sqrt(right*right+up*up+1)
		return Texel{0.5 + half*right, 0.5 + half*up, 0.5 + half, 1}
	})), nil
}

// holdsNormals reports whether most pixels that are not black, as unused ones are, are coloured
// unit vectors that point out of the surface.
func holdsNormals(img *image.NRGBA) bool {
	votes := 0
	for i := range img.Rect.Dx() * img.Rect.Dy() {
		t := texelAt(img, i%img.Rect.Dx(), i/img.Rect.Dx())
		x, y, z := 2*t[0]-1, 2*t[1]-1, 2*t[2]-1
		switch grey := max(x, y, z)-min(x, y, z) < 0.1; {
		case t.Grey() == 0:
		case !grey && z > 0.45 && math.Abs(math.Sqrt(x*x+y*y+z*z)-1) < 0.15:
			votes++
		default:
			votes--
		}
	}
	return votes > 0
}

// Alpha returns the mode that suits the opacities of a colour map.
func Alpha(t *geom.Texture) geom.AlphaMode {
	if t.MIME != "image/png" {
		return geom.Opaque
	}
	img, err := Pixels(t, Side, true)
	if err != nil || img.Opaque() {
		return geom.Opaque
	}
	var holes, veiled int
	for i := 3; i < len(img.Pix); i += 4 {
		if a := img.Pix[i]; a < 16 {
			holes++
		} else if a < 240 {
			veiled++
		}
	}
	if veiled > holes && veiled > len(img.Pix)/4/10 { // more than soft edges
		return geom.Blend
	}
	return geom.Cutout
}
