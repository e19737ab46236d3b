package geom

import "math"

// A Texture is an encoded picture, and how it is laid on a surface. Textures may share their Data.
type Texture struct {
	MIME string // "image/png" or "image/jpeg"
	Data []byte
	Sampling
	// Strength scales the effect of a normal or an occlusion map. Zero means 1.
	Strength float64
}

// A Picture is equal for textures that share their Data.
type Picture struct{ first *byte }

// Picture returns the identity of t's Data.
func (t *Texture) Picture() Picture {
	if len(t.Data) == 0 {
		return Picture{}
	}
	return Picture{&t.Data[0]}
}

// Sampling says which point of a picture a point of a surface shows. With the zero value, the
// picture follows a part's UVs, repeats in both directions, and is smooth.
type Sampling struct {
	SecondUVs bool // it follows UVs2
	Transform UVTransform
	Wrap      [2]Wrap // along u and v
	Nearest   bool    // pixels are squares, as in pixel art and palettes
}

// A UVTransform scales texture coordinates, turns them and then moves them, as glTF's
// KHR_texture_transform does. As a special case, the zero value changes nothing.
type UVTransform struct {
	Scale    [2]float64
	Rotation float64 // radians
	Offset   [2]float64
}

// Apply returns the place in the picture for a part's coordinates.
func (t UVTransform) Apply(u, v float64) (float64, float64) {
	if t == (UVTransform{}) {
		return u, v
	}
	sin, cos := math.Sincos(t.Rotation)
	u, v = u*t.Scale[0], v*t.Scale[1]
	return cos*u + sin*v + t.Offset[0], cos*v - sin*u + t.Offset[1]
}

// A Wrap says what lies beyond the edge of a picture.
type Wrap int

// The wraps of glTF.
const (
	Repeat Wrap = iota
	Clamp       // the edge goes on
	Mirror      // every other copy is mirrored
)

// Pixel returns which of n pixels shows at place i of the endless row.
func (w Wrap) Pixel(i, n int) int {
	switch {
	case i >= 0 && i < n:
		return i
	case w == Clamp:
		return min(max(i, 0), n-1)
	case w == Mirror:
		i = Repeat.Pixel(i, 2*n)
		return min(i, 2*n-1-i)
	}
	return (i%n + n) % n
}

// Pixel returns the pixel, of a picture of some size, that lies at a part's coordinates.
func (s *Sampling) Pixel(u, v float64, width, height int) (x, y int) {
	u, v = s.Transform.Apply(u, v)
	return s.Wrap[0].Pixel(int(math.Floor(u*float64(width))), width), s.Wrap[1].Pixel(int(math.Floor(v*float64(height))), height)
}
