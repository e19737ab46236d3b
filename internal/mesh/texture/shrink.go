package texture

import (
	"image"

	"golang.org/x/image/draw"

	"setpiece/geom"
)

// Side is the longest side, in pixels, that a model's texture keeps. An object seldom fills more
// of a picture, and every run stores its textures.
const Side = 1024

// crispPixels is the most pixels that a crisp texture keeps.
const crispPixels = 2048 * 2048

// isCrisp reports whether blending t's pixels would spoil it: pixel art, a strip of colours, or
// a palette, which PNG packs into under a bit a pixel.
func isCrisp(t *geom.Texture) bool {
	config, _, err := header(t.Data)
	return t.Nearest || err == nil && t.MIME == "image/png" && (8*len(t.Data) < config.Width*config.Height || min(config.Width, config.Height) <= 16)
}

func fits(t *geom.Texture, width, height, side int) bool {
	return max(width, height) <= side || width*height <= crispPixels && isCrisp(t)
}

// Shrink returns t, or a copy with the [Pixels] of t where those are fewer.
func Shrink(t *geom.Texture, side int, seeThrough bool) (*geom.Texture, error) {
	config, _, err := header(t.Data)
	if err != nil || fits(t, config.Width, config.Height, side) {
		return t, err
	}
	pixels, err := Pixels(t, side, seeThrough)
	if err != nil {
		return nil, err
	}
	return Replace(t, pixels), nil
}

// Pixels returns the picture of t with neither side longer than side, unless it is crisp. If
// seeThrough is set, alpha is opacity and what it hides is lost. Otherwise it is a fourth value.
func Pixels(t *geom.Texture, side int, seeThrough bool) (*image.NRGBA, error) {
	img, err := Decode(t.Data)
	if err != nil {
		return nil, err
	}
	size := img.Bounds().Size()
	switch {
	case fits(t, size.X, size.Y, side):
		return Fit(img, maxSide), nil
	case t.Nearest:
		step := 2
		for size.X*size.Y > crispPixels*step*step {
			step *= 2
		}
		out := image.NewNRGBA(image.Rect(0, 0, max(1, size.X/step), max(1, size.Y/step)))
		draw.NearestNeighbor.Scale(out, out.Rect, img, img.Bounds(), draw.Src, nil)
		return out, nil
	case seeThrough || IsOpaque(img):
		return Fit(img, side), nil
	}
	colors, alphas := Fit(img, maxSide), image.NewGray(image.Rectangle{Max: size})
	for i := range alphas.Pix {
		alphas.Pix[i], colors.Pix[4*i+3] = colors.Pix[4*i+3], 255
	}
	out, small := Fit(colors, side), Fit(alphas, side)
	for i := 0; i < len(out.Pix); i += 4 {
		out.Pix[i+3] = small.Pix[i]
	}
	return out, nil
}

// Replace returns a texture that lies as t does, with another picture. A crisp one stays crisp.
func Replace(t *geom.Texture, img image.Image) *geom.Texture {
	encode := Encode
	if isCrisp(t) {
		encode = PNG
	}
	out := encode(img)
	out.Sampling, out.Strength = t.Sampling, t.Strength
	return out
}
